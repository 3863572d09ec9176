package dev.detent.core.statistics;

import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;

/** Statistics under keys that clients choose. When it is full, the row that has been unused the longest gives way. */
public final class UsageTable<K> {
    /** One key's statistics. It stays while anyone has acquired it. */
    public static final class Line<K> {
        private final K key;
        private final long number;
        private final Usage usage = new Usage();
        private int users;

        private Line(K key, long number) {
            this.key = key;
            this.number = number;
        }

        public K key() {
            return key;
        }

        /** No other line has had it. */
        public long number() {
            return number;
        }

        public Usage usage() {
            return usage;
        }

        public int users() {
            return users;
        }
    }

    private final int capacity;
    private final K others;
    private final Map<K, Line<K>> lines = new HashMap<>();
    private final Set<K> unused = new LinkedHashSet<>();
    private long lastNumber;

    /** {@code others} stands for the keys that come while all lines are in use. */
    UsageTable(int capacity, K others) {
        this.capacity = capacity;
        this.others = others;
    }

    public Line<K> acquire(K wanted) {
        K key = lines.containsKey(wanted) || makeRoom() ? wanted : others;
        Line<K> line = lines.computeIfAbsent(key, absent -> new Line<>(key, ++lastNumber));
        unused.remove(key);
        line.users++;
        return line;
    }

    public void release(Line<K> line) {
        if (--line.users == 0) {
            unused.add(line.key);
        }
    }

    /** Not to be changed. */
    public Collection<Line<K>> lines() {
        return lines.values();
    }

    private boolean makeRoom() {
        while (lines.size() >= capacity && !unused.isEmpty()) {
            K oldest = unused.iterator().next();
            unused.remove(oldest);
            lines.remove(oldest);
        }
        return lines.size() < capacity;
    }
}
