package dev.detent.runtime.backup;

import dev.detent.runtime.MemberFolder;
import dev.detent.store.FolderDisk;
import dev.detent.store.Log;
import dev.detent.store.shared.NewStore;
import dev.detent.store.shared.SharedStores;
import dev.detent.wire.settings.Registry;
import dev.detent.wire.settings.Settings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Executor;

/** Claims the place for a store of any kind. */
public final class NewStores {
    private NewStores() {}

    /** Fails if the place that the settings name holds a store already. */
    public static NewStore claim(Path data, Settings settings) throws IOException {
        if (!Registry.sharesStore(settings)) {
            return new NewFileStore(FolderDisk.made(data), settings.get(Registry.SEGMENT_SIZE));
        }
        SharedStores stores = MemberFolder.storesFor(settings);
        MemberFolder folder = MemberFolder.lock(data, stores);
        try {
            return new OfMember(folder, stores.create(settings, data));
        } catch (IOException | RuntimeException e) {
            try (folder) {
                throw e;
            }
        }
    }

    private record OfMember(MemberFolder folder, NewStore store) implements NewStore {
        @Override
        public Log newLog(Executor owner) {
            return store.newLog(owner);
        }

        @Override
        public void publish() throws IOException {
            store.publish();
            folder.enrol();
        }

        @Override
        public void close() throws IOException {
            try (folder) {
                store.close();
            }
        }
    }
}
