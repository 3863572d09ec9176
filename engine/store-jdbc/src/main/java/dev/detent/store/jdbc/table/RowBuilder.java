package dev.detent.store.jdbc.table;

import dev.detent.store.Log;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * Gives batches their positions, and gathers them into rows. Each batch follows its length, so that a byte's position is
 * its row's plus its offset in the payload. A batch may span rows. One thread adds, and another may take.
 */
public final class RowBuilder {
    public static final long FIRST_POSITION = Log.startOf(1);

    private static final int FIRST_BUFFER_BYTES = 16 << 10;

    /** A row, with the end of the last batch that it completes, or 0. */
    public record Taken(Row row, long batchEnd) {}

    private static final class Draft {
        final long position;
        ByteBuffer bytes = ByteBuffer.allocate(FIRST_BUFFER_BYTES);
        long next;
        long batchEnd;

        Draft(long position) {
            this.position = position;
        }

        ByteBuffer withRoomFor(int length) {
            if (bytes.remaining() < length) {
                int size = Math.min(Row.MAX_BYTES, Math.max(bytes.position() + length, 2 * bytes.capacity()));
                bytes = ByteBuffer.allocate(size).put(bytes.flip());
            }
            return bytes;
        }
    }

    private final int segmentBytes;
    private final long stamp;
    private final Deque<Draft> drafts = new ArrayDeque<>();
    private long cursor;
    private volatile long bytesHeld;

    public RowBuilder(long start, int segmentBytes, long stamp) {
        this.cursor = start;
        this.segmentBytes = segmentBytes;
        this.stamp = stamp;
    }

    /** The position of the next batch. Only the thread that adds may ask. */
    public long nextPosition() {
        return cursor + Integer.BYTES;
    }

    /** Where the rows that have been added end. Only the thread that adds may ask. */
    public long end() {
        return cursor;
    }

    public long bytesHeld() {
        return bytesHeld;
    }

    public synchronized void add(ByteBuffer batch) {
        Draft draft = draftWithRoomFor(Integer.BYTES);
        draft.withRoomFor(Integer.BYTES).putInt(batch.remaining());
        advance(draft, Integer.BYTES);
        for (int done = 0; done < batch.remaining(); ) {
            draft = draftWithRoomFor(1);
            int length = Math.min(batch.remaining() - done, Row.MAX_BYTES - draft.bytes.position());
            draft.withRoomFor(length).put(batch.slice(batch.position() + done, length));
            advance(draft, length);
            done += length;
        }
        draft.batchEnd = cursor;
        cursor = Log.after(cursor, segmentBytes);
        draft.next = cursor;
    }

    private synchronized void advance(Draft draft, int length) {
        cursor += length;
        bytesHeld += length;
        draft.next = cursor;
    }

    private Draft draftWithRoomFor(int length) {
        Draft last = drafts.peekLast();
        if (last == null
                || last.position + last.bytes.position() != cursor
                || last.bytes.position() + length > Row.MAX_BYTES) {
            last = new Draft(cursor);
            drafts.add(last);
        }
        return last;
    }

    /** The oldest row, however little it holds. */
    public @Nullable Taken take() {
        Draft draft;
        synchronized (this) {
            draft = drafts.poll();
            if (draft == null) {
                return null;
            }
            bytesHeld -= draft.bytes.position();
        }
        byte[] payload = Arrays.copyOf(draft.bytes.array(), draft.bytes.position());
        return new Taken(Row.of(draft.position, draft.next, stamp, payload), draft.batchEnd);
    }
}
