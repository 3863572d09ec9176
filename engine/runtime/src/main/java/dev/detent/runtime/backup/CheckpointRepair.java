package dev.detent.runtime.backup;

import dev.detent.core.journal.Change;
import dev.detent.core.journal.Journal;
import dev.detent.core.state.Snapshot;
import dev.detent.store.file.Image;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Comparator;

/** Replays a damaged checkpoint, and fills its gaps from the state that the segments before it give. */
final class CheckpointRepair implements Image.Reader {
    /** A record's place in the order in which {@link Snapshot} writes them. */
    private record Rank(int section, long first, long second) {
        static final Rank BOOKKEEPING = new Rank(0, 0, 0);
        static final Rank END = new Rank(4, 0, 0);
        static final Comparator<Rank> ORDER = Comparator.comparingInt(Rank::section)
                .thenComparingLong(Rank::first)
                .thenComparingLong(Rank::second);

        static Rank of(Change change) {
            if (change instanceof Change.Indexed indexed) {
                return ofMessage(indexed.message());
            } else if (change instanceof Change.Chained chained) {
                return new Rank(2, chained.message(), 0);
            } else if (change instanceof Change.Definition definition) {
                return new Rank(3, definition.queue(), -1);
            } else if (change instanceof Change.Trimmed trimmed) {
                return new Rank(3, trimmed.queue(), 0);
            }
            return change instanceof Change.Enqueued entry ? new Rank(3, entry.queue(), entry.key()) : BOOKKEEPING;
        }

        static Rank ofMessage(long message) {
            return new Rank(1, message, 0);
        }

        boolean isBetween(Rank last, Rank next) {
            return section == 0 ? last.section == 0 : ORDER.compare(last, this) < 0 && ORDER.compare(this, next) < 0;
        }
    }

    private final Replay history;
    private final Replay target;
    private Rank last = Rank.BOOKKEEPING;
    private boolean inGap;

    private CheckpointRepair(Replay history, Replay target) {
        this.history = history;
        this.target = target;
    }

    static void replay(Image image, Image.Findings findings, Replay target) throws IOException {
        Replay history = new Replay(image, findings);
        image.readHistory(history);
        if (!history.gaps.isEmpty()) {
            target.gaps.addInSnapshot(target.state);
        }
        CheckpointRepair repair = new CheckpointRepair(history, target);
        image.readCheckpoint(repair);
        repair.fillUpTo(Rank.END);
        if (!history.gaps.isEmpty()) {
            target.gaps.addInSnapshot(target.state); // Now it concerns each message so far.
        }
    }

    @Override
    public void batch(long position, ByteBuffer block) {
        boolean whole = target.decode(
                block,
                change -> {
                    Rank rank = Rank.of(change);
                    fillUpTo(rank);
                    target.apply(change);
                    last = rank;
                },
                (offset, length) -> {});
        inGap |= !whole;
    }

    @Override
    public void gap() {
        inGap = true;
    }

    private void fillUpTo(Rank next) {
        if (!inGap) {
            return;
        }
        inGap = false;
        new Snapshot(history.state)
                .forEachRemaining(block -> Journal.replay(block, change -> {
                    boolean consumed = change instanceof Change.Enqueued entry && !target.knows(entry.message());
                    if (Rank.of(change).isBetween(last, next) && !consumed) {
                        target.apply(change);
                    }
                }));
        history.strays.forEach((message, body) -> {
            if (Rank.ofMessage(message).isBetween(last, next)) {
                target.strays.put(message, body);
            }
        });
    }
}
