package dev.detent.core;

import dev.detent.core.delivery.Dispatcher;
import dev.detent.core.journal.Change;
import dev.detent.core.state.ClockHistory;
import dev.detent.core.state.Expiries;
import dev.detent.core.state.Ledger;
import dev.detent.core.state.Timers;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Tells steps of the wall clock from time that has passed. Across a reboot nothing can, so such downtime is doubted for
 * a day: it keeps messages from consumers, but destroys none, and a step back in that day cancels as much of it.
 */
public final class Downtime {
    /** Less is the drift between two clocks, or the coarseness of a system's uptime. */
    private static final long LEAST_STEP_MILLIS = 250;

    private static final long DOUBT_MILLIS = 24 * 60 * 60 * 1000L;
    private static final int MAX_DOUBTS = 64;

    private final Ledger ledger;
    private final Dispatcher dispatcher;
    private final ClockHistory history;
    private final Expiries expiries;
    private Timers.@Nullable Timer timer;
    private long steps;

    Downtime(Ledger ledger, Dispatcher dispatcher) {
        this.ledger = ledger;
        this.dispatcher = dispatcher;
        this.history = ledger.state().clocks();
        this.expiries = ledger.state().expiries();
        awaitOldest();
    }

    /**
     * Records a reading of the clocks, and returns by how much the wall clock was stepped before it, or 0.
     *
     * @param blind whether the engine has been down since the last, for a time that it has no other way to know
     */
    public long record(Change.Clock reading, boolean blind) {
        long drift = history.driftOf(reading.engineTime(), reading.wallTime());
        ledger.record(reading, true);
        if (blind && drift > 0) {
            addDoubt(drift);
            return 0;
        }
        if (Math.abs(drift) < LEAST_STEP_MILLIS) {
            return 0;
        }
        steps++;
        if (drift < 0) {
            cancel(-drift);
        }
        return drift;
    }

    /** Records the first reading after another member's. The two wall clocks have nothing to say about each other. */
    public void recordAfterTakeover(Change.Clock reading) {
        ledger.record(reading, true);
    }

    /** Cancels all doubted downtime, on an administrator's word. */
    public void reinstate() {
        cancel(Long.MAX_VALUE);
    }

    /** The steps since the engine started. */
    public long steps() {
        return steps;
    }

    /** The downtime that is in doubt, in milliseconds. */
    public long doubted() {
        return expiries.doubts().stream().mapToLong(Change.Doubt::millis).sum();
    }

    private void addDoubt(long millis) {
        if (expiries.isEmpty()) {
            return;
        }
        List<Change.Doubt> doubts = new ArrayList<>(expiries.doubts());
        if (doubts.size() == MAX_DOUBTS) {
            doubts.remove(0); // Messages then live longer, which loses none.
        }
        doubts.add(new Change.Doubt(ledger.state().lastOrder(), millis, ledger.now() + DOUBT_MILLIS));
        ledger.record(new Change.Doubted(doubts), true);
        awaitOldest();
    }

    /** The largest doubt goes first: a clock that was far out is likelier than many that were a little. */
    private void cancel(long millis) {
        if (expiries.doubts().isEmpty()) {
            return;
        }
        List<Change.Doubt> doubts = new ArrayList<>(expiries.doubts());
        for (long left = millis; left > 0 && !doubts.isEmpty(); ) {
            Change.Doubt largest = Collections.max(doubts, Comparator.comparingLong(Change.Doubt::millis));
            if (largest.millis() <= left) {
                doubts.remove(largest);
            } else {
                doubts.set(
                        doubts.indexOf(largest),
                        new Change.Doubt(largest.lastOrder(), largest.millis() - left, largest.until()));
            }
            left -= largest.millis();
        }
        ledger.record(new Change.Doubted(doubts), true);
        expiries.forEach((queue, entry) -> {
            if (entry.isSetAside() && !ledger.hasLapsed(entry)) {
                queue.backlog().setAside(entry, false);
                if (entry.isAvailable()) {
                    dispatcher.becameAvailable(queue, entry, false);
                }
            }
        });
        awaitOldest();
    }

    private void awaitOldest() {
        if (timer != null) {
            timer.cancel();
        }
        if (!expiries.doubts().isEmpty()) {
            timer = ledger.timers().at(expiries.doubts().get(0).until(), () -> {
                ledger.record(new Change.Believed(), true);
                awaitOldest();
            });
        }
    }
}
