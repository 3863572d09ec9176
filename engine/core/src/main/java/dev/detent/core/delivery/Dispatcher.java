package dev.detent.core.delivery;

import dev.detent.core.index.Entry;
import dev.detent.core.search.Finders;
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
    private final Finders finders;
    private final Custody custody;
    private final Long2ObjectOpenHashMap<Outlet> outlets = new Long2ObjectOpenHashMap<>();
    private final Queue<Interest> runnable = new ArrayDeque<>();
    /** Null unless redeliveries are being deferred. */
    private @Nullable List<Interest> deferred;

    public Dispatcher(Ledger ledger, Finders finders, Undertaker undertaker) {
        this.ledger = ledger;
        this.finders = finders;
        this.custody = new Custody(ledger, this, undertaker);
    }

    public Consumer attach(MessageQueue queue, @Nullable Selector selector, Recipient recipient, Meter meter) {
        Outlet outlet = outletOf(queue);
        Interest interest = outlet.interests()
                .computeIfAbsent(Interest.keyOf(selector), key -> new Interest(ledger, this, outlet, selector));
        interest.join();
        return new Consumer(ledger, custody, interest, recipient, meter);
    }

    public Custody custody() {
        return custody;
    }

    public int consumersOf(MessageQueue queue) {
        Outlet outlet = outlets.get(queue.id());
        return outlet == null ? 0 : outlet.consumers;
    }

    /** Null unless the entry is in a group that some consumer has come to. */
    public @Nullable GroupStatus groupOf(MessageQueue queue, Entry entry) {
        Outlet outlet = outlets.get(queue.id());
        return outlet == null || !Custody.isInGroup(queue, entry)
                ? null
                : outlet.groups().statusOf(entry);
    }

    public Stream<GroupStatus> groupsStalledSince(MessageQueue queue, long time) {
        Outlet outlet = outlets.get(queue.id());
        return outlet == null ? Stream.empty() : outlet.groups().stalledSince(time);
    }

    /** Whether anything about the queue's delivery is under way. */
    public boolean isServing(MessageQueue queue) {
        return outlets.containsKey(queue.id()) || queue.backlog().held() > 0;
    }

    public void arrivedAt(MessageQueue queue) {
        finders.arrivedAt(queue);
    }

    /** Offers an entry that was held or delayed. */
    public void becameAvailable(MessageQueue queue, Entry entry, boolean firstTime) {
        for (QueueWatcher watcher : queue.watchers()) {
            watcher.becameAvailable(entry.key(), firstTime);
        }
        finders.becameAvailable(queue, entry);
    }

    public void forget(MessageQueue queue) {
        dropOutletOf(queue);
        finders.forget(queue);
        custody.forget(queue);
    }

    void dropOutletOf(MessageQueue queue) {
        outlets.remove(queue.id());
    }

    /** Makes each queue wait at a message that was delivered before, so that its old consumer can reclaim it. */
    public void deferRedeliveries() {
        deferred = new ArrayList<>();
    }

    public void allowRedeliveries() {
        List<Interest> waiting = deferred;
        deferred = null;
        if (waiting != null) {
            waiting.forEach(Interest::proceed);
        }
    }

    /** Gives waiting interests a run each, in turn, until they have used up the step's share of work. */
    public void step() {
        finders.step();
        int work = 0;
        for (int left = runnable.size(); left > 0 && work < WORK_PER_STEP; left--) {
            work += runnable.remove().runScheduled();
        }
    }

    public boolean hasWork() {
        return !runnable.isEmpty() || finders.hasWork();
    }

    /** If so, the interest is told when to proceed. */
    boolean defersRedelivery(Interest interest) {
        return deferred != null && deferred.add(interest);
    }

    void enlist(Interest interest) {
        runnable.add(interest);
    }

    Outlet outletOf(MessageQueue queue) {
        Outlet outlet = outlets.get(queue.id());
        if (outlet == null) {
            outlet = new Outlet(ledger, this, queue);
            outlets.put(queue.id(), outlet);
        }
        return outlet;
    }

    public Finders finders() {
        return finders;
    }
}
