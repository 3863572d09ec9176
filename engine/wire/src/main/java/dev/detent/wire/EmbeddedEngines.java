package dev.detent.wire;

import dev.detent.wire.settings.Settings;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The service by which a client finds an engine in its own JVM, without depending on one. */
public interface EmbeddedEngines {
    /** The location of an engine that stores nothing. With a colon and a name after it, that of another such. */
    String MEMORY = "memory";

    /** What the location of an engine starts with that a test runs itself, and lends to this JVM's clients. */
    String LENT = "test:";

    /** The folder that a location names, if it names one. */
    static @Nullable Path folderOf(String location) {
        return location.equals(MEMORY) || location.startsWith(MEMORY + ":") || location.startsWith(LENT)
                ? null
                : Path.of(location);
    }

    /**
     * Starts the engine at a location, or shares the one that runs there.
     *
     * @param location a folder, or {@link #MEMORY}
     */
    Lease acquire(String location, Settings settings) throws IOException;

    /** Keeps an engine running. The engine stops when its last lease is closed, or the JVM exits. */
    interface Lease extends AutoCloseable {
        Transport connect() throws IOException;

        /** Whether a lost engine can have a successor, as in a group, so that clients do well to reconnect. */
        boolean isReplaceable();

        /** How far a test has put the engine's clock ahead of this JVM's. */
        default long skippedNanos() {
            return 0;
        }

        @Override
        void close();
    }
}
