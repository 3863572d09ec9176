package dev.detent.core;

import dev.detent.core.body.BodyLoader;
import dev.detent.core.body.Compactor;
import dev.detent.core.body.Evictor;
import dev.detent.core.delivery.Browser;
import dev.detent.core.delivery.Dispatcher;
import dev.detent.core.index.Deadlines;
import dev.detent.core.index.Entry;
import dev.detent.core.journal.Journal;
import dev.detent.core.journal.Storage;
import dev.detent.core.state.Ledger;
import dev.detent.core.state.State;
import dev.detent.wire.AdminCommand;
import java.util.List;
import java.util.Map;

/** The core, assembled. Its owner feeds it commands and time, calls {@link #step}, and stores what it journals. */
public final class Broker {
    private static final int EXPIRIES_PER_STEP = 4096;

    /** How this run of the engine presents itself. */
    public record Identity(String name, String store, long epoch) {}

    final Limits limits;
    final Ledger ledger;
    final Dispatcher dispatcher;
    final Browser browser;
    final Destinations destinations;
    final Intake intake;
    final Roster roster;

    private final Evictor evictor;
    private final Compactor compactor;
    private final Administration administration;

    /** Takes over recovered state. */
    public Broker(State state, Storage storage, Limits limits, boolean autoCreate, Identity identity, long now) {
        this.limits = limits;
        ledger = new Ledger(state, new Journal(storage));
        ledger.advanceTo(now);
        BodyLoader loader = new BodyLoader(state.messages(), storage);
        evictor = new Evictor(ledger, storage, limits.cacheBytes());
        compactor = new Compactor(ledger, loader);
        dispatcher = new Dispatcher(ledger, loader);
        browser = new Browser(ledger, loader);
        Capacity capacity = new Capacity(state, storage, evictor, limits);
        destinations = new Destinations(ledger, dispatcher, capacity, limits.destinations(), autoCreate);
        intake = new Intake(ledger, destinations, dispatcher, capacity);
        roster = new Roster();
        administration = new Administration(ledger, storage, destinations, dispatcher, roster, identity);

        intake.discardLeftovers();
        state.restartTallies();
    }

    public Client connect() {
        return new Client(this, roster.join());
    }

    public List<Map<String, String>> administer(AdminCommand command) {
        return administration.execute(command);
    }

    /** Does a bounded share of the work that no command asks for. */
    public void step() {
        expire();
        dispatcher.step();
        compactor.step();
        evictor.step();
    }

    /** Whether {@link #step} could do more without waiting for a command, the log or the clock. */
    public boolean hasWork() {
        return nextDeadline() <= ledger.now() || dispatcher.hasWork() || compactor.hasWork() || evictor.hasWork();
    }

    /** The engine time at which {@link #step} next has work, or {@link Long#MAX_VALUE}. */
    public long nextDeadline() {
        return ledger.state().deadlines().firstTime();
    }

    public Ledger ledger() {
        return ledger;
    }

    public Evictor evictor() {
        return evictor;
    }

    public Compactor compactor() {
        return compactor;
    }

    public Limits limits() {
        return limits;
    }

    private void expire() {
        State state = ledger.state();
        Deadlines deadlines = state.deadlines();
        for (int left = EXPIRIES_PER_STEP; left > 0 && deadlines.firstTime() <= ledger.now(); left--) {
            long queue = deadlines.firstQueue();
            Entry entry = state.findEntry(queue, deadlines.firstKey());
            deadlines.removeFirst();
            if (entry != null && !entry.isHeld()) {
                ledger.expire(state.catalog().get(queue), entry);
            }
        }
    }
}
