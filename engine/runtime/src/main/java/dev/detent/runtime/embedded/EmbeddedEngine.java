package dev.detent.runtime.embedded;

import dev.detent.runtime.Engine;
import dev.detent.wire.Daemons;
import dev.detent.wire.Transport;
import java.io.IOException;
import java.util.concurrent.TimeUnit;

/**
 * An engine for clients in this JVM. As the JVM exits it stores the automatic acknowledgements that still wait for a
 * sync, but it does not stop: the application's own shutdown hooks may still be sending.
 */
final class EmbeddedEngine {
    private static final long EXIT_WAIT_SECONDS = 5;

    private final EngineHost host;
    private final Engine engine;
    private final Thread exitHook = Daemons.named("detent-exit").newThread(this::syncBeforeExit);
    int leases;

    EmbeddedEngine(EngineHost host) {
        this.host = host;
        engine = host.engine();
        unlessExiting(() -> Runtime.getRuntime().addShutdownHook(exitHook));
    }

    Transport connect() throws IOException {
        if (hasStopped()) {
            throw new IOException("The embedded engine has stopped");
        }
        return new InProcessLink(engine, host.loop()).open();
    }

    Engine engine() {
        return engine;
    }

    boolean sharesStore() {
        return engine.sharesStore();
    }

    boolean hasStopped() {
        return engine.stopped().isDone();
    }

    void close() {
        host.close();
        unlessExiting(() -> Runtime.getRuntime().removeShutdownHook(exitHook));
    }

    private void syncBeforeExit() {
        engine.sync()
                .completeOnTimeout(null, EXIT_WAIT_SECONDS, TimeUnit.SECONDS)
                .join();
    }

    private static void unlessExiting(Runnable changeOfHooks) {
        try {
            changeOfHooks.run();
        } catch (IllegalStateException exiting) {
            // One of the application's own hooks is opening or closing the engine.
        }
    }
}
