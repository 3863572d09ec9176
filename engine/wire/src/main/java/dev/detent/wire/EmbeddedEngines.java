package dev.detent.wire;

import dev.detent.wire.settings.Settings;
import java.io.IOException;

/** The service by which a client finds an engine in its own JVM, without depending on one. */
public interface EmbeddedEngines {
    /** The location of an engine that stores nothing. */
    String MEMORY = "memory";

    /**
     * Starts the engine at a location, or shares the one that runs there.
     *
     * @param location a folder, or {@link #MEMORY}
     */
    Lease acquire(String location, Settings settings) throws IOException;

    /** Keeps an engine running. The engine stops when its last lease is closed, or the JVM exits. */
    interface Lease extends AutoCloseable {
        Transport connect() throws IOException;

        /** Whether the engine is a member of a group, so that another may be the active one. */
        boolean sharesStore();

        @Override
        void close();
    }
}
