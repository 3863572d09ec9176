package dev.detent.store;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Iterator;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;

/**
 * An ordered sequence of batches, each stored whole or not at all.
 *
 * <p>Every byte of a batch has a <em>position</em>. Positions are positive and grow, with gaps between batches. The
 * upper half of a position is the number of its <em>segment</em>, the unit in which space is given back; a batch lies
 * in one segment.
 *
 * <p>One owner thread calls every method, and hears every event and read result, never from inside its own call. Only
 * {@link #open} and {@link #close} wait for the storage. After {@link Events#lost} nothing more becomes durable.
 */
public interface Log extends AutoCloseable {
    static long segmentOf(long position) {
        return position >>> 32;
    }

    static long startOf(long segment) {
        return segment << 32;
    }

    /** Where to go on after something that ends at a position. */
    static long after(long end, int segmentBytes) {
        long segment = segmentOf(end);
        return end - startOf(segment) < segmentBytes ? end : startOf(segment + 1);
    }

    /**
     * Feeds the newest checkpoint and each later batch to the follower, then takes ownership. All that the follower saw
     * is durable when this returns.
     */
    Ownership open(Follower follower, Events events) throws IOException;

    /** The position that the first byte of the next batch will have. Only {@link #append} changes it. */
    long nextPosition();

    /**
     * Copies a batch, which is not empty, to {@link #nextPosition}, and leaves the buffer's position alone. The batch
     * may become durable at any time, but need not before a flush.
     */
    void append(ByteBuffer batch);

    /**
     * Starts making all appended batches durable, after any flush that is under way. Storage that has proved faster
     * than a hand-over between threads may finish before this returns: then {@link #durablePosition} has moved, and no
     * event follows.
     */
    void flush();

    /** The end of the last durable batch, or 0 if there has been none. */
    long durablePosition();

    /** Reads durable bytes, one array for each extent. Their segments stay readable until the result is delivered. */
    void read(List<Extent> extents, Consumer<List<byte[]>> result);

    /**
     * Replaces the checkpoint, in the background and one at a time.
     *
     * @param position the durable end of the last batch whose effect the checkpoint holds
     * @param blocks may be drained on another thread, in part or not at all; a block is valid until the next is asked
     *     for
     */
    void checkpoint(long position, Iterator<ByteBuffer> blocks);

    /**
     * Says roughly how large a checkpoint would be now, so that the reserve can cover it. No segment can be released
     * without one.
     */
    default void expectCheckpoint(long bytes) {}

    /** The segments that have not been released, ascending. */
    long[] segments();

    /** The usual size of a segment. A large batch can stretch one. */
    int segmentBytes();

    /**
     * Gives back a segment below that of the last stored checkpoint. The owner will not read from it again. A crash can
     * undo a release.
     */
    void release(long segment);

    /**
     * Whether the log is down to its reserve, which is for draining it and not for new messages. While it is, a
     * {@link #flush} with nothing to write looks for new room.
     */
    boolean isFull();

    /**
     * How many more bytes are sure to fit without touching the reserve; maybe less than none. An owner keeps new
     * messages within this, because a log learns that it is full only after the event.
     */
    long room();

    /** Asks for {@link #room} of this size. {@link Events#progressed} follows until there is, or the log is full. */
    void seekRoom(int bytes);

    /** Says that bytes read from this position were wrong. A log with other copies is then lost, so that a whole one serves. */
    default void damaged(long position) {}

    /** Makes all appended batches durable, unless the log is lost, and gives up ownership. No event follows. */
    @Override
    void close() throws IOException;

    /**
     * What {@link #open} found.
     *
     * @param store the identity that the store got when it was made
     * @param epoch higher than that of every earlier owner
     * @param checkpoint the position of the newest checkpoint, or 0
     */
    record Ownership(UUID store, long epoch, long checkpoint) {}

    /** A run of bytes inside one batch. */
    record Extent(long position, int length) {}

    /** Receives stored state in order. A buffer is backed by an array, and valid only during the call. */
    interface Follower {
        void checkpointBlock(ByteBuffer block);

        void batch(long position, ByteBuffer batch);

        /** A standby has fallen too far behind. It must forget what it saw: a checkpoint comes next. */
        default void startOver() {}

        /** A small batch that a shared store appends, and feeds back, when it finds that it has lost confirmed ones. */
        default ByteBuffer lossMark() {
            throw new IllegalStateException("The store has lost confirmed batches");
        }
    }

    /** What a log tells its owner. */
    interface Events {
        /** {@link #durablePosition} or {@link #isFull} has changed, or room that was sought may have come. */
        void progressed();

        /** The checkpoint under way has ended. If there was no room for it, the previous one stands. */
        void checkpointEnded(boolean stored);

        /** A write, sync or read failed, or another owner took over. The owner must stop. */
        void lost(Throwable cause);
    }
}
