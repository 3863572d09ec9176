package dev.detent.server.http;

import java.io.IOException;
import java.util.concurrent.CompletableFuture;

/** What a worker makes of a request: its reply, or a wait for which it needs no worker. */
public sealed interface Step permits Reply, Step.Wait {
    /** Runs on a worker. It refuses by throwing a {@link Problem} or the engine's refusal. */
    interface Work {
        Step run() throws IOException;
    }

    /** Goes on once {@code end} has completed in any way. That is cancelled if the client leaves first. */
    record Wait(CompletableFuture<?> end, Work next) implements Step {}
}
