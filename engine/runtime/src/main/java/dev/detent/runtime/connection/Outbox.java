package dev.detent.runtime.connection;

import dev.detent.runtime.ByteSink;
import dev.detent.wire.Encoder;
import dev.detent.wire.frame.Frame;
import it.unimi.dsi.fastutil.longs.LongArrayFIFOQueue;
import java.nio.ByteBuffer;

/** A connection's outgoing frames, in order. Each stays until the log has reached the position that it depends on. */
public final class Outbox {

    private static final int LARGE_FRAME_BYTES = 64 * 1024;

    private final Encoder frames = new Encoder(128);
    /** Pairs of a log position and the stream offset of the first byte that waits for it, both rising. */
    private final LongArrayFIFOQueue gates = new LongArrayFIFOQueue();

    private final boolean givesHeadStarts;
    private long lastGate;
    private long sentBytes;

    // The stream offsets of the latest frame that was let leave in part.
    private long splitStart;
    private long splitEnd;

    /**
     * With head starts, only the last byte of a large frame waits, without which it cannot be read. The rest crosses the
     * network while the disk syncs, but until it is complete no frame can overtake.
     */
    public Outbox(boolean givesHeadStarts) {
        this.givesHeadStarts = givesHeadStarts;
    }

    /** Sends frames on a connection that has no outbox. */
    static void sendAtOnce(ByteSink peer, Frame... urgent) {
        Encoder out = new Encoder(64);
        for (Frame frame : urgent) {
            frame.write(out);
        }
        if (out.size() > 0) {
            peer.send(out.view());
        }
    }

    /** Sends a frame ahead of those that wait, unless it would land inside one. */
    void overtake(Frame urgent, ByteSink peer) {
        if (!isInsideFrame()) {
            sendAtOnce(peer, urgent);
        }
    }

    public void add(Frame frame, long afterPosition) {
        long start = end();
        frame.write(frames);
        if (givesHeadStarts
                && end() - start >= LARGE_FRAME_BYTES
                && afterPosition > lastGate
                && sentBytes >= splitEnd) {
            splitStart = start;
            splitEnd = end();
            holdFrom(splitEnd - 1, afterPosition);
        } else {
            holdFrom(start, afterPosition);
        }
    }

    boolean isInsideFrame() {
        return splitStart < sentBytes && sentBytes < splitEnd;
    }

    private void holdFrom(long offset, long position) {
        if (position > lastGate) {
            lastGate = position;
            gates.enqueue(position);
            gates.enqueue(offset);
        }
    }

    private long end() {
        return sentBytes + frames.size();
    }

    /** Sends, in one piece, all that no longer has to wait. */
    public void flush(long durablePosition, ByteSink peer) {
        while (!gates.isEmpty() && gates.firstLong() <= durablePosition) {
            gates.dequeueLong();
            gates.dequeueLong();
        }
        int length = frames.size();
        if (!gates.isEmpty()) {
            long position = gates.dequeueLong();
            length = (int) (gates.firstLong() - sentBytes);
            gates.enqueueFirst(position);
        }
        if (length > 0) {
            peer.send(ByteBuffer.wrap(frames.array(), 0, length));
            sentBytes += length;
            frames.dropFirst(length);
        }
    }

    /** Forgets the frames that are still waiting, which may show what will never be durable. */
    void abandon() {
        frames.clear(0);
        gates.clear();
    }

    /** The highest position that a frame has had to wait for. */
    long lastGate() {
        return lastGate;
    }

    long sentBytes() {
        return sentBytes;
    }

    public int size() {
        return frames.size();
    }

    int capacity() {
        return frames.array().length;
    }

    /** Lets go of its memory, if it is empty and has grown past a size. */
    void trim(int keptCapacity) {
        if (frames.size() == 0) {
            frames.clear(keptCapacity);
        }
    }
}
