package dev.detent.core.state;

import dev.detent.core.index.Entry;
import dev.detent.core.index.MessageIndex;
import dev.detent.core.index.StoredMessage;
import dev.detent.core.journal.Change;
import dev.detent.wire.Encoder;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The durable state at one moment, as blocks of the records that rebuild it. Taking it is quick, and another thread
 * can then drain it while the engine goes on.
 */
public final class Snapshot implements Iterator<ByteBuffer> {
    private static final int BLOCK_BYTES = 256 * 1024;

    private interface Part {
        /** Writes up to one record, and returns whether more may follow. */
        boolean writeNext(Encoder out);
    }

    private final Deque<Part> parts = new ArrayDeque<>();
    private final Encoder block = new Encoder(4096);

    public Snapshot(State state) {
        if (state.formatLevel() > 0) {
            add(new Change.Formatted(state.formatLevel()));
        }
        add(state.counters());
        state.clocks().describe(this::add);
        add(new Change.Doubted(state.expiries().doubts()));
        if (state.isHeld()) {
            add(new Change.Held(true));
        }
        if (!state.sharedStore().isEmpty()) {
            add(new Change.Owned(state.sharedStore()));
        }
        state.users().values().forEach(this::add);
        state.authorities().all().forEach(this::add);
        state.directory().describe(this::add);
        state.links().describe(this::add);
        state.remoteEngines().describe(this::add);
        state.outcomes().describe(this::add);
        state.inDoubt().values().forEach(this::add);
        MessageIndex messages = state.messages();
        add(messages.freeze(), Snapshot::recordOf);
        for (long large : messages.largeMessages()) {
            if (messages.get(large).isDurable()) {
                add(new Change.Chained(large, messages.piecesOf(large)));
            }
        }
        for (MessageQueue queue : state.catalog().all()) {
            if (queue.isDurable()) {
                long id = queue.id();
                add(queue.definition());
                Retention retention = queue.retention();
                if (retention != null) {
                    add(new Change.Trimmed(id, retention.droppedThrough()));
                }
                queue.backlog().freeze().forEach(lane -> add(lane, entry -> recordOf(id, entry)));
            }
        }
    }

    /** Roughly how large a snapshot would be. */
    public static long estimateBytes(State state) {
        return 24L * (state.messages().size() + state.entries())
                + 96L
                        * (state.catalog().all().size()
                                + state.directory().size()
                                + state.authorities().size());
    }

    @Override
    public boolean hasNext() {
        return !parts.isEmpty();
    }

    @Override
    public ByteBuffer next() {
        if (!hasNext()) {
            throw new NoSuchElementException();
        }
        block.clear(Integer.MAX_VALUE);
        while (!parts.isEmpty() && block.size() < BLOCK_BYTES) {
            if (!parts.getFirst().writeNext(block)) {
                parts.removeFirst();
            }
        }
        return block.view();
    }

    private static @Nullable Change recordOf(StoredMessage message) {
        if (!message.isDurable()) {
            return null;
        }
        return new Change.Indexed(
                message.number(),
                message.position(),
                message.length(),
                message.idHash(),
                message.correlationHash(),
                message.groupKey(),
                message.marks());
    }

    private static @Nullable Change recordOf(long queue, Entry entry) {
        if (!entry.isDurable()) {
            return null;
        }
        return new Change.Enqueued(
                queue,
                entry.key(),
                entry.message(),
                entry.expiresAt(),
                entry.delayEnd(),
                entry.deliveries(),
                entry.failures());
    }

    private void add(Change change) {
        parts.add(out -> {
            change.write(out);
            return false;
        });
    }

    private <R> void add(Supplier<@Nullable R> rows, Function<R, @Nullable Change> recordOf) {
        parts.add(out -> {
            R row = rows.get();
            Change change = row == null ? null : recordOf.apply(row);
            if (change != null) {
                change.write(out);
            }
            return row != null;
        });
    }
}
