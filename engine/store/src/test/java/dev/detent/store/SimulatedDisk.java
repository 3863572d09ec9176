package dev.detent.store;

import dev.detent.store.file.FileSeries;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.random.RandomGenerator;

/**
 * A disk in memory that fails as its seed dictates. After {@link #crash} or {@link #kill}, drop the old log and its
 * queued tasks without closing it, as the death of a process would.
 */
public final class SimulatedDisk implements Disk {
    private final RandomGenerator random;
    private final Map<String, SimulatedFile> files = new TreeMap<>();
    private final Map<String, SimulatedFile> storedFiles = new TreeMap<>();
    private final List<Naming> unsyncedNamings = new ArrayList<>();
    private long capacity = Long.MAX_VALUE;
    private long operations;
    private long failingFrom = Long.MAX_VALUE;
    private long writtenBytes;
    private int life;
    private int openFiles;
    private long syncsBeforeFailure = Long.MAX_VALUE;
    private boolean locked;

    /** A creation, a rename or, without a name, a deletion. */
    private record Naming(SimulatedFile file, String name) {
        void applyTo(Map<String, SimulatedFile> folder) {
            folder.values().remove(file);
            if (name != null) {
                folder.put(name, file);
            }
        }
    }

    public SimulatedDisk(RandomGenerator random) {
        this.random = random;
    }

    /**
     * Cuts the power. Each unsynced sector is kept, lost, or torn into old and new bytes. Each unsynced creation,
     * rename, deletion and change of size is kept or lost. Then as {@link #kill}.
     */
    public synchronized void crash() {
        unsyncedNamings.removeIf(unused -> random.nextBoolean());
        storeNamings();
        files.clear();
        files.putAll(storedFiles);
        files.values().forEach(file -> file.crash(random));
        kill();
    }

    /** Ends the process: its handles die, its lock is freed and planned faults end. Unsynced writes stay unsynced. */
    public synchronized void kill() {
        life++;
        openFiles = 0;
        locked = false;
        callOffFaults();
    }

    /** Undoes {@link #crashAfter} and {@link #failSyncAfter}. */
    public synchronized void callOffFaults() {
        syncsBeforeFailure = Long.MAX_VALUE;
        failingFrom = Long.MAX_VALUE;
    }

    /** Lets so many operations pass, then fails every one until {@link #crash} or {@link #kill}. */
    public synchronized void crashAfter(int operations) {
        failingFrom = this.operations + operations;
    }

    /** Whether an operation has failed because of {@link #crashAfter}. */
    public synchronized boolean isDown() {
        return operations > failingFrom;
    }

    /** Fails the next sync of a file or the folder. The file's unsynced bytes stay visible, but are never stored. */
    public void failNextSync() {
        failSyncAfter(0);
    }

    /** The same, but lets so many pass first. */
    public synchronized void failSyncAfter(int syncs) {
        if (!hasFailedSync()) {
            syncsBeforeFailure = syncs;
        }
    }

    /** Whether a sync has failed in this life of the process. */
    public synchronized boolean hasFailedSync() {
        return syncsBeforeFailure < 0;
    }

    public synchronized void flipBit(String name, long offset, int bit) {
        SimulatedFile file = Objects.requireNonNull(files.get(name), name);
        file.flipBit((int) Objects.checkIndex(offset, file.size()), bit);
    }

    /** Flips a bit of the byte at a position of the log. */
    public void flipBit(long position, int bit) {
        long segment = Log.segmentOf(position);
        flipBit(FileSeries.SEGMENT.file(segment), position - Log.startOf(segment), bit);
    }

    /** Undoes each flip that has not been overwritten. */
    public synchronized void mendBits() {
        files.values().forEach(SimulatedFile::mendBits);
        storedFiles.values().forEach(SimulatedFile::mendBits);
    }

    /** Is 0 for a missing file, and counts as no operation. */
    public synchronized int sizeOf(String name) {
        return files.containsKey(name) ? files.get(name).size() : 0;
    }

    /** Bounds the sum of the file sizes. Overwriting always works. */
    public synchronized void limitCapacity(long bytes) {
        capacity = bytes;
    }

    public synchronized long usedBytes() {
        return files.values().stream().mapToLong(SimulatedFile::size).sum();
    }

    public synchronized long writtenBytes() {
        return writtenBytes;
    }

    public synchronized long operations() {
        return operations;
    }

    public synchronized int openFiles() {
        return openFiles;
    }

    @Override
    public synchronized Closeable lock() throws IOException {
        operate();
        if (locked) {
            throw new FolderLockedException(pathOf(""), "this process");
        }
        locked = true;
        int holder = life;
        return () -> unlock(holder);
    }

    private synchronized void unlock(int holder) {
        locked &= holder != life;
    }

    @Override
    public synchronized List<String> list() throws IOException {
        operate();
        return List.copyOf(files.keySet());
    }

    @Override
    public synchronized Handle create(String name) throws IOException {
        operate();
        if (files.containsKey(name)) {
            throw new FileAlreadyExistsException(pathOf(name));
        }
        name(new SimulatedFile(), name);
        return new OpenFile(find(name));
    }

    @Override
    public synchronized Handle open(String name) throws IOException {
        operate();
        return new OpenFile(find(name));
    }

    @Override
    public synchronized void rename(String from, String to) throws IOException {
        operate();
        name(find(from), to);
    }

    @Override
    public synchronized void delete(String name) throws IOException {
        operate();
        if (files.containsKey(name)) {
            name(find(name), null);
        }
    }

    @Override
    public synchronized void sync() throws IOException {
        operate();
        failIfPlanned();
        storeNamings();
    }

    @Override
    public synchronized long freeBytes() throws IOException {
        operate();
        return room();
    }

    @Override
    public String pathOf(String name) {
        return "simulated/" + name;
    }

    private long room() {
        return Math.max(0, capacity - usedBytes());
    }

    private SimulatedFile find(String name) throws NoSuchFileException {
        SimulatedFile file = files.get(name);
        if (file == null) {
            throw new NoSuchFileException(pathOf(name));
        }
        return file;
    }

    private void name(SimulatedFile file, String name) {
        var naming = new Naming(file, name);
        naming.applyTo(files);
        unsyncedNamings.add(naming);
    }

    private void storeNamings() {
        unsyncedNamings.forEach(naming -> naming.applyTo(storedFiles));
        unsyncedNamings.clear();
    }

    private void operate() throws IOException {
        operations++;
        if (isDown()) {
            throw new IOException("Simulated crash");
        }
    }

    private void failIfPlanned() throws IOException {
        if (syncsBeforeFailure-- == 0) {
            throw new IOException("Simulated sync failure");
        }
    }

    private final class OpenFile implements Handle {
        private final SimulatedFile file;
        private final int born = life;
        private boolean closed;

        OpenFile(SimulatedFile file) {
            this.file = file;
            openFiles++;
        }

        private void use(IoTask task) throws IOException {
            synchronized (SimulatedDisk.this) {
                if (closed || born != life) {
                    throw new IOException("The handle is dead");
                }
                operate();
                task.run();
            }
        }

        @Override
        public long size() throws IOException {
            synchronized (SimulatedDisk.this) {
                use(() -> {});
                return file.size();
            }
        }

        @Override
        public void read(long offset, ByteBuffer into) throws IOException {
            use(() -> file.read((int) offset, into));
        }

        @Override
        public void write(long offset, ByteBuffer from) throws IOException {
            use(() -> {
                long growth = Math.max(0, offset + from.remaining() - file.size());
                long excess = growth == 0 ? 0 : Math.max(0, growth - room());
                int length = (int) Math.max(0, from.remaining() - excess);
                file.write((int) offset, from, length);
                writtenBytes += length;
                if (excess > 0) {
                    throw new IOException("No space left on device");
                }
            });
        }

        @Override
        public void truncate(long size) throws IOException {
            use(() -> file.truncate((int) size));
        }

        @Override
        public void sync() throws IOException {
            use(() -> {
                if (syncsBeforeFailure == 0) {
                    file.failSync();
                }
                failIfPlanned();
                file.sync();
            });
        }

        @Override
        public void close() {
            synchronized (SimulatedDisk.this) {
                if (!closed && born == life) {
                    openFiles--;
                }
                closed = true;
            }
        }
    }
}
