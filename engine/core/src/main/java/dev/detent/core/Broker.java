package dev.detent.core;

import dev.detent.core.body.BodyLoader;
import dev.detent.core.body.Compactor;
import dev.detent.core.body.Evictor;
import dev.detent.core.delivery.Browser;
import dev.detent.core.delivery.Dispatcher;
import dev.detent.core.journal.Journal;
import dev.detent.core.journal.Storage;
import dev.detent.core.state.Ledger;
import dev.detent.core.state.State;

/** The core, assembled. Its owner feeds it commands and time, calls {@link #step}, and stores what it journals. */
public final class Broker {
    /** How this run of the engine presents itself. */
    public record Identity(String name, String store, long epoch) {}

    final Limits limits;
    final Ledger ledger;
    final BodyLoader loader;
    final Dispatcher dispatcher;
    final Browser browser;
    final Capacity capacity;
    final Users users;
    final Destinations destinations;
    final Subscriptions subscriptions;
    final Intake intake;
    final Branches branches;
    final Roster roster;

    private final Evictor evictor;
    private final Compactor compactor;
    private final DeadLetters deadLetters = new DeadLetters(this);
    private final Timekeeper timekeeper;
    private final Administration administration;

    /** Takes over recovered state. */
    public Broker(State state, Storage storage, Limits limits, Identity identity, long now) {
        this.limits = limits;
        ledger = new Ledger(state, new Journal(storage));
        ledger.advanceTo(now);
        loader = new BodyLoader(state.messages(), storage);
        evictor = new Evictor(ledger, storage, limits.cacheBytes());
        compactor = new Compactor(ledger, loader);
        dispatcher = new Dispatcher(ledger, loader, deadLetters::add);
        timekeeper = new Timekeeper(ledger, dispatcher);
        browser = new Browser(ledger, loader);
        capacity = new Capacity(ledger, storage, evictor, limits);
        users = new Users(ledger, limits.settings());
        destinations = new Destinations(ledger, dispatcher, capacity, limits, users);

        intake = new Intake(ledger, destinations, dispatcher, capacity);
        branches = new Branches(ledger, intake, dispatcher.custody(), limits);
        subscriptions = new Subscriptions(ledger, destinations, branches);
        roster = new Roster(this);
        administration = new Administration(this, new Inquiries(this, storage, identity));

        intake.discardLeftovers(branches.restore());
        roster.restore();
        state.restartTallies();
    }

    public Administration administration() {
        return administration;
    }

    /** Whether a message must wait until the log has either made room for it, or found that it is full. */
    public boolean awaitsRoomFor(int bytes) {
        return capacity.awaitsRoomFor(bytes);
    }

    /** Does a bounded share of the work that no command asks for. */
    public void step() {
        timekeeper.step();
        deadLetters.step();
        dispatcher.step();
        compactor.step();
        evictor.step();
    }

    /** Whether {@link #step} could do more without waiting for a command, the log or the clock. */
    public boolean hasWork() {
        return nextDeadline() <= ledger.now()
                || deadLetters.hasWork()
                || dispatcher.hasWork()
                || compactor.hasWork()
                || evictor.hasWork();
    }

    /** The engine time at which {@link #step} next has work, or {@link Long#MAX_VALUE}. */
    public long nextDeadline() {
        return timekeeper.nextDeadline();
    }

    public Roster roster() {
        return roster;
    }

    public Users users() {
        return users;
    }

    public Branches branches() {
        return branches;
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
}
