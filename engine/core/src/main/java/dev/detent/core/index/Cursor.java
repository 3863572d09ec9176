package dev.detent.core.index;

import java.util.Arrays;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/** How far a reader has come in each lane of a backlog, so that it never looks again at what it has passed. */
public final class Cursor {
    private final Backlog backlog;
    private final long[] nextKeys = new long[Backlog.LANES];

    public Cursor(Backlog backlog) {
        this.backlog = backlog;
        Arrays.setAll(nextKeys, Backlog::firstKeyOf);
    }

    /** The first entry, in the order of delivery, that has not been passed. */
    public @Nullable Entry peek() {
        for (int lane = backlog.nextLane(0); lane < Backlog.LANES; lane = backlog.nextLane(lane + 1)) {
            Entry entry = backlog.lane(lane).ceiling(nextKeys[lane]);
            if (entry != null) {
                return entry;
            }
        }
        return null;
    }

    /** The same, of the keys that a search finds: it gives the first in a lane from a key on, or {@link KeyTable#NONE}. */
    public @Nullable Entry peek(LongUnaryOperator ceilingInLane) {
        for (int lane = backlog.nextLane(0); lane < Backlog.LANES; lane = backlog.nextLane(lane + 1)) {
            long key = ceilingInLane.applyAsLong(nextKeys[lane]);
            if (key != KeyTable.NONE) {
                return backlog.get(key);
            }
        }
        return null;
    }

    public void pass(long key) {
        nextKeys[Backlog.laneOf(key)] = key + 1;
    }

    /** Steps forward, if need be, past a key. */
    public void skipThrough(long key) {
        if (!hasPassed(key)) {
            pass(key);
        }
    }

    /** Steps back, if need be, to an entry that has become available again. */
    public void revisit(long key) {
        int lane = Backlog.laneOf(key);
        nextKeys[lane] = Math.min(nextKeys[lane], key);
    }

    public boolean hasPassed(long key) {
        return key < nextKeys[Backlog.laneOf(key)];
    }
}
