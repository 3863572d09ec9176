package dev.detent.runtime.embedded;

import dev.detent.runtime.Engine;
import dev.detent.runtime.Engines;
import dev.detent.runtime.Threads;
import dev.detent.wire.settings.Settings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.ScheduledExecutorService;
import org.jspecify.annotations.Nullable;

/** An engine with a loop of its own, and no sockets. */
record PlainHost(Engine engine, ScheduledExecutorService loop) implements EngineHost {
    /** Without a folder, the engine stores nothing. */
    static PlainHost start(@Nullable Path folder, Settings settings) throws IOException {
        ScheduledExecutorService loop = Threads.newLoop();
        try {
            return new PlainHost(
                    folder == null ? Engines.inMemory(settings, loop) : Engines.open(folder, settings, loop), loop);
        } catch (IOException | RuntimeException e) {
            loop.shutdown();
            throw e;
        }
    }

    @Override
    public void close() {
        engine.close();
        loop.shutdown();
    }
}
