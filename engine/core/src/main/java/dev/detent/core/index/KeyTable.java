package dev.detent.core.index;

import it.unimi.dsi.fastutil.ints.Int2LongOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The keys of a backlog's entries by a hash, in the order of delivery. Nobody says when an entry goes, since its hash
 * may be on disk by then: stale keys are dropped as they are met, and swept out when they abound.
 */
public final class KeyTable {
    public static final long NONE = Long.MAX_VALUE;

    /** No single growth or sweep then takes long, however deep the queue. */
    private static final int SHARDS = 256;

    private static final int LANE_BITS = 4;
    private static final int BYTES_PER_KEY = 32;
    static final int SHARD_BYTES = 320;
    private static final int STALE_SLACK = 1024;

    private final Backlog backlog;
    private final Footprint footprint;
    private final @Nullable Shard[] shards = new Shard[SHARDS];
    private long keys;
    private int shardCount;
    private int sweepAt;

    public KeyTable(Backlog backlog) {
        this.backlog = backlog;
        this.footprint = backlog.footprint();
    }

    /** Within a lane, keys must come in rising order. */
    public void add(int hash, long key) {
        Shard shard = shardOf(hash);
        if (shard == null) {
            shard = new Shard();
            countShards(+1);
            shards[hash & (SHARDS - 1)] = shard;
        }
        shard.add(slotOf(hash, Backlog.laneOf(key)), key);
        count(+1);
        if (keys > 2L * backlog.size() + STALE_SLACK) {
            sweepNextShard();
        }
    }

    /** The first entry's key with this hash that is at least {@code from} and in its lane, or {@link #NONE}. */
    public long ceilingInLane(int hash, long from) {
        Shard shard = shardOf(hash);
        return shard == null ? NONE : shard.ceiling(slotOf(hash, Backlog.laneOf(from)), from);
    }

    /** Roughly how many entries have this hash. */
    public int estimate(int hash) {
        Shard shard = shardOf(hash);
        int count = 0;
        for (int lane = backlog.nextLane(0); shard != null && lane < Backlog.LANES; lane = backlog.nextLane(lane + 1)) {
            Run run = shard.runs.get(slotOf(hash, lane));
            count += run != null ? run.keys.size() - run.head : shard.singles.containsKey(slotOf(hash, lane)) ? 1 : 0;
        }
        return count;
    }

    /** Gives back what a queue that has drained no longer needs, a part at a time. Returns whether more is left. */
    public boolean shrink() {
        if (keys > 2L * backlog.size() + STALE_SLACK) {
            sweepNextShard();
            return true;
        }
        return false;
    }

    public void clear() {
        Arrays.fill(shards, null);
        countShards(-shardCount);
        count(-keys);
    }

    public long bytes() {
        return keys * BYTES_PER_KEY + (long) shardCount * SHARD_BYTES;
    }

    private void sweepNextShard() {
        sweepAt = (sweepAt + 1) % SHARDS;
        Shard shard = shards[sweepAt];
        if (shard != null) {
            shard.sweep();
        }
    }

    private @Nullable Shard shardOf(int hash) {
        return shards[hash & (SHARDS - 1)];
    }

    /** The bits that chose the shard make room for the lane. */
    private static int slotOf(int hash, int lane) {
        return (hash >>> LANE_BITS << LANE_BITS) | lane;
    }

    private boolean isStale(long key) {
        return backlog.find(key) == null;
    }

    private void count(long change) {
        keys += change;
        footprint.add(change * BYTES_PER_KEY);
    }

    private void countShards(int change) {
        shardCount += change;
        footprint.add((long) change * SHARD_BYTES);
    }

    private final class Shard {
        /** Most hashes have one entry, and should not pay for a list. */
        final Int2LongOpenHashMap singles = new Int2LongOpenHashMap(2);

        final Int2ObjectOpenHashMap<Run> runs = new Int2ObjectOpenHashMap<>(0);

        Shard() {
            singles.defaultReturnValue(NONE);
        }

        void add(int slot, long key) {
            Run run = runs.get(slot);
            if (run != null) {
                run.keys.add(key);
                return;
            }
            long other = singles.put(slot, key);
            if (other != NONE && isStale(other)) {
                count(-1);
            } else if (other != NONE) {
                singles.remove(slot);
                runs.put(slot, new Run(other, key));
            }
        }

        long ceiling(int slot, long from) {
            Run run = runs.get(slot);
            if (run != null) {
                long found = run.ceiling(from);
                if (run.isEmpty()) {
                    runs.remove(slot); // It no longer counts, so no sweep would come for it.
                }
                return found;
            }
            long key = singles.get(slot);
            if (key != NONE && isStale(key)) {
                singles.remove(slot);
                count(-1);
                return NONE;
            }
            return key >= from ? key : NONE;
        }

        void sweep() {
            int before = singles.size();
            singles.values().removeIf(KeyTable.this::isStale);
            count(singles.size() - before);
            runs.values().removeIf(run -> !run.compact());
            singles.trim();
            runs.trim();
        }
    }

    private final class Run {
        final LongArrayList keys = new LongArrayList(4);

        /** The keys before this are stale, and no longer counted. */
        int head;

        /** The stale keys that searches have stepped over. Once that has cost as much as compacting, it is done. */
        int wasted;

        Run(long first, long second) {
            keys.add(first);
            keys.add(second);
        }

        long ceiling(long from) {
            for (; head < keys.size() && isStale(keys.getLong(head)); head++) {
                count(-1);
            }
            if (head + wasted > keys.size() / 2 + Long.SIZE) {
                compact();
            }
            int found = Arrays.binarySearch(keys.elements(), head, keys.size(), from);
            int at = found >= 0 ? found : -found - 1;
            for (; at < keys.size() && isStale(keys.getLong(at)); at++) {
                wasted++;
            }
            return at < keys.size() ? keys.getLong(at) : NONE;
        }

        boolean isEmpty() {
            return head == keys.size();
        }

        /** Returns whether any key is left. */
        boolean compact() {
            keys.removeElements(0, head);
            int before = keys.size();
            keys.removeIf(KeyTable.this::isStale);
            count(keys.size() - before);
            keys.trim(2 * keys.size());
            head = 0;
            wasted = 0;
            return !keys.isEmpty();
        }
    }
}
