package dev.detent.store;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.AsynchronousFileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** A real folder. What it creates is for the owner alone, and interrupting a caller does no harm. */
public final class FolderDisk implements Disk {
    /** Either of these files makes a folder a file store. */
    public static final List<String> MANIFESTS = List.of("manifest-a", "manifest-b");

    private static final String LOCK = "lock";

    private final Path folder;
    private final boolean posix;
    private final boolean readOnly;

    public FolderDisk(Path folder) {
        this(folder, false);
    }

    private FolderDisk(Path folder, boolean readOnly) {
        this.folder = folder.toAbsolutePath();
        this.readOnly = readOnly;
        this.posix = folder.getFileSystem().supportedFileAttributeViews().contains("posix");
    }

    /** A folder that is opened and locked for reading alone. Its lock keeps out engines, but not other readers. */
    public static FolderDisk readOnly(Path folder) {
        return new FolderDisk(folder, true);
    }

    /** A folder that is made at once if it is missing, for use without a lock. */
    public static FolderDisk made(Path folder) throws IOException {
        var disk = new FolderDisk(folder);
        disk.createFolder(disk.folder);
        return disk;
    }

    /**
     * POSIX drops a process's lock when it closes any descriptor of the file, so a second engine in this JVM must not
     * even open the lock file. It is stopped at a gate file instead. The JVM's own table of locks guards that one,
     * across class loaders and paths, and outlives the operating system's lock.
     */
    @Override
    public Closeable lock() throws IOException {
        if (!readOnly) {
            createFolder(folder);
        }
        Closeable gate = lock("lock-gate", true);
        try {
            Closeable lock = lock(LOCK, readOnly);
            return () -> {
                try (gate) {
                    lock.close();
                }
            };
        } catch (IOException e) {
            gate.close();
            throw e;
        }
    }

    /** Throws {@link FolderLockedException} if an engine has the folder. It makes no folder. */
    public void requireUnlocked() throws IOException {
        if (Files.exists(folder.resolve(LOCK))) {
            lock().close();
        }
    }

    /** Whether the folder has a file store. */
    public boolean holdsStore() {
        return MANIFESTS.stream().map(folder::resolve).anyMatch(Files::exists);
    }

    private Closeable lock(String name, boolean shared) throws IOException {
        if (readOnly && !Files.exists(folder.resolve(name))) {
            return () -> {};
        }
        var channel = AsynchronousFileChannel.open(
                folder.resolve(name),
                readOnly ? Set.of(READ) : Set.of(CREATE, READ, WRITE),
                null,
                permissions("rw-------"));
        boolean held = false;
        try {
            held = channel.tryLock(0, Long.MAX_VALUE, shared) != null;
        } catch (OverlappingFileLockException e) {
            throw new FolderLockedException(folder.toString(), "this process");
        } finally {
            if (!held) {
                channel.close();
            }
        }
        if (!held) {
            throw new FolderLockedException(folder.toString(), "another process");
        }
        return channel;
    }

    private void createFolder(Path path) throws IOException {
        Path parent = path.getParent();
        if (parent != null && !Files.isDirectory(path)) {
            createFolder(parent);
            Files.createDirectories(path, permissions("rwx------"));
            sync(parent);
        }
    }

    private FileAttribute<?>[] permissions(String mode) {
        return posix
                ? new FileAttribute<?>[] {PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(mode))}
                : new FileAttribute<?>[0];
    }

    @Override
    public List<String> list() throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.map(file -> file.getFileName().toString()).sorted().toList();
        }
    }

    @Override
    public Handle create(String name) throws IOException {
        return new ChannelHandle(Files.createFile(folder.resolve(name), permissions("rw-------")));
    }

    @Override
    public Handle open(String name) throws IOException {
        return readOnly ? new ReadOnlyHandle(folder.resolve(name)) : new ChannelHandle(folder.resolve(name));
    }

    @Override
    public void rename(String from, String to) throws IOException {
        Files.move(folder.resolve(from), folder.resolve(to), StandardCopyOption.ATOMIC_MOVE);
    }

    @Override
    public void delete(String name) throws IOException {
        Files.deleteIfExists(folder.resolve(name));
    }

    @Override
    public void sync() throws IOException {
        sync(folder);
    }

    private void sync(Path directory) throws IOException {
        // Windows cannot open a folder as a file.
        if (posix) {
            try (var channel = AsynchronousFileChannel.open(directory, READ)) {
                channel.force(true);
            }
        }
    }

    @Override
    public long freeBytes() throws IOException {
        long free = folder.toFile().getUsableSpace();
        if (free == 0 && !Files.isDirectory(folder)) {
            throw new IOException("The data folder " + folder + " has been moved or deleted, or cannot be reached");
        }
        return free;
    }

    @Override
    public String pathOf(String name) {
        return folder.resolve(name).toString();
    }
}
