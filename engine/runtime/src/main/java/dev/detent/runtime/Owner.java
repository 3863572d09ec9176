package dev.detent.runtime;

import dev.detent.core.Broker;
import dev.detent.core.Limits;
import dev.detent.core.admin.Administration;
import dev.detent.core.journal.Change;
import dev.detent.core.journal.DamagedBodyException;
import dev.detent.core.rights.Principal;
import dev.detent.core.state.Ledger;
import dev.detent.runtime.admin.FormatUpgrade;
import dev.detent.runtime.admin.SettingsView;
import dev.detent.runtime.admin.StoreUsage;
import dev.detent.runtime.audit.AuditLog;
import dev.detent.runtime.audit.Auditor;
import dev.detent.runtime.backup.LiveBackup;
import dev.detent.runtime.connection.ClientTerms;
import dev.detent.runtime.connection.Endpoint;
import dev.detent.runtime.connection.Endpoints;
import dev.detent.runtime.connection.MemberAnnouncer;
import dev.detent.runtime.link.LinkConnectors;
import dev.detent.runtime.link.LinkDialer;
import dev.detent.runtime.login.AdminToken;
import dev.detent.runtime.login.Logins;
import dev.detent.runtime.login.Realm;
import dev.detent.runtime.storage.Checkpointer;
import dev.detent.runtime.storage.CommitDelay;
import dev.detent.runtime.storage.Committer;
import dev.detent.runtime.storage.Fence;
import dev.detent.runtime.storage.LogStorage;
import dev.detent.runtime.storage.Reclaimer;
import dev.detent.runtime.storage.Recovery;
import dev.detent.runtime.time.ClockWatch;
import dev.detent.runtime.time.EngineClock;
import dev.detent.store.Log;
import dev.detent.wire.AdminCommand.Subject;
import dev.detent.wire.Formats;
import dev.detent.wire.Logbook;
import dev.detent.wire.settings.Registry;
import dev.detent.wire.settings.Settings;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * A running engine, confined to its loop. Events change the state at once; then one <em>turn</em> serves them all: it
 * dispatches, starts one sync, and writes once to each connection whatever has become durable.
 */
public final class Owner {
    private static final Logbook LOG = Logbook.of(Owner.class);

    /** What an engine takes from the world, so that a simulation can stand in for all of it. */
    public record Host(
            Loop loop,
            Executor hashing,
            @Nullable Realm realm,
            HostClocks clocks,
            RandomGenerator random,
            long heapBytes,
            AdminToken token,
            Group group,
            NetworkSetup network,
            LinkDialer dialer,
            AuditLog audit) {}

    private final Log log;
    private final Loop loop;
    private final boolean shared;
    private final ClockWatch clocks;
    private final Broker broker;
    private final Ledger ledger;
    private final Committer committer;
    private final Fence fence;
    private final Checkpointer checkpointer;
    private final Reclaimer reclaimer;
    private final LiveBackup backup;
    private final ClientTerms terms;
    private final SettingsView settings;
    private final Logins logins;
    private final Endpoints endpoints;
    private final MemberAnnouncer announcer;
    private final LinkConnectors linkConnectors;
    private final CompletableFuture<Void> stopped = new CompletableFuture<>();
    private boolean running = true;
    private boolean turnRequested;
    private Loop.Timer alarm = Loop.Timer.NONE;
    private long alarmAt = Long.MAX_VALUE;

    /** Starts from an opened log. Call it on the loop. */
    Owner(Recovery recovery, Settings settings, Host host) {
        this.log = recovery.log();
        this.loop = host.loop;
        this.shared = host.group.isShared();
        Log.Ownership ownership = recovery.ownership();
        EngineClock clock = new EngineClock(host.clocks, recovery, host.group);

        terms = new ClientTerms(settings, ownership.store().toString(), host);
        broker = new Broker(
                recovery.state(),
                new LogStorage(log, this::handle),
                Limits.of(settings, host.heapBytes),
                new Broker.Identity(
                        settings.get(Registry.NAME),
                        ownership.store().toString(),
                        ownership.epoch(),
                        terms.incarnation()),
                new Auditor(host.audit, loop, this::handleSoon),
                clock.now(),
                clock.wallTime());
        ledger = broker.ledger();
        if (host.network.needsUsers()) {
            broker.users().demand();
        }

        clocks = new ClockWatch(clock, broker);
        if (shared) {
            ledger.record(new Change.Owned(ownership.store().toString()), true);
        }
        committer = new Committer(log, ledger, clocks, new CommitDelay(shared), host, this::requestTurn);
        fence = new Fence(log, ledger, committer, shared);
        checkpointer = new Checkpointer(log, ledger, committer, ownership.checkpoint(), recovery.replayedBytes());
        reclaimer = new Reclaimer(log, ledger, committer, checkpointer, broker.compactor());
        backup = new LiveBackup(this, log, reclaimer);
        this.settings = new SettingsView(settings, broker.users());

        logins = new Logins(this, settings, host);
        endpoints = new Endpoints(this, log, settings, host.network.maxSockets());
        announcer = new MemberAnnouncer(this, host.group);
        linkConnectors = new LinkConnectors(this, settings, host);
        addAdminCommands(host);
        requestTurn();
        CompletableFuture<?> unused = stopped.whenComplete((done, fault) -> recovery.forget());
        recovery.reportTo(new LogEvents());
    }

    private void addAdminCommands(Host host) {
        Administration commands = broker.administration();
        commands.addToEngineRow(host.network::row);
        commands.delegate(Subject.SETTING, settings::answer);
        commands.delegate(Subject.MEMBER, command -> host.group.answer(command, this::afterAnswer));
        commands.delegate(Subject.USAGE, new StoreUsage(log, broker, committer.syncWatch(), checkpointer)::answer);
        new FormatUpgrade(ledger, host.group.membership(), Formats.LEVEL).offerTo(commands);
    }

    /** Runs the action once the answer to the admin command in hand may leave: after its audit entry, and a sync. */
    public void afterAnswer(Runnable action) {
        handleSoon(() -> broker.audit().afterWriting(() -> fence.sync(action)));
    }

    Endpoint accept(Peer peer) {
        Endpoint endpoint = new Endpoint(this, peer);
        if (running) {
            handle(endpoint::open);
        } else {
            peer.close();
        }
        return endpoint;
    }

    /** Runs one event on the loop, followed by a turn. A fault in it stops the engine, but never its host. */
    public void handle(Runnable event) {
        run(event);
        requestTurn();
    }

    /** The same, for any thread. */
    public void handleSoon(Runnable event) {
        loop.execute(() -> handle(event));
    }

    /** Engine time, as of the event in hand. */
    public long now() {
        return ledger.now();
    }

    /** Handles an event later, in engine time. */
    public Loop.Timer handleAt(long time, Runnable event) {
        return time == Long.MAX_VALUE ? Loop.Timer.NONE : loop.schedule(() -> handle(event), time - ledger.now());
    }

    public Loop.Timer handleAfter(long millis, Runnable event) {
        return handleAt(ledger.now() + millis, event);
    }

    /** Runs the action, at once if it can, when the core has nothing left that is due. */
    void whenIdle(Runnable action) {
        if (broker.hasWork() || broker.nextDeadline() <= ledger.now()) {
            handleAt(ledger.now(), () -> whenIdle(action));
        } else {
            action.run();
        }
    }

    /** Stores what is left, tells the clients and gives up the log. */
    void stop() {
        run(committer::finish);
        end(null);
    }

    CompletableFuture<Void> stopped() {
        return stopped;
    }

    public Broker broker() {
        return broker;
    }

    public Committer committer() {
        return committer;
    }

    public Fence fence() {
        return fence;
    }

    public LiveBackup backup() {
        return backup;
    }

    public Endpoints endpoints() {
        return endpoints;
    }

    public MemberAnnouncer announcer() {
        return announcer;
    }

    /** Whether another engine may take its log away, so that no answer can skip the wait for a {@link Fence#proof}. */
    public boolean sharesStore() {
        return shared;
    }

    /** Writes to a shared store, unless it has lately, so that even an idle engine finds out that it has stalled. */
    void probeStore() {
        if (shared) {
            handle(() -> committer.await(fence.recentProof()));
        }
    }

    /** Whether it was restored or salvaged, and has not been released. */
    boolean isHeld() {
        return ledger.state().isHeld();
    }

    /** A held engine serves only administrators. */
    public boolean isHeldAgainst(Principal principal) {
        return isHeld() && !broker.users().isAdministrator(principal);
    }

    /** For one that serves clients. */
    Health health() {
        if (committer.syncWatch().isStalled()) {
            return Health.STORE_STALLED;
        }
        if (broker.quiescence().isOn()) {
            return Health.QUIESCING;
        }
        return broker.isDiskFull() ? Health.DISK_FULL : Health.READY;
    }

    public SettingsView settings() {
        return settings;
    }

    public Logins logins() {
        return logins;
    }

    public ClientTerms terms() {
        return terms;
    }

    public long durablePosition() {
        return log.durablePosition();
    }

    private void run(Runnable work) {
        if (running) {
            try {
                clocks.advance();
                work.run();
            } catch (RuntimeException | Error fault) {
                end(fault);
            }
        }
    }

    private void requestTurn() {
        if (running && !turnRequested) {
            turnRequested = true;
            loop.execute(() -> run(this::turn));
        }
    }

    private void turn() {
        turnRequested = false;
        broker.step();
        if (!broker.isInBurstOfExpiries()) {
            checkpointer.takeIfDue();
            reclaimer.reviewIfDue();
        }
        backup.giveUpIfMemoryIsShort();
        committer.await(broker.evictor().awaited());
        // In a group even a poll is a write, so clients could use up the reserve while a checkpoint is being stored.
        // One commit a second is just enough to keep them from looking elsewhere.
        committer.throttle(shared && reclaimer.isOutrun());
        committer.endTurn();
        fence.watchLog();
        checkpointer.storeIfDurable();
        reclaimer.releaseIfDurable();
        linkConnectors.flush();
        boolean more = endpoints.flush() || broker.hasWork();
        if (broker.isInBurstOfExpiries()) {
            Loop.giveWay();
        }
        // Work that is left over goes by the alarm too, so that the loop first looks at its sockets.
        wakeAt(
                more
                        ? ledger.now()
                        : Math.min(
                                broker.nextDeadline(), Math.min(committer.nextDeadline(), reclaimer.nextDeadline())));
    }

    /** An alarm that has become needless is left to ring, which is cheaper than moving it in every turn. */
    private void wakeAt(long time) {
        if (time < alarmAt) {
            alarm.cancel();
            alarmAt = time;
            alarm = handleAt(time, () -> alarmAt = Long.MAX_VALUE);
        }
    }

    private void end(@Nullable Throwable fault) {
        if (!running) {
            return;
        }
        running = false;
        alarm.cancel();
        Throwable failure = fault;
        try {
            if (fault instanceof DamagedBodyException damage) {
                log.damaged(damage.position());
            }
            log.close();
        } catch (IOException | RuntimeException e) {
            failure = fault == null ? e : fault;
        }
        try {
            linkConnectors.endAll();
            String why = shared ? "The engine is no longer active" : "The engine has failed; its log says why";
            endpoints.endAll(failure == null ? "The engine is stopping" : why);
        } finally {
            if (failure == null) {
                stopped.complete(null);
            } else {
                report(failure);
                stopped.completeExceptionally(failure);
            }
        }
    }

    private void report(Throwable failure) {
        if (!shared) {
            LOG.write("DET2006E", "The engine has stopped, because it cannot keep its promises", failure);
        } else if (failure instanceof IOException) {
            LOG.write("DET2004W", "The engine is no longer active: " + failure.getMessage());
        } else {
            LOG.write("DET2005E", "The engine is no longer active, because it cannot keep its promises", failure);
        }
    }

    private final class LogEvents implements Log.Events {
        @Override
        public void progressed() {
            requestTurn();
        }

        @Override
        public void checkpointEnded(boolean stored) {
            handle(() -> {
                checkpointer.ended(stored);
                if (stored) {
                    reclaimer.reviewSoon();
                }
            });
        }

        @Override
        public void lost(Throwable cause) {
            end(cause);
        }
    }
}
