package dev.detent.store.file;

import dev.detent.store.Disk;
import dev.detent.store.Lane;
import dev.detent.store.Log;
import dev.detent.store.LogState;
import dev.detent.store.OwnerNotifier;
import dev.detent.store.PinnedReads;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** The log in a folder of preallocated segment files; see docs/store.md. This class decides what runs where. */
public final class FileLog implements Log {
    private static final int MIN_SEGMENT_BYTES = 1 << 10;
    private static final int MAX_SEGMENT_BYTES = 1 << 30;
    private static final long ROOM_RETRY_NANOS = 500_000_000;

    /** The open segment, the base spares and one for a checkpoint. */
    private static final int NEW_STORE_SEGMENTS = 1 + Spares.BASE + 1;

    /** For the manifests, and the first checkpoints. */
    private static final int SMALL_FILES_BYTES = 64 << 10;

    private final Disk disk;
    private final int segmentBytes;
    private final LongSupplier nanoTime;
    private final RandomGenerator random;

    private final boolean draft;
    private final Manifest manifest;
    private final Spares spares;
    private final CheckpointFile checkpoints;
    private final Staging staging;
    private final SegmentWriter writer;
    private final SegmentReader reader;
    private final PinnedReads reads;

    private final OwnerNotifier owner;
    private final Lane writing;
    private final Lane reading;
    private final Lane background;
    private final AtomicBoolean commitQueued = new AtomicBoolean();
    private final AtomicBoolean upkeepQueued = new AtomicBoolean();

    // Only the owner uses these.
    private final LogState logState = new LogState();
    private @Nullable Closeable folderLock;

    private long flushed;
    private long lastRoomRetry;
    private boolean full;
    private boolean roomSought;

    /** @param random for identities and salts, so a secure one outside tests; only open and append use it */
    public FileLog(Disk disk, int segmentBytes, Workers workers, LongSupplier nanoTime, RandomGenerator random) {
        this(disk, segmentBytes, workers, nanoTime, random, false);
    }

    FileLog(
            Disk disk,
            int segmentBytes,
            Workers workers,
            LongSupplier nanoTime,
            RandomGenerator random,
            boolean draft) {
        if (segmentBytes < MIN_SEGMENT_BYTES || segmentBytes > MAX_SEGMENT_BYTES) {
            throw new IllegalArgumentException("A segment has from " + MIN_SEGMENT_BYTES + " to " + MAX_SEGMENT_BYTES
                    + " bytes, not " + segmentBytes);
        }
        this.disk = disk;
        this.segmentBytes = segmentBytes;
        this.nanoTime = nanoTime;
        this.random = random;
        this.draft = draft;
        owner = new OwnerNotifier(workers.owner());
        writing = owner.lane(workers.writer());
        reading = owner.lane(workers.reader());
        background = owner.lane(workers.background());
        manifest = new Manifest(disk);
        spares = new Spares(disk, segmentBytes, this::recycleReleased);
        checkpoints = new CheckpointFile(disk, spares, segmentBytes);
        staging = new Staging(segmentBytes, random);
        writer = new SegmentWriter(disk, manifest, spares, staging, nanoTime, this::requestUpkeep);
        reader = new SegmentReader(disk);
        reads = new PinnedReads(logState, owner, reading, this::requestUpkeep);
    }

    @Override
    public Ownership open(Follower follower, Events events) throws IOException {
        owner.open(events);
        Closeable lock = disk.lock();
        try {
            Ownership ownership = recover(follower);
            folderLock = lock;
            requestUpkeep();
            return ownership;
        } catch (IOException | RuntimeException | Error e) {
            owner.close();
            try (lock;
                    writer) {
                throw e;
            }
        }
    }

    private Ownership recover(Follower follower) throws IOException {
        if (!draft) {
            Draft.refuseUnfinished(disk);
            BackupFile.refuseAsStore(disk);
        }
        manifest.load(random);
        if (manifest.epoch() == 0) {
            requireRoomForNewStore();
        }

        long checkpoint = checkpoints.replay(manifest.store(), follower);
        Recovery.Tail tail = new Recovery(disk, manifest, spares).run(checkpoint, follower, this::tidy);
        SegmentHeader last = tail.segment();
        if (last != null) {
            writer.resume(last.number());
        }
        staging.resume(tail, manifest.epoch());
        logState.resume(manifest.segments(), tail.end(), checkpoint);
        flushed = tail.end();
        full = spares.isFull();
        lastRoomRetry = nanoTime.getAsLong();
        return new Ownership(manifest.store(), manifest.epoch(), checkpoint);
    }

    private void tidy() throws IOException {
        disk.delete(ScratchFile.NAME);
        spares.load();
        spares.reserveForCheckpoint(checkpoints.size());
    }

    private void requireRoomForNewStore() throws IOException {
        long needed = (long) NEW_STORE_SEGMENTS * segmentBytes + SMALL_FILES_BYTES;
        long free = disk.freeBytes();
        if (free < needed) {
            throw new IOException("A new store in " + disk.pathOf("") + " needs " + (needed >> 10) + " KiB, but only "
                    + (free >> 10) + " KiB are free. Free some space, or set a smaller store.segment-size.");
        }
    }

    @Override
    public long nextPosition() {
        return staging.nextPosition();
    }

    @Override
    public void append(ByteBuffer batch) {
        requireOpen();
        logState.append(staging.nextPosition(), batch);
        staging.append(batch, logState.durable());
    }

    @Override
    public void flush() {
        requireOpen();
        boolean nothingNew = flushed == logState.appended();
        if (full && (nothingNew || nanoTime.getAsLong() - lastRoomRetry >= ROOM_RETRY_NANOS)) {
            lastRoomRetry = nanoTime.getAsLong();
            requestUpkeep();
        }
        if (nothingNew) {
            return;
        }
        flushed = logState.appended();
        if (!commitQueued.get()) {
            writing.runIfIdle(this::commitIfQuick);
        }
        if (logState.durable() < flushed) {
            writing.submitOnce(commitQueued, this::commit);
        }
    }

    private void commitIfQuick() throws IOException {
        if (writer.isQuick()) {
            logState.advanceTo(writer.commit());
        }
    }

    private void commit() throws IOException {
        long end = writer.commit();
        owner.tell(() -> reportProgress(end));
    }

    private void reportProgress(long durable) {
        boolean wasFull = full;
        full = spares.isFull();
        if (logState.advanceTo(durable) || full != wasFull || roomSought) {
            roomSought = false;
            owner.events().progressed();
        }
    }

    @Override
    public long durablePosition() {
        return logState.durable();
    }

    @Override
    public void read(List<Extent> extents, Consumer<List<byte[]>> result) {
        requireOpen();
        reads.read(extents, reader::read, result);
    }

    @Override
    public void checkpoint(long position, Iterator<ByteBuffer> blocks) {
        requireOpen();
        logState.startCheckpoint(position);
        background.submit(() -> {
            // Senders wait for spares, which a deep index must not hold up for all the time that it takes to write.
            boolean stored = spares.lendTo(
                    () -> checkpoints.replace(manifest.store(), position, blocks, owner::isStopped, this::upkeep));
            owner.tell(() -> {
                logState.endCheckpoint(position, stored);
                owner.events().checkpointEnded(stored);
            });
            requestUpkeep();
        });
    }

    @Override
    public void expectCheckpoint(long bytes) {
        if (spares.expectCheckpoint(bytes)) {
            requestUpkeep();
        }
    }

    @Override
    public long[] segments() {
        return logState.segments();
    }

    @Override
    public int segmentBytes() {
        return segmentBytes;
    }

    @Override
    public void release(long segment) {
        requireOpen();
        reads.release(segment);
    }

    @Override
    public boolean isFull() {
        return full;
    }

    @Override
    public long room() {
        // The writer is asked first: a spare that it takes meanwhile is then missed, and not counted twice.
        long claimed = writer.unallocatedBytes();
        long room = spares.bytesAboveReserve() - claimed;
        // A new store need not wait for its reserve: the rest of its first segment is ample for draining so little.
        return Math.max(room, Log.startOf(1) + segmentBytes / 8 - nextPosition());
    }

    @Override
    public void seekRoom(int bytes) {
        roomSought = true;
        if (spares.provideFor(bytes)) {
            requestUpkeep();
        }
    }

    private void requestUpkeep() {
        if (!owner.isStopped()) {
            background.submitOnce(upkeepQueued, this::upkeep);
        }
    }

    /** Makes one spare in a turn, so that released segments and checkpoints do not wait behind zeros. */
    private void upkeep() throws IOException {
        spares.takeInReleased();
        if (spares.replenish(owner::isStopped)) {
            requestUpkeep();
        }
        owner.tell(() -> reportProgress(0));
    }

    private void recycleReleased() throws IOException {
        List<Long> free = reads.takeFree();
        if (!free.isEmpty()) {
            manifest.remove(free);
            for (long segment : free) {
                reader.forget(segment);
                spares.recycle(FileSeries.SEGMENT.file(segment));
            }
        }
    }

    @Override
    public void close() throws IOException {
        Closeable lock = folderLock;
        folderLock = null;
        owner.close();
        if (lock == null) {
            return;
        }
        try (lock;
                writer;
                reader) {
            List.of(writing, reading, background).forEach(Lane::awaitRunningTask);
            if (owner.mayFinish()) {
                reads.unpinAll();
                recycleReleased();
                logState.advanceTo(writer.commit());
                manifest.closeAt(logState.durable());
            }
        }
    }

    private void requireOpen() {
        if (folderLock == null) {
            throw new IllegalStateException("The log is not open");
        }
    }
}
