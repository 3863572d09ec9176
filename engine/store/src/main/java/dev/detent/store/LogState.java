package dev.detent.store;

import java.nio.ByteBuffer;
import java.util.Collection;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;

/** What the owner of a log has been told, and the checks that its calls agree with that. */
public final class LogState {
    private static final int MAX_BATCH_BYTES = 1 << 30;

    private final NavigableSet<Long> segments = new TreeSet<>();
    private long lastSegment;
    private long appended;
    private long durable;
    private long checkpoint;
    private boolean checkpointing;

    public void resume(Collection<Long> stored, long end, long checkpointPosition) {
        segments.addAll(stored);
        appended = end;
        durable = end;
        checkpoint = checkpointPosition;
    }

    public void append(long position, ByteBuffer batch) {
        if (!batch.hasRemaining() || batch.remaining() > MAX_BATCH_BYTES) {
            throw new IllegalArgumentException(
                    "A batch has from 1 to " + MAX_BATCH_BYTES + " bytes, not " + batch.remaining());
        }
        if (Log.segmentOf(position) != lastSegment) {
            lastSegment = Log.segmentOf(position);
            segments.add(lastSegment);
        }
        appended = position + batch.remaining();
    }

    public long appended() {
        return appended;
    }

    public long durable() {
        return durable;
    }

    /** Returns whether this is news. */
    public boolean advanceTo(long position) {
        boolean news = position > durable;
        durable = Math.max(durable, position);
        return news;
    }

    public long[] segments() {
        return segments.stream().mapToLong(Long::longValue).toArray();
    }

    public int segmentCount() {
        return segments.size();
    }

    public void checkReadable(List<Log.Extent> extents) {
        for (Log.Extent extent : extents) {
            if (extent.length() < 0
                    || extent.position() + extent.length() > durable
                    || !segments.contains(Log.segmentOf(extent.position()))) {
                throw new IllegalArgumentException(extent + " is not durable, or has been released");
            }
        }
    }

    public void startCheckpoint(long position) {
        if (checkpointing) {
            throw new IllegalStateException("A checkpoint is already under way");
        }
        if (position < checkpoint || position > durable) {
            throw new IllegalArgumentException("A checkpoint at " + position + " must lie between the previous one, at "
                    + checkpoint + ", and the durable position " + durable);
        }
        checkpointing = true;
    }

    public void endCheckpoint(long position, boolean stored) {
        checkpointing = false;
        if (stored) {
            checkpoint = position;
        }
    }

    /** Returns false if the segment was gone already. */
    public boolean release(long segment) {
        if (segment >= Log.segmentOf(checkpoint)) {
            throw new IllegalArgumentException(
                    "Segment " + segment + " is not below the checkpoint's segment " + Log.segmentOf(checkpoint));
        }
        return segments.remove(segment);
    }
}
