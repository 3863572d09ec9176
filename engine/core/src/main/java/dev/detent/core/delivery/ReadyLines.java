package dev.detent.core.delivery;

import it.unimi.dsi.fastutil.longs.Long2ObjectRBTreeMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectSortedMap;
import org.jspecify.annotations.Nullable;

/** The lines of one consumer set that may be able to move, by their first keys, so that groups keep their place in the queue. */
final class ReadyLines {
    private final Long2ObjectSortedMap<GroupLine> byFirstKey = new Long2ObjectRBTreeMap<>();

    /** Call it again whenever the line's keys change. */
    void add(GroupLine line) {
        remove(line);
        if (!line.keys.isEmpty()) {
            line.filedAt = line.keys.firstLong();
            byFirstKey.put(line.filedAt, line);
        }
    }

    void remove(GroupLine line) {
        byFirstKey.remove(line.filedAt, line);
    }

    /** The first line, unless it starts after this key. */
    @Nullable
    GroupLine firstUpTo(long key) {
        return byFirstKey.isEmpty() || byFirstKey.firstLongKey() > key
                ? null
                : byFirstKey.get(byFirstKey.firstLongKey());
    }
}
