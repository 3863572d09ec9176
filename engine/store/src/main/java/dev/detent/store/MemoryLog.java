package dev.detent.store;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A log on the heap. It starts empty and ends with {@link #close}, so it has no use for a checkpoint's blocks. */
public final class MemoryLog implements Log {
    private static final int MIN_SEGMENT_BYTES = 1 << 10;
    private static final int MAX_SEGMENT_BYTES = 4 << 20;
    private static final int RESERVED_SEGMENTS = 3;
    private static final long MIN_CAPACITY_BYTES = 16 << 10;

    private final Executor owner;
    private final int segmentBytes;
    private final long fullBytes;
    private final LogState logState = new LogState();
    private final Map<Long, byte[]> segments = new HashMap<>();
    private @Nullable Events events;
    private boolean closed;
    private long next = Log.startOf(1);
    private long allocatedBytes;

    public MemoryLog(long capacityBytes, Executor owner) {
        if (capacityBytes < MIN_CAPACITY_BYTES) {
            throw new IllegalArgumentException(
                    "A memory log needs at least " + MIN_CAPACITY_BYTES + " bytes, not " + capacityBytes);
        }
        this.owner = owner;
        segmentBytes = (int) Math.max(MIN_SEGMENT_BYTES, Math.min(MAX_SEGMENT_BYTES, capacityBytes / 32));
        fullBytes = capacityBytes - (long) RESERVED_SEGMENTS * segmentBytes;
    }

    @Override
    public Ownership open(Follower follower, Events events) {
        if (this.events != null || closed) {
            throw new IllegalStateException("A log is opened only once");
        }
        this.events = events;
        return new Ownership(UUID.randomUUID(), 1, 0);
    }

    @Override
    public long nextPosition() {
        return next;
    }

    @Override
    public void append(ByteBuffer batch) {
        requireOpen();
        logState.append(next, batch);
        long segment = Log.segmentOf(next);
        int end = (int) next + batch.remaining();
        byte[] bytes = segments.getOrDefault(segment, new byte[0]);
        if (bytes.length < end) {
            int size = Math.max(end, Math.min(segmentBytes, 4 * bytes.length));
            account(size - bytes.length);
            bytes = Arrays.copyOf(bytes, size);
            segments.put(segment, bytes);
        }
        batch.get(batch.position(), bytes, (int) next, batch.remaining());
        // The margin saves copying a whole segment for the sake of its last batch.
        next = end < segmentBytes - segmentBytes / 32 ? Log.startOf(segment) + end : Log.startOf(segment + 1);
    }

    @Override
    public void flush() {
        requireOpen();
        logState.advanceTo(logState.appended());
    }

    @Override
    public long durablePosition() {
        return logState.durable();
    }

    @Override
    public void read(List<Extent> extents, Consumer<List<byte[]>> result) {
        requireOpen();
        logState.checkReadable(extents);
        List<byte[]> copies = extents.stream().map(this::copy).toList();
        tellOwner(unused -> result.accept(copies));
    }

    private byte[] copy(Extent extent) {
        byte[] bytes = Objects.requireNonNull(segments.get(Log.segmentOf(extent.position())));
        int offset = (int) extent.position();
        return Arrays.copyOfRange(bytes, offset, offset + extent.length());
    }

    @Override
    public void checkpoint(long position, Iterator<ByteBuffer> blocks) {
        requireOpen();
        logState.startCheckpoint(position);
        tellOwner(listener -> {
            logState.endCheckpoint(position, true);
            listener.checkpointEnded(true);
        });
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
        if (logState.release(segment)) {
            account(-Objects.requireNonNull(segments.remove(segment)).length);
        }
    }

    @Override
    public boolean isFull() {
        return allocatedBytes >= fullBytes;
    }

    /** The heap needs no preparing, so {@link #isFull} is never late. */
    @Override
    public long room() {
        return Long.MAX_VALUE;
    }

    @Override
    public void seekRoom(int bytes) {}

    @Override
    public void close() {
        closed = true;
        logState.advanceTo(logState.appended());
        segments.clear();
    }

    private void account(int bytes) {
        boolean wasFull = isFull();
        allocatedBytes += bytes;
        if (isFull() != wasFull) {
            tellOwner(Events::progressed);
        }
    }

    private void tellOwner(Consumer<Events> news) {
        owner.execute(() -> {
            if (!closed) {
                news.accept(Objects.requireNonNull(events));
            }
        });
    }

    private void requireOpen() {
        if (events == null || closed) {
            throw new IllegalStateException("The log is not open");
        }
    }
}
