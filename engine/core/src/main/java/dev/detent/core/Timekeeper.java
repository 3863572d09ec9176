package dev.detent.core;

import dev.detent.core.delivery.Dispatcher;
import dev.detent.core.index.Deadlines;
import dev.detent.core.index.Entry;
import dev.detent.core.state.Ledger;
import dev.detent.core.state.MessageQueue;
import dev.detent.core.state.State;
import java.util.function.BiConsumer;

/** Does what falls due: it expires messages, ends their delays, and runs timers. */
final class Timekeeper {
    /** Other traffic waits for a step at each of its hops, so one must take a small part of a millisecond. */
    private static final int DUE_PER_STEP = 128;

    private final Ledger ledger;
    private final State state;
    private final Dispatcher dispatcher;

    Timekeeper(Ledger ledger, Dispatcher dispatcher) {
        this.ledger = ledger;
        this.state = ledger.state();
        this.dispatcher = dispatcher;
    }

    void step() {
        if (nextDeadline() > ledger.now()) {
            return;
        }
        takeDue(state.expiries().deadlines(), (queue, entry) -> {
            if (!entry.isHeld() && ledger.hasLapsed(entry)) {
                dispatcher.custody().expire(queue, entry);
            }
        });
        takeDue(state.delays(), (queue, entry) -> {
            if (state.endDelay(queue, entry, ledger.now()) && entry.isAvailable()) {
                dispatcher.becameAvailable(queue, entry, entry.deliveries() == 0);
            }
        });
        for (int left = DUE_PER_STEP; left > 0 && ledger.timers().firstTime() <= ledger.now(); left--) {
            ledger.timers().runFirst();
        }
    }

    long nextDeadline() {
        return Math.min(
                ledger.timers().firstTime(),
                Math.min(
                        state.expiries().deadlines().firstTime(), state.delays().firstTime()));
    }

    private void takeDue(Deadlines deadlines, BiConsumer<MessageQueue, Entry> action) {
        for (int left = DUE_PER_STEP; left > 0 && deadlines.firstTime() <= ledger.now(); left--) {
            long queue = deadlines.firstQueue();
            Entry entry = state.catalog().findEntry(queue, deadlines.firstKey());
            deadlines.removeFirst();
            if (entry != null) {
                action.accept(state.catalog().get(queue), entry);
            }
        }
    }
}
