package dev.detent.core.state;

import dev.detent.core.index.Backlog;
import dev.detent.core.index.Entry;
import dev.detent.core.journal.Change;
import dev.detent.core.journal.Journal;
import dev.detent.core.statistics.Usage;

/** The one path of live change: a record goes to the journal, if a restart must see it, and is applied at once. */
public final class Ledger {
    private final State state;
    private final Journal journal;
    private final Memory memory;
    private final Timers timers = new Timers();
    private long now;
    private long wallTime;

    public Ledger(State state, Journal journal, long memoryBytes) {
        this.memory = new Memory(state.footprint(), memoryBytes);
        this.state = state;
        this.journal = journal;
    }

    public void record(Change change, boolean durable) {
        if (durable) {
            journal.write(change);
        }
        state.apply(change);
    }

    /** Creates a queue, or gives it a new definition. */
    public MessageQueue define(Change.Definition definition) {
        boolean isNew = state.catalog().find(definition.queue()) == null;
        record(definition, definition.isDurable());
        MessageQueue queue = state.catalog().get(definition.queue());
        if (isNew) {
            queue.counters().restart(0, now);
        }
        return queue;
    }

    public void delete(MessageQueue queue) {
        record(new Change.Deleted(queue.id()), queue.isDurable());
    }

    public void clear(MessageQueue queue) {
        record(new Change.Cleared(queue.id()), queue.isDurable());
        tellLeft(queue, true);
    }

    /** The order of commit for the next message. */
    public long nextOrder() {
        return Math.max(state.lastOrder() + 1, Backlog.firstOrderAt(now));
    }

    public void enqueue(MessageQueue queue, Change.Enqueued entry, boolean durable) {
        record(entry, durable);
        queue.counters().put(queue.backlog().depth(), wallTime);
        queue.usage().add(Usage.Event.PUT, 1, now);
        for (QueueWatcher watcher : queue.watchers()) {
            watcher.arrived(entry.key(), entry.availableAt() == 0);
        }
    }

    public void count(MessageQueue queue, Entry entry, int moreDeliveries, int moreFailures) {
        int deliveries = entry.deliveries() + moreDeliveries;
        record(
                new Change.Counted(queue.id(), entry.key(), deliveries, entry.failures() + moreFailures),
                entry.isDurable());
    }

    public void acknowledge(MessageQueue queue, Entry entry) {
        queue.counters().got(Math.max(0, now - entry.waitingSince()), wallTime);
        record(new Change.Acknowledged(queue.id(), entry.key()), entry.isDurable());
        tellLeft(queue, true);
    }

    public void removeDeadLetter(MessageQueue queue, Entry entry) {
        record(new Change.DeadLettered(queue.id(), entry.key()), entry.isDurable());
        tellLeft(queue, true);
    }

    public void removeTransferred(MessageQueue queue, Entry entry) {
        record(new Change.Transferred(queue.id(), entry.key()), entry.isDurable());
        tellLeft(queue, true);
    }

    public void purge(MessageQueue queue, Entry entry) {
        record(new Change.Purged(queue.id(), entry.key()), entry.isDurable());
        tellLeft(queue, true);
    }

    public void expire(MessageQueue queue, Entry entry) {
        record(new Change.Expired(queue.id(), entry.key()), entry.isDurable());
        tellLeft(queue, false);
    }

    /** Whether the entry may no longer be delivered: it has expired, unless some doubted downtime is taken back. */
    public boolean hasLapsed(Entry entry) {
        return entry.expiresAt() != Entry.NEVER && state.expiries().endOf(entry) <= now;
    }

    /** The milliseconds since the entry with this key was committed. */
    public long ageOf(long key) {
        return Math.max(0, now - Backlog.timeOf(key));
    }

    /** Engine time, in milliseconds. It only moves forward. */
    public long now() {
        return now;
    }

    /** What the host's clock reads. It is for people: nothing may be decided by it. */
    public long wallTime() {
        return wallTime;
    }

    public void advanceTo(long engineTime, long wallTime) {
        this.now = Math.max(now, engineTime);
        this.wallTime = wallTime;
    }

    public State state() {
        return state;
    }

    public Journal journal() {
        return journal;
    }

    public Memory memory() {
        return memory;
    }

    public Timers timers() {
        return timers;
    }

    private static void tellLeft(MessageQueue queue, boolean taken) {
        for (QueueWatcher watcher : queue.watchers()) {
            watcher.left(taken);
        }
    }
}
