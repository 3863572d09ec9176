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
    private final long memoryLimit;
    private final Long2ObjectOpenHashMap<QueueIndexes> byQueue = new Long2ObjectOpenHashMap<>();
    private final Queue<Index> behind = new ArrayDeque<>();
    /** Those that have not been abandoned. */
    private final Set<Index> kept = new LinkedHashSet<>();

    /** No index grows while all of the engine's take {@code memoryLimit} bytes. */
    public Indexes(Ledger ledger, BodyLoader loader, long memoryLimit) {
        this.ledger = ledger;
        this.loader = loader;
        this.memoryLimit = memoryLimit;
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

    /** Gives up indexes, the largest first, until a message has room. Returns whether it has. */
    public boolean makeRoomForMessage() {
        if (isMemoryFull()) {
            List<Index> largestFirst = kept.stream()
                    .sorted(Comparator.comparingLong(index -> -index.table().bytes()))
                    .toList();
            for (int i = 0; i < largestFirst.size() && isMemoryFull(); i++) {
                largestFirst.get(i).abandon();
            }
        }
        return !isMemoryFull();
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

    boolean isMemoryFull() {
        return ledger.state().indexBytes() >= memoryLimit;
    }

    Ledger ledger() {
        return ledger;
    }

    BodyLoader loader() {
        return loader;
    }
}
