package dev.detent.core.state;

import dev.detent.core.index.Entry;
import dev.detent.core.journal.Change;
import dev.detent.core.journal.Journal;

/** The one path of live change: a record goes to the journal, if a restart must see it, and is applied at once. */
public final class Ledger {
    private final State state;
    private final Journal journal;
    private final Timers timers = new Timers();
    private long now;

    public Ledger(State state, Journal journal) {
        this.state = state;
        this.journal = journal;
    }

    public void record(Change change, boolean durable) {
        if (durable) {
            journal.write(change);
        }
        state.apply(change);
    }

    public MessageQueue define(Change.Definition definition) {
        record(definition, definition.isDurable());
        return state.catalog().get(definition.queue());
    }

    public void delete(MessageQueue queue) {
        record(new Change.Deleted(queue.id()), queue.isDurable());
    }

    public void count(MessageQueue queue, Entry entry, int moreDeliveries, int moreFailures) {
        int deliveries = entry.deliveries() + moreDeliveries;
        record(
                new Change.Counted(queue.id(), entry.key(), deliveries, entry.failures() + moreFailures),
                entry.isDurable());
    }

    public void removeDeadLetter(MessageQueue queue, Entry entry) {
        record(new Change.DeadLettered(queue.id(), entry.key()), entry.isDurable());
    }

    public void acknowledge(MessageQueue queue, Entry entry) {
        record(new Change.Acknowledged(queue.id(), entry.key()), entry.isDurable());
    }

    public void expire(MessageQueue queue, Entry entry) {
        record(new Change.Expired(queue.id(), entry.key()), entry.isDurable());
    }

    /** Engine time, in milliseconds. It only moves forward. */
    public long now() {
        return now;
    }

    public void advanceTo(long engineTime) {
        now = Math.max(now, engineTime);
    }

    public State state() {
        return state;
    }

    public Journal journal() {
        return journal;
    }

    public Timers timers() {
        return timers;
    }
}
