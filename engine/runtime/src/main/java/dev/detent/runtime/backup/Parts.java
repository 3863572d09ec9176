package dev.detent.runtime.backup;

import dev.detent.core.journal.Change;
import dev.detent.core.journal.Journal;
import dev.detent.core.state.Snapshot;
import dev.detent.core.state.State;
import dev.detent.store.Log;
import dev.detent.wire.Encoder;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The durable state at one moment, cut into parts that each become one batch: the records of a checkpoint, with each
 * live body before the record that indexes it. Nothing here depends on where the log lives.
 */
public final class Parts {
    /** With its records a part mostly stays under 512 KiB, from where the G1 collector treats arrays as special. */
    private static final int BODY_BYTES = 384 << 10;

    /** A running engine makes a part in one go, so this bounds the delay to its other work. */
    private static final int RECORDS = 2048;

    private final Snapshot snapshot;
    private final Deque<Change> decoded = new ArrayDeque<>();

    public Parts(State state) {
        snapshot = new Snapshot(state);
    }

    /** Returns null after the last. */
    public @Nullable Part next() {
        List<Change> changes = new ArrayList<>();
        List<Log.Extent> extents = new ArrayList<>();
        long bytes = 0;
        while (changes.size() < RECORDS && bytes < BODY_BYTES) {
            if (decoded.isEmpty()) {
                // A part ends with its block, which also bounds one whose records are large.
                if (!changes.isEmpty() || !snapshot.hasNext()) {
                    break;
                }
                Journal.replay(snapshot.next(), decoded::add);
                decoded.removeIf(Change.Owned.class::isInstance); // A restored store has another identity.
            } else {
                Change change = decoded.remove();
                changes.add(change);
                if (change instanceof Change.Indexed indexed) {
                    extents.add(new Log.Extent(indexed.position(), Journal.storedLength(indexed.length())));
                    bytes += indexed.length();
                }
            }
        }
        return changes.isEmpty() ? null : new Part(changes, extents);
    }

    static Change.Indexed placed(Change.Indexed indexed, long position) {
        return new Change.Indexed(
                indexed.message(),
                position,
                indexed.length(),
                indexed.idHash(),
                indexed.correlationHash(),
                indexed.groupKey(),
                indexed.marks());
    }

    /** Records, and where their bodies must be read. */
    public record Part(List<Change> changes, List<Log.Extent> extents) {
        /**
         * Makes a batch for a backup, in which positions count from the batch's start.
         *
         * @throws DamagedBodyException if one of the bodies is
         */
        public byte[] encode(List<byte[]> stored) {
            return encode(stored, 0, moved -> {}).toBytes();
        }

        /** Makes a batch for a position, and tells where each body has gone. */
        Encoder encode(List<byte[]> stored, long position, Consumer<Change.Moved> moves) {
            int bodyBytes = stored.stream().mapToInt(body -> body.length).sum();
            Encoder out = new Encoder(bodyBytes + 48 * changes.size());
            Iterator<byte[]> bodies = stored.iterator();
            for (Change change : changes) {
                if (change instanceof Change.Indexed indexed) {
                    long at = position + Journal.copyBody(bodies.next(), indexed.position(), out);
                    placed(indexed, at).write(out);
                    moves.accept(new Change.Moved(indexed.message(), at));
                } else {
                    change.write(out);
                }
            }
            return out;
        }
    }
}
