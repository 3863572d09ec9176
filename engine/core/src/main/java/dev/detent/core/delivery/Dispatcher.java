package dev.detent.core.delivery;

import dev.detent.core.index.Entry;
import dev.detent.core.search.Indexes;
import dev.detent.core.selector.Selector;
import dev.detent.core.state.Ledger;
import dev.detent.core.state.MessageQueue;
import dev.detent.core.state.QueueWatcher;
import dev.detent.core.statistics.Meter;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Knows who consumes from each queue, and runs those for whom something has changed. */
public final class Dispatcher {
    private static final int WORK_PER_STEP = 8192;

    private final Ledger ledger;
    private final Indexes indexes;
    private final InFlight inFlight;
    private final Long2ObjectOpenHashMap<QueueConsumers> byQueue = new Long2ObjectOpenHashMap<>();
    private final Queue<ConsumerSet> runnable = new ArrayDeque<>();
    /** Null unless redeliveries are being deferred. */
    private @Nullable List<ConsumerSet> deferred;

    public Dispatcher(Ledger ledger, Indexes indexes, DeadLetterHandler deadLetters) {
        this.ledger = ledger;
        this.indexes = indexes;
        this.inFlight = new InFlight(ledger, this, deadLetters);
    }

    public Consumer attach(MessageQueue queue, @Nullable Selector selector, Recipient recipient, Meter meter) {
        QueueConsumers consumers = consumersAt(queue);
        ConsumerSet consumerSet = consumers
                .consumerSets()
                .computeIfAbsent(
                        ConsumerSet.keyOf(selector), key -> new ConsumerSet(ledger, this, consumers, selector));
        consumerSet.join();
        return new Consumer(ledger, inFlight, consumerSet, recipient, meter);
    }

    public InFlight inFlight() {
        return inFlight;
    }

    public int consumersOf(MessageQueue queue) {
        QueueConsumers consumers = byQueue.get(queue.id());
        return consumers == null ? 0 : consumers.count;
    }

    /** Null unless the entry is in a group that some consumer has come to. */
    public @Nullable GroupStatus groupOf(MessageQueue queue, Entry entry) {
        QueueConsumers consumers = byQueue.get(queue.id());
        return consumers == null || !InFlight.isInGroup(queue, entry)
                ? null
                : consumers.groups().statusOf(entry);
    }

    public Stream<GroupStatus> groupsStalledSince(MessageQueue queue, long time) {
        QueueConsumers consumers = byQueue.get(queue.id());
        return consumers == null ? Stream.empty() : consumers.groups().stalledSince(time);
    }

    /** Whether anything about the queue's delivery is under way. */
    public boolean isServing(MessageQueue queue) {
        return byQueue.containsKey(queue.id()) || queue.backlog().held() > 0;
    }

    public void arrivedAt(MessageQueue queue) {
        indexes.arrivedAt(queue);
    }

    /** Offers an entry that was held or delayed. */
    public void becameAvailable(MessageQueue queue, Entry entry, boolean firstTime) {
        for (QueueWatcher watcher : queue.watchers()) {
            watcher.becameAvailable(entry.key(), firstTime);
        }
        indexes.becameAvailable(queue, entry);
    }

    public void forget(MessageQueue queue) {
        QueueConsumers consumers = byQueue.remove(queue.id());
        if (consumers != null) {
            consumers.groups().forgetAll();
        }
        indexes.forget(queue);
        inFlight.forget(queue);
    }

    void dropConsumersAt(MessageQueue queue) {
        byQueue.remove(queue.id());
    }

    /** Makes each queue wait at a message that was delivered before, so that its old consumer can reclaim it. */
    public void deferRedeliveries() {
        deferred = new ArrayList<>();
    }

    public void allowRedeliveries() {
        List<ConsumerSet> waiting = deferred;
        deferred = null;
        if (waiting != null) {
            waiting.forEach(ConsumerSet::proceed);
        }
    }

    /** Gives waiting consumer sets a run each, in turn, until they have used up the step's share of work. */
    public void step() {
        indexes.step();
        int work = 0;
        for (int left = runnable.size(); left > 0 && work < WORK_PER_STEP; left--) {
            work += runnable.remove().runScheduled();
        }
    }

    public boolean hasWork() {
        return !runnable.isEmpty() || indexes.hasWork();
    }

    /** If so, the consumer set is told when to proceed. */
    boolean defersRedelivery(ConsumerSet consumerSet) {
        return deferred != null && deferred.add(consumerSet);
    }

    void enlist(ConsumerSet consumerSet) {
        runnable.add(consumerSet);
    }

    QueueConsumers consumersAt(MessageQueue queue) {
        QueueConsumers consumers = byQueue.get(queue.id());
        if (consumers == null) {
            consumers = new QueueConsumers(ledger, this, queue);
            byQueue.put(queue.id(), consumers);
        }
        return consumers;
    }

    public Indexes indexes() {
        return indexes;
    }
}
