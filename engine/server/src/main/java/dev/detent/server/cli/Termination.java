package dev.detent.server.cli;

import java.util.concurrent.CompletableFuture;

/** Lets a command finish its work after SIGTERM or Ctrl-C, and exit with its own code in place of the signal's. */
public final class Termination {
    private static final CompletableFuture<Integer> EXIT_CODE = new CompletableFuture<>();

    private Termination() {}

    /** Completes when a signal arrives. The JVM then lives until {@link #decide} is called. */
    public static CompletableFuture<Void> signalled() {
        CompletableFuture<Void> signalled = new CompletableFuture<>();
        Runnable awaitCommand = () -> {
            signalled.complete(null);
            Runtime.getRuntime().halt(EXIT_CODE.join());
        };
        Runtime.getRuntime().addShutdownHook(new Thread(awaitCommand, "detent-termination"));
        return signalled;
    }

    static void decide(int exitCode) {
        EXIT_CODE.complete(exitCode);
    }
}
