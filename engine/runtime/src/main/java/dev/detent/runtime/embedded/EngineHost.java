package dev.detent.runtime.embedded;

import dev.detent.runtime.Engine;
import java.util.concurrent.Executor;

/** A running engine, and the loop that runs it. */
public interface EngineHost extends AutoCloseable {
    Engine engine();

    Executor loop();

    /** Stops the engine, and then the loop. */
    @Override
    void close();
}
