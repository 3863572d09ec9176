package dev.detent.store.raft;

import dev.detent.store.raft.config.GroupSettings;
import dev.detent.store.raft.net.Credentials;
import dev.detent.store.shared.NewStore;
import dev.detent.store.shared.SharedStore;
import dev.detent.store.shared.SharedStores;
import dev.detent.wire.settings.Settings;
import java.io.IOException;
import java.nio.file.Path;

/** {@code store=raft}. */
public final class RaftStores implements SharedStores {
    @Override
    public String kind() {
        return "raft";
    }

    @Override
    public SharedStore join(Settings settings, Path folder, String address) throws IOException {
        return RaftStore.join(GroupSettings.of(settings), new Credentials(settings), folder, address);
    }

    @Override
    public NewStore create(Settings settings, Path folder) throws IOException {
        return new NewGroup(GroupSettings.of(settings), folder);
    }
}
