package dev.detent.core;

import dev.detent.core.delivery.Dispatcher;
import dev.detent.core.index.Deadlines;
import dev.detent.core.index.Entry;
import dev.detent.core.state.Ledger;
import dev.detent.core.state.MessageQueue;
import dev.detent.core.state.State;
import java.util.function.BiConsumer;

/** Does what falls due: it expires messages, ends their delays, and runs timers. */
final class DueWork {
    /** Other traffic waits while a step runs, so one must take a small part of a millisecond. */
    private static final int DUE_PER_STEP = 128;

    /** How long other upkeep gives way to a burst of expiries. */
    private static final long BURST_MILLIS = 2000;

    private final Ledger ledger;
    private final State state;
    private final Dispatcher dispatcher;

    /** How many deadlines the last step left. */
    private int deadlinesLeft;

    /** Since when expiries have been due that no step has reached, or {@link Long#MAX_VALUE}. */
    private long behindSince = Long.MAX_VALUE;

    DueWork(Ledger ledger, Dispatcher dispatcher) {
        this.ledger = ledger;
        this.state = ledger.state();
        this.dispatcher = dispatcher;
        this.deadlinesLeft = deadlineCount();
    }

    void step() {
        if (nextDeadline() <= ledger.now()) {
            // Senders can add more in a turn than a step's usual share, and must not outrun it.
            doWhatIsDue(DUE_PER_STEP + Math.max(0, deadlineCount() - deadlinesLeft));
        }
        deadlinesLeft = deadlineCount();
        if (state.expiries().deadlines().firstTime() > ledger.now()) {
            behindSince = Long.MAX_VALUE;
        } else {
            behindSince = Math.min(behindSince, ledger.now());
        }
    }

    boolean isInBurstOfExpiries() {
        return behindSince != Long.MAX_VALUE && ledger.now() - behindSince < BURST_MILLIS;
    }

    private int deadlineCount() {
        return state.expiries().deadlines().size() + state.delays().size();
    }

    private void doWhatIsDue(int share) {
        takeDue(state.expiries().deadlines(), share, (queue, entry) -> {
            if (!entry.isHeld() && ledger.hasLapsed(entry)) {
                dispatcher.inFlight().expire(queue, entry);
            }
        });
        takeDue(state.delays(), share, (queue, entry) -> {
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

    private void takeDue(Deadlines deadlines, int share, BiConsumer<MessageQueue, Entry> action) {
        for (int left = share; left > 0 && deadlines.firstTime() <= ledger.now(); left--) {
            long queue = deadlines.firstQueue();
            Entry entry = state.catalog().findEntry(queue, deadlines.firstKey());
            deadlines.removeFirst();
            if (entry != null) {
                action.accept(state.catalog().get(queue), entry);
            }
        }
    }
}
