package dev.detent.core.search;

import dev.detent.core.index.Backlog;
import dev.detent.core.index.KeyTable;
import dev.detent.core.search.Plan.Probe;
import it.unimi.dsi.fastutil.ints.Int2ObjectArrayMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Set;

/** The probes that a search follows, merged into one run of keys. A few are each asked; many are kept in a heap. */
final class Probes {
    private static final int FEW = 8;

    private final List<Probe> all;
    private final List<Index> indexes = new ArrayList<>(1);
    private final Int2ObjectMap<Merge> byPriority = new Int2ObjectArrayMap<>();

    Probes(List<Probe> all) {
        this.all = all;
        for (Probe probe : all) {
            if (!indexes.contains(probe.index())) {
                indexes.add(probe.index());
            }
        }
    }

    List<Probe> all() {
        return all;
    }

    List<Index> indexes() {
        return indexes;
    }

    /** What finding one key costs, in look-ups. */
    int weight() {
        return Math.min(FEW, all.size());
    }

    /** The key of the first entry that one of the indexes does not have yet, or {@link KeyTable#NONE}. */
    long frontier() {
        long first = KeyTable.NONE;
        for (Index index : indexes) {
            first = Math.min(first, index.frontier());
        }
        return first;
    }

    /** The first key from this one on, in its lane, that any probe finds, or {@link KeyTable#NONE}. */
    long ceilingInLane(long from) {
        if (all.size() > FEW) {
            Merge merge = byPriority.get(Backlog.priorityOf(from));
            if (merge == null || from < merge.askedFrom) {
                merge = new Merge(from);
                byPriority.put(Backlog.priorityOf(from), merge);
            }
            return merge.ceiling(from);
        }
        long first = KeyTable.NONE;
        for (Probe probe : all) {
            first = Math.min(first, probe.ceilingInLane(from));
        }
        return first;
    }

    /** Says that an index has gained a key under the hash of one of these probes. */
    void added(Index index, int hash, long key) {
        Merge merge = byPriority.get(Backlog.priorityOf(key));
        if (merge != null) {
            merge.offer(new Probe(index, hash), key);
        }
    }

    /** The probe finds nothing between the last key asked for and this one. */
    private record Head(long key, Probe probe) {}

    /** One lane's probes that have keys ahead, by the first of those. It only moves forward. */
    private final class Merge {
        private final PriorityQueue<Head> heads = new PriorityQueue<>(Comparator.comparingLong(Head::key));
        private final Set<Probe> inHeap = new HashSet<>();
        private long askedFrom;

        Merge(long from) {
            all.forEach(probe -> offer(probe, probe.ceilingInLane(from)));
        }

        /** Keys rise within a lane, so a probe that is in the heap already stands before this one. */
        void offer(Probe probe, long key) {
            if (key != KeyTable.NONE && inHeap.add(probe)) {
                heads.add(new Head(key, probe));
            }
        }

        long ceiling(long from) {
            askedFrom = from;
            for (Head first; (first = heads.peek()) != null; ) {
                long key = first.probe.ceilingInLane(Math.max(from, first.key));
                if (key == first.key) {
                    return key;
                }
                heads.remove();
                inHeap.remove(first.probe);
                offer(first.probe, key);
            }
            return KeyTable.NONE;
        }
    }
}
