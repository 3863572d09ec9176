package dev.detent.runtime;

import dev.detent.core.journal.Change;
import dev.detent.core.journal.Journal;
import dev.detent.store.Log;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;

/** One term of a simulated shared store. Once its owner is deposed, it still takes batches, and stores none. */
final class SharedLog implements Log {
    private final Log stored;
    private final Consumer<Change.Clock> readings;
    /** While confirmations are held back: the durable position, and then the end of each batch since. */
    private final Deque<Long> heldBack = new ArrayDeque<>();

    private Events events;
    private boolean deposed;
    private long refusedBytes;
    private boolean closed;
    private long damagedAt;

    /** {@code readings} hears of each reading of the clocks as it is written. */
    SharedLog(Log stored, Consumer<Change.Clock> readings) {
        this.stored = stored;
        this.readings = readings;
    }

    /** The owner is not told. Writes that are under way may still land. */
    void depose() {
        deposed = true;
    }

    boolean isDeposed() {
        return deposed;
    }

    /** From now on each batch is durable only with its own {@link #confirmOne}. */
    void holdBack() {
        heldBack.add(durablePosition());
    }

    void confirmOne() {
        heldBack.remove();
        events.progressed();
    }

    void tellOwner() {
        events.lost(new IOException("Another member has taken over"));
    }

    @Override
    public Ownership open(Follower follower, Events events) throws IOException {
        this.events = events;
        return stored.open(follower, events);
    }

    @Override
    public long nextPosition() {
        return stored.nextPosition() + refusedBytes;
    }

    @Override
    public void append(ByteBuffer batch) {
        if (deposed) {
            refusedBytes += batch.remaining();
            return;
        }
        Journal.replay(batch.duplicate(), change -> {
            if (change instanceof Change.Clock reading) {
                readings.accept(reading);
            }
        });
        if (!heldBack.isEmpty()) {
            heldBack.add(nextPosition() + batch.remaining());
        }
        stored.append(batch);
    }

    @Override
    public void flush() {
        unlessDeposed(stored::flush);
    }

    @Override
    public long durablePosition() {
        return heldBack.isEmpty() ? stored.durablePosition() : heldBack.element();
    }

    @Override
    public void read(List<Extent> extents, Consumer<List<byte[]>> result) {
        stored.read(extents, result);
    }

    @Override
    public void checkpoint(long position, Iterator<ByteBuffer> blocks) {
        unlessDeposed(() -> stored.checkpoint(position, blocks));
    }

    @Override
    public long[] segments() {
        return stored.segments();
    }

    @Override
    public int segmentBytes() {
        return stored.segmentBytes();
    }

    @Override
    public void release(long segment) {
        unlessDeposed(() -> stored.release(segment));
    }

    @Override
    public boolean isFull() {
        return stored.isFull();
    }

    @Override
    public long room() {
        return stored.room();
    }

    @Override
    public void seekRoom(int bytes) {
        unlessDeposed(() -> stored.seekRoom(bytes));
    }

    @Override
    public void damaged(long position) {
        if (!closed) {
            damagedAt = position;
        }
    }

    /** The damage that it heard of while it was open, or 0. */
    long damagedAt() {
        return damagedAt;
    }

    @Override
    public void close() throws IOException {
        closed = true;
        if (!deposed) {
            stored.close();
        }
    }

    private void unlessDeposed(Runnable write) {
        if (!deposed) {
            write.run();
        }
    }
}
