package dev.detent.server.cli;

import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** Ends the program with one line when any of its threads runs out of memory, since that thread's work is lost. */
final class OutOfMemoryHandler {
    /** Given up to make room for the report. G1 gives an array of this size a region of its own. */
    @SuppressWarnings("UnusedVariable")
    private static byte @Nullable [] reserve = new byte[900 << 10];

    private static ToIntFunction<OutOfMemoryError> reporter = error -> Exit.FAILED.code;

    private OutOfMemoryHandler() {}

    /** {@code report} tells the user, and gives the exit code. */
    static synchronized void endsTheProgram(ToIntFunction<OutOfMemoryError> report) {
        reporter = report;
        Thread.setDefaultUncaughtExceptionHandler((thread, fault) -> {
            if (fault instanceof OutOfMemoryError error) {
                end(error);
            }
            System.err.print("Exception in thread \"" + thread.getName() + "\" ");
            fault.printStackTrace(System.err);
        });
    }

    /** Never returns, so a second thread waits here, and there is one report. */
    static synchronized void end(OutOfMemoryError error) {
        reserve = null;
        int code = Exit.FAILED.code;
        try {
            code = reporter.applyAsInt(error);
        } finally {
            Runtime.getRuntime().halt(code);
        }
    }
}
