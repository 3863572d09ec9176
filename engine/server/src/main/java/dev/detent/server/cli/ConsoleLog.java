package dev.detent.server.cli;

import java.time.ZoneId;
import java.util.logging.ConsoleHandler;
import java.util.logging.Formatter;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogManager;
import java.util.logging.LogRecord;
import java.util.logging.Logger;

/** The log on standard error: one line for each record. */
public final class ConsoleLog extends Formatter {
    private final ZoneId zone;

    ConsoleLog(ZoneId zone) {
        this.zone = zone;
    }

    /** Must come before anything logs. */
    static void install() {
        System.getProperties().putIfAbsent("java.util.logging.manager", LastingManager.class.getName());
        for (Handler handler : Logger.getLogger("").getHandlers()) {
            if (handler instanceof ConsoleHandler) {
                handler.setFormatter(new ConsoleLog(ZoneId.systemDefault()));
            }
        }
    }

    /** Keeps an embedded engine's routine records out of a command's output. */
    static void showWarningsOnly() {
        Logger.getLogger("").setLevel(Level.WARNING);
    }

    @Override
    public String format(LogRecord record) {
        String message = formatMessage(record);
        Throwable thrown = record.getThrown();
        if (thrown != null) {
            StackTraceElement[] frames = thrown.getStackTrace();
            message += ": " + Text.causes(thrown) + (frames.length == 0 ? "" : " in " + frames[0]);
        }
        String level = record.getLevel().equals(Level.SEVERE)
                ? "ERROR"
                : record.getLevel().getName();
        return Text.time(record.getInstant(), zone) + " " + level + " " + Text.line(String.valueOf(message)) + "\n";
    }

    /** The standard manager drops its handlers when a signal arrives, which is when a stopping engine has news. */
    public static final class LastingManager extends LogManager {
        @Override
        public void reset() {}
    }
}
