package dev.detent.core.search;

import dev.detent.core.body.BodyLoader;
import dev.detent.core.index.Entry;
import dev.detent.core.selector.Selector;
import dev.detent.core.state.Ledger;
import dev.detent.core.state.MessageQueue;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Keeps a {@link QueueIndexes} for each queue that has searches or indexes, and gives indexes their share of each turn. */
public final class Indexes {
    static final int ENTRIES_PER_STEP = 1024;

    private final Ledger ledger;
    private final BodyLoader loader;

    private final Long2ObjectOpenHashMap<QueueIndexes> byQueue = new Long2ObjectOpenHashMap<>();
    private final Queue<Index> behind = new ArrayDeque<>();
    /** Those that have not been abandoned. */
    private final Set<Index> kept = new LinkedHashSet<>();

    public Indexes(Ledger ledger, BodyLoader loader) {
        this.ledger = ledger;
        this.loader = loader;
    }

    /** The search must be closed. */
    public Search open(MessageQueue queue, @Nullable Selector selector, Search.Waiter waiter) {
        return new Search(byQueue.computeIfAbsent(queue.id(), id -> new QueueIndexes(this, queue)), selector, waiter);
    }

    public void arrivedAt(MessageQueue queue) {
        QueueIndexes ofQueue = byQueue.get(queue.id());
        if (ofQueue != null) {
            ofQueue.arrived();
        }
    }

    public void becameAvailable(MessageQueue queue, Entry entry) {
        QueueIndexes ofQueue = byQueue.get(queue.id());
        if (ofQueue != null) {
            ofQueue.becameAvailable(entry);
        }
    }

    /** For a queue that is deleted. */
    public void forget(MessageQueue queue) {
        QueueIndexes ofQueue = byQueue.remove(queue.id());
        if (ofQueue != null) {
            ofQueue.dropIndexes();
        }
    }

    /** The identifiers by which the queue is indexed now. */
    public Collection<String> indexesOf(MessageQueue queue) {
        QueueIndexes ofQueue = byQueue.get(queue.id());
        return ofQueue == null ? List.of() : ofQueue.indexed();
    }

    /** Gives up the indexes that have more than their share of memory, the largest first. Messages come before them. */
    public void makeRoom() {
        List<Index> largestFirst = kept.stream()
                .filter(Index::isTooLarge)
                .sorted(Comparator.comparingLong(index -> -index.table().bytes()))
                .toList();
        for (Index index : largestFirst) {
            if (index.isTooLarge()) {
                index.abandon();
            }
        }
    }

    public void step() {
        int left = ENTRIES_PER_STEP;
        for (int waiting = behind.size(); waiting > 0 && left > 0; waiting--) {
            left -= behind.remove().catchUp(left);
        }
    }

    public boolean hasWork() {
        return !behind.isEmpty();
    }

    void keep(Index index) {
        kept.add(index);
    }

    void abandoned(Index index) {
        kept.remove(index);
    }

    void enlist(Index index) {
        behind.add(index);
    }

    void remove(QueueIndexes ofQueue) {
        byQueue.remove(ofQueue.queue().id(), ofQueue);
    }

    Ledger ledger() {
        return ledger;
    }

    BodyLoader loader() {
        return loader;
    }
}
