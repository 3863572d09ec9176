package dev.detent.core.search;

import dev.detent.core.index.Entry;
import dev.detent.core.index.SmallSets;
import dev.detent.core.selector.IndexedField;
import dev.detent.core.state.Memory;
import dev.detent.core.state.MessageQueue;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One queue's indexes, and the searches that no index serves, which must look at every entry. */
final class QueueIndexes {
    /** Each costs time for every message, and a client chooses the names. */
    private static final int MAX_PROPERTY_INDEXES = 16;

    private final Indexes all;
    private final MessageQueue queue;
    private final Map<String, Index> indexes = new LinkedHashMap<>(0);
    private Set<Search> scanners = Set.of();
    private int searches;

    QueueIndexes(Indexes all, MessageQueue queue) {
        this.all = all;
        this.queue = queue;
    }

    /** Starts an index if there is none, or returns null if there is no place for it. */
    @Nullable
    Index indexOn(String identifier) {
        Index index = indexes.get(identifier);
        if (index != null) {
            return index;
        }
        IndexedField field = new IndexedField(identifier);
        if (!all.ledger().memory().admits(Memory.Need.DEFINITION, 0, Index.OWN_BYTES)
                || (!field.isInRow() && !makeRoom())) {
            return null;
        }
        index = new Index(this, field);
        indexes.put(identifier, index);
        all.keep(index);
        return index;
    }

    void arrived() {
        for (Search search : scanners) {
            search.arrived();
        }
        if (!indexes.isEmpty()) {
            indexes.values().forEach(Index::schedule);
        }
    }

    void becameAvailable(Entry entry) {
        for (Search search : scanners) {
            search.revisit(entry);
        }
        if (!indexes.isEmpty()) {
            indexes.values().forEach(index -> index.becameAvailable(entry));
        }
    }

    void opened() {
        searches++;
    }

    void closed(Search search) {
        setScanning(search, false);
        searches--;
        closeIfUnused();
    }

    void setScanning(Search search, boolean scanning) {
        scanners = scanning ? SmallSets.with(scanners, search) : SmallSets.without(scanners, search);
    }

    void drop(Index index) {
        indexes.values().remove(index);
        index.discard();
        closeIfUnused();
    }

    void dropIndexes() {
        List.copyOf(indexes.values()).forEach(this::drop);
    }

    List<String> indexed() {
        return indexes.entrySet().stream()
                .filter(named -> !named.getValue().isAbandoned())
                .map(Map.Entry::getKey)
                .toList();
    }

    MessageQueue queue() {
        return queue;
    }

    Indexes all() {
        return all;
    }

    /** The index that has been unused the longest gives way. */
    private boolean makeRoom() {
        List<Index> ofProperties =
                indexes.values().stream().filter(Index::needsBodies).toList();
        if (ofProperties.size() < MAX_PROPERTY_INDEXES) {
            return true;
        }
        Index idlest = ofProperties.stream()
                .filter(index -> !index.isUsed())
                .min(Comparator.comparingLong(Index::lastUsedAt))
                .orElse(null);
        if (idlest != null) {
            drop(idlest);
        }
        return idlest != null;
    }

    private void closeIfUnused() {
        if (searches == 0 && indexes.isEmpty()) {
            all.remove(this);
        }
    }
}
