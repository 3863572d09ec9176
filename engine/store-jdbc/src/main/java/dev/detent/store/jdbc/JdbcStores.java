package dev.detent.store.jdbc;

import dev.detent.store.jdbc.sql.ConnectionSource;
import dev.detent.store.jdbc.sql.Database;
import dev.detent.store.jdbc.sql.Options;
import dev.detent.store.shared.NewStore;
import dev.detent.store.shared.SharedStore;
import dev.detent.store.shared.SharedStores;
import dev.detent.wire.settings.Settings;
import java.io.IOException;
import java.nio.file.Path;

/** {@code store=jdbc}. It keeps no message in a member's folder. */
public final class JdbcStores implements SharedStores {
    @Override
    public String kind() {
        return "jdbc";
    }

    @Override
    public SharedStore join(Settings settings, Path folder, String address) throws IOException {
        return new JdbcStore(new Database(Options.of(settings), ConnectionSource.of(settings)), folder, address);
    }

    @Override
    public NewStore create(Settings settings, Path folder) throws IOException {
        return JdbcDraft.claim(new Database(Options.of(settings), ConnectionSource.of(settings)));
    }
}
