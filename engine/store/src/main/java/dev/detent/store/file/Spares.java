package dev.detent.store.file;

import dev.detent.store.Disk;
import dev.detent.store.IoTask;
import dev.detent.wire.Logbook;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Allocated files that wait to become segments. They are also the reserve from which a full disk is drained. */
final class Spares {
    /** One for the next segment, one for acknowledgements and one for compaction. A checkpoint's room comes on top. */
    static final int BASE = 3;
    /** Segments are released in bursts. Keeping some saves filling new ones with zeros. */
    static final int SURPLUS = 8;

    private static final Logbook LOG = Logbook.of(Spares.class);
    private static final String UNFINISHED = "spare.tmp";
    private static final ByteBuffer ZEROS = ByteBuffer.allocateDirect(64 << 10).asReadOnlyBuffer();

    private final Disk disk;
    private final int segmentBytes;
    private final IoTask recycleReleased;
    /** Held while a file is filled, and fair so that the writer gets the very next one. */
    private final ReentrantLock making = new ReentrantLock(true);

    /** Held while a checkpoint is written or segments are recycled, since either may give back room. */
    private final ReentrantLock loan = new ReentrantLock(true);

    private final Deque<String> ready = new ArrayDeque<>();
    private long lastNumber;
    private volatile long storedCheckpoint;
    private volatile long expectedCheckpoint;
    private volatile int readyCount;

    /** Wanted on top, since a message has come that is larger than a segment. */
    private volatile int extra;

    private volatile boolean full;

    interface Work<T> {
        T run() throws IOException;
    }

    Spares(Disk disk, int segmentBytes, IoTask recycleReleased) {
        this.recycleReleased = recycleReleased;
        this.disk = disk;
        this.segmentBytes = segmentBytes;
    }

    synchronized void load() throws IOException {
        disk.delete(UNFINISHED);
        var numbers = FileSeries.SPARE.on(disk);
        lastNumber = numbers.isEmpty() ? 0 : numbers.get(numbers.size() - 1);
        for (long number : numbers) {
            recycle(FileSeries.SPARE.file(number));
        }
    }

    boolean isFull() {
        return full;
    }

    /** All but the spare for the next segment are the reserve. This never waits. */
    long bytesAboveReserve() {
        return (long) (readyCount - (wanted() - 1)) * segmentBytes;
    }

    /** Aims to have this much above the reserve, and tells whether that takes more spares. This never waits. */
    boolean provideFor(int bytes) {
        int needed = (bytes + SegmentHeader.BYTES) / segmentBytes;
        if (needed <= extra) {
            return false;
        }
        extra = needed;
        return true;
    }

    synchronized void reserveForCheckpoint(long bytes) throws IOException {
        storedCheckpoint = bytes;
        assess();
    }

    /** Tells whether that changes the reserve. This never waits. */
    boolean expectCheckpoint(long bytes) {
        int before = wanted();
        expectedCheckpoint = bytes;
        return wanted() != before;
    }

    /** Draining takes one checkpoint after another, and each is written beside the last. So two must fit at once. */
    private int wanted() {
        long stored = storedCheckpoint;
        return BASE + 1 + (int) (Math.max(stored, 2 * expectedCheckpoint - stored) / segmentBytes);
    }

    /** Runs the writing of a checkpoint. */
    <T> T lendTo(Work<T> checkpoint) throws IOException {
        loan.lock();
        try {
            return checkpoint.run();
        } finally {
            loan.unlock();
        }
    }

    void takeInReleased() throws IOException {
        lendTo(() -> {
            recycleReleased.run();
            return true;
        });
    }

    /** For the writer, whose failure would lose the log: it gives up only when no checkpoint or dead segment holds room. */
    <T> T insistOn(Work<T> need) throws IOException {
        try {
            return need.run();
        } catch (NoRoomException e) {
            return lendTo(() -> {
                recycleReleased.run();
                return need.run();
            });
        }
    }

    /** Hands out a spare, making one if there is none. */
    String take() throws IOException {
        String spare = poll();
        if (spare != null) {
            return spare;
        }
        making.lock();
        try {
            while ((spare = poll()) == null) {
                make(() -> false);
            }
            return spare;
        } finally {
            making.unlock();
        }
    }

    /** Makes one spare if one is lacking and there is room, and tells whether to go on. */
    boolean replenish(BooleanSupplier cancelled) throws IOException {
        making.lock();
        try {
            settle();
            return lacking() > 0 && make(cancelled);
        } catch (NoRoomException e) {
            becomeFull(e);
            return false;
        } finally {
            making.unlock();
        }
    }

    /** Takes in a file that is no longer needed. Its stale contents are harmless, as the next salt will differ. */
    synchronized void recycle(String name) throws IOException {
        if (lacking() > -SURPLUS && trim(name)) {
            add(name);
        } else {
            disk.delete(name);
        }
    }

    /** Runs a write that needs new space, giving up spares until it fits. It must not touch confirmed bytes. */
    void withRoom(IoTask write) throws IOException {
        try {
            write.run();
        } catch (IOException e) {
            making.lock(); // A spare in the making holds room too.
            try {
                giveUpSparesFor(write);
            } finally {
                making.unlock();
            }
        }
    }

    private void giveUpSparesFor(IoTask write) throws IOException {
        while (true) {
            try {
                write.run();
                return;
            } catch (IOException e) {
                // The JDK has no exception for a full disk or quota, but other faults are caught by the sync.
                String spare = poll();
                if (spare == null) {
                    throw new NoRoomException(disk, e);
                }
                disk.delete(spare);
                disk.sync();
            }
        }
    }

    static void fillWithZeros(Disk.Handle file, long from, long to, BooleanSupplier cancelled) throws IOException {
        for (long offset = from; offset < to && !cancelled.getAsBoolean(); offset += ZEROS.capacity()) {
            file.write(offset, ZEROS.slice(0, (int) Math.min(ZEROS.capacity(), to - offset)));
        }
    }

    private boolean make(BooleanSupplier cancelled) throws IOException {
        if (disk.freeBytes() < segmentBytes) {
            throw new NoRoomException(disk, null);
        }
        boolean filled = false;
        try (Disk.Handle file = disk.create(UNFINISHED)) {
            fillWithZeros(file, 0, segmentBytes, cancelled);
            filled = !cancelled.getAsBoolean();
            if (filled) {
                file.sync();
            }
        } catch (IOException e) {
            throw filled ? e : new NoRoomException(disk, e);
        } finally {
            if (!filled) {
                disk.delete(UNFINISHED);
            }
        }
        if (filled) {
            add(UNFINISHED);
        }
        return filled;
    }

    /** Cuts a stretched file back, and tells whether it has the size of a segment. */
    private boolean trim(String name) throws IOException {
        try (Disk.Handle file = disk.open(name)) {
            file.truncate(segmentBytes);
            return file.size() == segmentBytes;
        }
    }

    private synchronized void add(String name) throws IOException {
        String spare = FileSeries.SPARE.file(++lastNumber);
        disk.rename(name, spare);
        ready.add(spare);
        readyCount = ready.size();
        settle();
    }

    private synchronized @Nullable String poll() throws IOException {
        String spare = ready.poll();
        readyCount = ready.size();
        assess();
        return spare;
    }

    private synchronized int lacking() {
        return wanted() + extra - ready.size();
    }

    /** Looks ahead, because the background may be too busy with a checkpoint to find out by trying. */
    private synchronized void assess() throws IOException {
        if (disk.freeBytes() < (long) lacking() * segmentBytes) {
            becomeFull(new NoRoomException(disk, null));
        } else {
            settle();
        }
    }

    private synchronized void becomeFull(NoRoomException cause) {
        if (!full && lacking() > 0) {
            full = true;
            LOG.write("DET3001W", cause.getMessage() + " The store is down to its reserve.");
        }
        extra = 0; // A message that can never fit must not keep out the others.
    }

    private synchronized void settle() {
        if (full && lacking() <= 0) {
            full = false;
            LOG.write("DET3002I", "There is room again in " + disk.pathOf("") + ".");
        }
    }
}
