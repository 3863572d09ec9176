package dev.detent.store.jdbc;

import dev.detent.store.jdbc.sql.Tables;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;

/** A file that says that a member has found its store before. An empty one in its place would split the group. */
final class StoreMarker {
    private final Path file;

    StoreMarker(Path folder) {
        file = folder.resolve("jdbc-store");
    }

    void requireNone(Tables missing) throws IOException {
        if (Files.exists(file)) {
            throw new IOException("This member has had a store before, but there is none in " + missing
                    + ". Check the database, the user and store.jdbc.table-prefix. To make an empty store, delete "
                    + file.toAbsolutePath());
        }
    }

    /** Only once, so that a member can start again when its own disk is full. */
    void record(UUID store) throws IOException {
        if (!Files.exists(file)) {
            Files.writeString(file, store + "\n");
        }
    }
}
