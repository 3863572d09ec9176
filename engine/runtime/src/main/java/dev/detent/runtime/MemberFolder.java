package dev.detent.runtime;

import dev.detent.store.FolderDisk;
import dev.detent.store.shared.SharedStores;
import dev.detent.wire.settings.Registry;
import dev.detent.wire.settings.Settings;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.ServiceLoader;

/** The data folder of an engine whose store is shared. It holds a random name for that member. */
public final class MemberFolder implements Closeable {
    private static final String FILE = "member";

    private final Closeable lock;
    private final Path folder;

    private MemberFolder(Closeable lock, Path folder) {
        this.lock = lock;
        this.folder = folder;
    }

    public static boolean is(Path folder) {
        return Files.exists(folder.resolve(FILE));
    }

    /**
     * Locks a folder, and makes it if it is missing.
     *
     * @throws dev.detent.store.FolderLockedException if another engine has it
     */
    public static MemberFolder lock(Path folder) throws IOException {
        FolderDisk disk = new FolderDisk(folder);
        if (disk.holdsStore()) {
            throw new IllegalArgumentException(folder.toAbsolutePath() + " holds a file store, whose messages a shared"
                    + " store would not have. Use another folder; `detent restore` moves the messages.");
        }
        return new MemberFolder(disk.lock(), folder);
    }

    /** The kind of store that the settings name. */
    public static SharedStores storesFor(Settings settings) {
        String kind = settings.get(Registry.STORE);
        return ServiceLoader.load(SharedStores.class, SharedStores.class.getClassLoader()).stream()
                .map(ServiceLoader.Provider::get)
                .filter(stores -> stores.kind().equals(kind))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(
                        "store=" + kind + " needs dev.detent:detent-store-" + kind + " on the class path"));
    }

    static void refuseForFileStore(Path folder) {
        if (is(folder)) {
            throw new IllegalArgumentException(folder.toAbsolutePath() + " belongs to a member of a failover group, and"
                    + " a file store there would be empty. Give the group's `store` settings, or use another folder.");
        }
    }

    /** Marks the folder as a member's, if it is not yet, and returns the name. */
    public String enrol() throws IOException {
        Path file = folder.resolve(FILE);
        String name = is(folder) ? Files.readString(file).strip() : "";
        if (name.isEmpty()) {
            name = HexFormat.of().toHexDigits(new SecureRandom().nextLong());
            Files.writeString(file, name + "\n");
        }
        return name;
    }

    @Override
    public void close() throws IOException {
        lock.close();
    }
}
