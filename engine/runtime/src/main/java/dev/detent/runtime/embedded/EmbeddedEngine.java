package dev.detent.runtime.embedded;

import dev.detent.runtime.Engine;
import dev.detent.runtime.Threads;
import dev.detent.wire.Transport;
import dev.detent.wire.settings.Settings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.ScheduledExecutorService;
import org.jspecify.annotations.Nullable;

/**
 * An engine with a loop of its own. It has no shutdown hook: the application's own hooks may still be sending, and all
 * that was confirmed is on disk whenever the JVM ends.
 */
final class EmbeddedEngine {
    private final ScheduledExecutorService loop = Threads.newLoop();
    private final Engine engine;
    int leases;

    /** Without a folder, the engine stores nothing. */
    EmbeddedEngine(@Nullable Path folder, Settings settings) throws IOException {
        try {
            engine = folder == null ? Engine.inMemory(settings, loop) : Engine.open(folder, settings, loop);
        } catch (IOException | RuntimeException e) {
            loop.shutdown();
            throw e;
        }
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
    }
}
