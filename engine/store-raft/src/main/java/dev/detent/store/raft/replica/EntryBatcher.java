package dev.detent.store.raft.replica;

import dev.detent.wire.Encoder;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Packs an owner's {@link Step}s into entries, and keeps a few of those under way. An entry costs far more than its
 * bytes, so it takes all that has gathered. Only the owner's thread uses it.
 */
public final class EntryBatcher {
    public static final int ENTRY_BYTES = 1 << 20;

    /** Far below the limits at which Ratis would refuse an entry, and leave a gap. */
    private static final int MOST_UNDER_WAY = 8;

    /** Steps for one entry of the Raft log. */
    public static final class Entry {
        private final byte[] bytes;
        /** The end of the last batch that is whole with it. */
        public final long end;

        public final @Nullable Runnable then;
        private @Nullable CompletableFuture<?> committed;

        private Entry(byte[] bytes, long end, @Nullable Runnable then) {
            this.bytes = bytes;
            this.end = end;
            this.then = then;
        }
    }

    private final long epoch;
    private final Function<byte[], CompletableFuture<?>> submit;
    private final Encoder open = new Encoder(64 << 10);
    private final Deque<Entry> waiting = new ArrayDeque<>();
    private final Deque<Entry> underWay = new ArrayDeque<>();
    private long sequence;
    private long end;
    private long sealedBytes;
    private boolean flushing;

    /** The position after the open entry's last step, if that is a write to a segment, which can then be extended. */
    private long extensible;
    /** Where that step has its end and its length. */
    private int fieldsAt;

    public EntryBatcher(long epoch, Function<byte[], CompletableFuture<?>> submit) {
        this.epoch = epoch;
        this.submit = submit;
    }

    /** Adds a batch, whose frame starts at the position. */
    public void batch(long position, ByteBuffer batch) {
        write(position, Frames.headerOf(batch));
        write(position + Frames.HEADER_BYTES, batch.duplicate());
        end = extensible;
        open.int32At(fieldsAt, (int) end);
    }

    private void write(long position, ByteBuffer bytes) {
        for (long at = position; bytes.hasRemaining(); at = extensible) {
            if (at != extensible || open.size() >= ENTRY_BYTES) {
                fieldsAt = step(Step.WRITE_SEGMENT).number(at).size();
                open.int32(0).int32(0);
            }
            int length = Math.min(bytes.remaining(), Math.max(1, ENTRY_BYTES - open.size()));
            copy(bytes, length);
            open.int32At(fieldsAt + Integer.BYTES, open.size() - fieldsAt - 2 * Integer.BYTES);
            extensible = at + length;
        }
    }

    public void checkpointBytes(ByteBuffer bytes) {
        while (bytes.hasRemaining()) {
            int length = Math.min(bytes.remaining(), ENTRY_BYTES / 2);
            step(Step.WRITE_CHECKPOINT).int32(length);
            copy(bytes, length);
        }
    }

    /** Starts a step, whose fields the caller adds. */
    public Encoder step(Step step) {
        if (open.size() >= ENTRY_BYTES) {
            seal(null);
        }
        extensible = 0;
        return begun().constant(step);
    }

    private Encoder begun() {
        return open.size() == 0 ? open.number(epoch).number(++sequence) : open;
    }

    private void copy(ByteBuffer from, int length) {
        append(open, from, length);
    }

    public static void append(Encoder to, ByteBuffer from, int length) {
        if (from.hasArray()) {
            to.raw(from.array(), from.arrayOffset() + from.position(), length);
            from.position(from.position() + length);
        } else {
            byte[] bytes = new byte[length];
            from.get(bytes);
            to.raw(bytes, 0, length);
        }
    }

    /** Ends the open entry. The action runs once that is committed. */
    public void seal(@Nullable Runnable then) {
        Entry entry = new Entry(begun().toBytes(), end, then);
        waiting.add(entry);
        sealedBytes += entry.bytes.length;
        open.clear(2 * ENTRY_BYTES + 1024);
        extensible = 0;
        flushing = false;
    }

    public void flush() {
        flushing = open.size() > 0;
        send();
    }

    /**
     * Full entries go at once. The open one goes on gathering until those before it are committed. An owner paces its own
     * commits, but checkpoints, releases and senders that seek room come between them.
     */
    public void send() {
        if (flushing && underWay.isEmpty() && waiting.isEmpty()) {
            seal(null);
        }
        while (!waiting.isEmpty() && underWay.size() < MOST_UNDER_WAY) {
            Entry entry = waiting.remove();
            underWay.add(entry);
            entry.committed = submit.apply(entry.bytes);
        }
    }

    /** What the oldest entry that is under way waits for. */
    public @Nullable CompletableFuture<?> oldest() {
        return underWay.isEmpty() ? null : underWay.element().committed;
    }

    /** Removes the oldest entry, if it has been committed. */
    public @Nullable Entry takeCommitted() {
        CompletableFuture<?> oldest = oldest();
        if (oldest == null || !oldest.isDone() || oldest.isCompletedExceptionally()) {
            return null;
        }
        Entry entry = underWay.remove();
        sealedBytes -= entry.bytes.length;
        return entry;
    }

    /** How much is not committed yet. */
    public long bytes() {
        return sealedBytes + open.size();
    }
}
