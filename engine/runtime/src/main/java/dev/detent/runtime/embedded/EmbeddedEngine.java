package dev.detent.runtime.embedded;

import dev.detent.runtime.Engine;
import dev.detent.runtime.Threads;
import dev.detent.wire.Transport;
import dev.detent.wire.settings.Settings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * An engine with a loop of its own. As the JVM exits it stores the automatic acknowledgements that still wait for a
 * sync, but it does not stop: the application's own shutdown hooks may still be sending.
 */
final class EmbeddedEngine {
    private static final long EXIT_WAIT_SECONDS = 5;

    private final ScheduledExecutorService loop = Threads.newLoop();
    private final Engine engine;
    private final Thread exitHook = Threads.named("detent-exit").newThread(this::syncBeforeExit);
    int leases;

    /** Without a folder, the engine stores nothing. */
    EmbeddedEngine(@Nullable Path folder, Settings settings) throws IOException {
        try {
            engine = folder == null ? Engine.inMemory(settings, loop) : Engine.open(folder, settings, loop);
        } catch (IOException | RuntimeException e) {
            loop.shutdown();
            throw e;
        }
        unlessExiting(() -> Runtime.getRuntime().addShutdownHook(exitHook));
    }

    Transport connect() throws IOException {
        if (hasStopped()) {
            throw new IOException("The embedded engine has stopped");
        }
        return new InProcessLink(engine, loop).open();
    }

    boolean hasStopped() {
        return engine.stopped().isDone();
    }

    void close() {
        engine.close();
        loop.shutdown();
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
