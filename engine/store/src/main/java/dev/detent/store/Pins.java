package dev.detent.store;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Holds released segments back until no read needs them. */
public final class Pins {
    private final Map<Long, Integer> reads = new HashMap<>();
    private final Set<Long> released = new HashSet<>();

    /** Returns the segments to unpin later. */
    public synchronized long[] pin(List<Log.Extent> extents) {
        long[] segments = extents.stream()
                .mapToLong(extent -> Log.segmentOf(extent.position()))
                .distinct()
                .toArray();
        for (long segment : segments) {
            reads.merge(segment, 1, Integer::sum);
        }
        return segments;
    }

    /** Returns whether any release is waiting. */
    public synchronized boolean unpin(long[] segments) {
        for (long segment : segments) {
            reads.computeIfPresent(segment, (unused, count) -> count == 1 ? null : count - 1);
        }
        return !released.isEmpty();
    }

    public synchronized void unpinAll() {
        reads.clear();
    }

    public synchronized void release(long segment) {
        released.add(segment);
    }

    /** Hands over the released segments that no read needs. */
    public synchronized List<Long> takeFree() {
        List<Long> free = new ArrayList<>(released);
        free.removeIf(reads::containsKey);
        free.forEach(released::remove);
        return free;
    }
}
