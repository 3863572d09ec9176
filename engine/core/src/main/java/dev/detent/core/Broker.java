package dev.detent.core;

import dev.detent.core.admin.Administration;
import dev.detent.core.audit.Audit;
import dev.detent.core.body.BodyLoader;
import dev.detent.core.body.Compactor;
import dev.detent.core.body.Evictor;
import dev.detent.core.body.Holders;
import dev.detent.core.client.Branches;
import dev.detent.core.client.Client;
import dev.detent.core.client.ClientRegistry;
import dev.detent.core.delivery.Browser;
import dev.detent.core.delivery.Dispatcher;
import dev.detent.core.intake.DeadLetters;
import dev.detent.core.intake.Intake;
import dev.detent.core.intake.SystemSender;
import dev.detent.core.journal.Change;
import dev.detent.core.journal.Journal;
import dev.detent.core.journal.Storage;
import dev.detent.core.link.Links;
import dev.detent.core.retention.Retentions;
import dev.detent.core.rights.Rights;
import dev.detent.core.rights.Users;
import dev.detent.core.routing.Destinations;
import dev.detent.core.routing.Remotes;
import dev.detent.core.routing.Router;
import dev.detent.core.routing.Subscriptions;
import dev.detent.core.routing.SystemObjects;
import dev.detent.core.search.Indexes;
import dev.detent.core.state.Ledger;
import dev.detent.core.state.MessageQueue;
import dev.detent.core.state.State;
import dev.detent.core.statistics.Statistics;
import dev.detent.core.watch.WatcherContext;
import dev.detent.core.watch.Watchers;
import dev.detent.wire.Formats;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The core, assembled. Its owner feeds it commands and time, calls {@link #step}, and stores what it journals. */
public final class Broker {
    /** How this run of the engine presents itself. The incarnation starts each ID that is minted in it. */
    public record Identity(String name, String store, long epoch, long incarnation) {}

    private final Limits limits;
    private final Audit audit;
    private final Ledger ledger;
    private final BodyLoader loader;
    private final Dispatcher dispatcher;
    private final Browser browser;
    private final Statistics statistics;
    private final Capacity capacity;
    private final Users users;
    private final Rights rights;
    private final Watchers watchers;
    private final Destinations destinations;
    private final Remotes remotes;
    private final Router router;
    private final Subscriptions subscriptions;
    private final Intake intake;
    private final SystemSender systemSender;
    private final Branches branches;
    private final ClientRegistry clients;
    private final Quiescence quiescence = new Quiescence(this);
    private final DeadLetters deadLetters = new DeadLetters(this);

    private final Identity identity;
    private final Retentions retentions;
    private final Downtime downtime;
    private final Evictor evictor;
    private final Compactor compactor;
    private final Links links;
    private final DueWork dueWork;
    private final CommandQueue commandQueue;
    private final Administration administration;
    private boolean rulesChanged;

    /** Takes over recovered state. */
    public Broker(
            State state, Storage storage, Limits limits, Identity identity, Audit audit, long now, long wallTime) {
        this.audit = audit;
        this.limits = limits;
        this.identity = identity;
        ledger = new Ledger(state, new Journal(storage), limits.memoryBytes());
        ledger.advanceTo(now, wallTime);
        if (state.formatLevel() == 0) {
            ledger.record(new Change.Formatted(Formats.LEVEL), true);
        }
        SystemObjects.addWhatIsMissing(ledger);
        loader = new BodyLoader(state.messages(), storage, message -> Holders.describe(state, message));
        evictor = new Evictor(ledger, storage, limits.cacheBytes());
        compactor = new Compactor(ledger, loader);
        Indexes indexes = new Indexes(ledger, loader);
        dispatcher = new Dispatcher(ledger, indexes, deadLetters);
        dueWork = new DueWork(ledger, dispatcher);
        statistics = new Statistics(ledger);
        browser = new Browser(ledger, loader, indexes, statistics);
        capacity = new Capacity(ledger, storage, evictor, indexes, limits);
        users = new Users(ledger, limits.settings());
        rights = new Rights(state, users, audit);
        watchers = new Watchers(ledger, new WatchersView());
        remotes = new Remotes(state, identity.name);
        destinations = new Destinations(ledger, dispatcher, capacity, limits, users, watchers, remotes);
        router = new Router(ledger, destinations, remotes);
        intake = new Intake(ledger, router, dispatcher, capacity);
        systemSender = new SystemSender(ledger, intake, identity.incarnation);
        branches = new Branches(ledger, intake, dispatcher.inFlight(), limits);
        retentions = new Retentions(ledger, dispatcher, identity.store);
        subscriptions = new Subscriptions(ledger, destinations, branches, retentions);
        links = new Links(this);
        downtime = new Downtime(ledger, dispatcher);
        clients = new ClientRegistry(this);
        commandQueue = new CommandQueue(this);
        administration = new Administration(this);

        intake.discardLeftovers(branches.restore());
        clients.restore();
        state.restartCounters(now);
        state.catalog().all().forEach(watchers::review);
    }

    /** Says that an administrator has changed something that open consumers and senders depend on. */
    public void rulesChanged() {
        rights.changed();
        rulesChanged = true;
    }

    /** Lets clients connect to an engine that was restored from a backup. */
    public void release() {
        if (ledger.state().isHeld()) {
            ledger.record(new Change.Held(false), true);
            rulesChanged();
        }
    }

    public boolean isDiskFull() {
        return capacity.isDiskFull();
    }

    public Quiescence quiescence() {
        return quiescence;
    }

    public Identity identity() {
        return identity;
    }

    public CommandQueue commandQueue() {
        return commandQueue;
    }

    public Destinations destinations() {
        return destinations;
    }

    public Links links() {
        return links;
    }

    public Remotes remotes() {
        return remotes;
    }

    public Router router() {
        return router;
    }

    public Subscriptions subscriptions() {
        return subscriptions;
    }

    public Intake intake() {
        return intake;
    }

    public Dispatcher dispatcher() {
        return dispatcher;
    }

    public BodyLoader loader() {
        return loader;
    }

    public Retentions retentions() {
        return retentions;
    }

    public Downtime downtime() {
        return downtime;
    }

    public Watchers watchers() {
        return watchers;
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
        if (rulesChanged) {
            rulesChanged = false; // Once for a whole script, since it looks at every consumer.
            List.copyOf(clients.connected()).forEach(Client::reviewRules);
            watchers.definitionsChanged();
            commandQueue.lookSoon();
            links.review();
        }
        dueWork.step();
        deadLetters.step();
        dispatcher.step();
        links.step();
        compactor.step();
        evictor.step();
    }

    /** Whether {@link #step} could do more without waiting for a command, the log or the clock. */
    public boolean hasWork() {
        return rulesChanged
                || nextDeadline() <= ledger.now()
                || deadLetters.hasWork()
                || dispatcher.hasWork()
                || links.hasWork()
                || compactor.hasWork()
                || evictor.hasWork();
    }

    /** Whether many messages are expiring at once. To checkpoint or compact them now would be work in vain. */
    public boolean isInBurstOfExpiries() {
        return dueWork.isInBurstOfExpiries();
    }

    /** The engine time at which {@link #step} next has work, or {@link Long#MAX_VALUE}. */
    public long nextDeadline() {
        return dueWork.nextDeadline();
    }

    public Statistics statistics() {
        return statistics;
    }

    public ClientRegistry clients() {
        return clients;
    }

    public Audit audit() {
        return audit;
    }

    public Rights rights() {
        return rights;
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

    public Capacity capacity() {
        return capacity;
    }

    public Browser browser() {
        return browser;
    }

    public SystemSender systemSender() {
        return systemSender;
    }

    public DeadLetters deadLetters() {
        return deadLetters;
    }

    private final class WatchersView implements WatcherContext {
        @Override
        public String engineName() {
            return identity.name;
        }

        @Override
        public int consumersOf(MessageQueue queue) {
            return dispatcher.consumersOf(queue);
        }

        @Override
        public @Nullable MessageQueue resolve(String name) {
            return destinations.resolve(name);
        }

        @Override
        public boolean send(String queue, Map<String, Object> properties, byte[] body) {
            return systemSender.notify(queue, properties, body);
        }
    }
}
