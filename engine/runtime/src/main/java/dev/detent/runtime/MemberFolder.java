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
import java.util.List;
import java.util.ServiceLoader;

/** The data folder of an engine whose store is shared. It holds a random name for that member, and the kind of store. */
public final class MemberFolder implements Closeable {
    private static final String FILE = "member";

    private final Closeable lock;
    private final Path folder;
    private final String kind;

    private MemberFolder(Closeable lock, Path folder, String kind) {
        this.kind = kind;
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
    public static MemberFolder lock(Path folder, SharedStores stores) throws IOException {
        FolderDisk disk = new FolderDisk(folder);
        if (disk.holdsStore()) {
            throw new IllegalArgumentException(folder.toAbsolutePath() + " holds a file store, whose messages a shared"
                    + " store would not have. Use another folder; `detent restore` moves the messages.");
        }
        List<String> enrolled = enrolment(folder);
        if (!enrolled.isEmpty() && !enrolled.get(1).equals(stores.kind())) {
            throw new IllegalArgumentException(folder.toAbsolutePath() + " belongs to a group with store="
                    + enrolled.get(1) + ", whose messages store=" + stores.kind()
                    + " would not have. Use another folder; `detent restore` moves the messages.");
        }
        return new MemberFolder(disk.lock(), folder, stores.kind());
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
        List<String> enrolled = enrolment(folder);
        if (!enrolled.isEmpty()) {
            return enrolled.get(0);
        }
        String name = HexFormat.of().toHexDigits(new SecureRandom().nextLong());
        Files.write(folder.resolve(FILE), List.of(name, kind));
        return name;
    }

    /** The name and the kind, or nothing if they were never written whole. A later release may add lines. */
    private static List<String> enrolment(Path folder) throws IOException {
        List<String> lines = is(folder) ? Files.readAllLines(folder.resolve(FILE)) : List.of();
        return lines.size() >= 2 ? lines : List.of();
    }

    @Override
    public void close() throws IOException {
        lock.close();
    }
}
