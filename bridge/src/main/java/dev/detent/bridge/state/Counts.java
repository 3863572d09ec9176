package dev.detent.bridge.state;

import java.util.EnumMap;
import java.util.Map;

/** Counts, of one batch or of a route's whole life. */
public final class Counts {
    private final Map<Count, Long> counts = new EnumMap<>(Count.class);

    public void add(Count count) {
        add(count, 1);
    }

    void add(Count count, long more) {
        counts.merge(count, more, Long::sum);
    }

    public long get(Count count) {
        return counts.getOrDefault(count, 0L);
    }
}
