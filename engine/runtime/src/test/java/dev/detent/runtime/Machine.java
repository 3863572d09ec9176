package dev.detent.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.core.journal.Change;
import dev.detent.core.state.State;
import dev.detent.runtime.audit.AuditLog;
import dev.detent.runtime.link.LinkDialer;
import dev.detent.runtime.login.AdminToken;
import dev.detent.runtime.login.Realm;
import dev.detent.runtime.storage.Recovery;
import dev.detent.store.Log;
import dev.detent.store.SimulatedDisk;
import dev.detent.store.file.FileLog;
import dev.detent.store.shared.Member;
import dev.detent.store.shared.Membership;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.settings.Registry;
import dev.detent.wire.settings.Settings;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.logging.Level;
import java.util.logging.Logger;

/**
 * A simulated host that runs the real engine on the real file log. With the settings of a {@link #GROUP} it stands for
 * whichever member is active, and its disk for their shared store.
 */
public final class Machine implements HostClocks {
    public static final long TRUE_WALL_OFFSET = 1_800_000_000_000L;
    public static final Map<String, String> GROUP = Map.of("store", "jdbc");

    public static final int MEMBERS = 3;

    /** By how much each member's wall clock is off. */
    private static final long[] SKEWS = {0, 7 * 3_600_000L, -5 * 3_600_000L};

    private static final long[] STEP_MILLIS = {10_000, 10 * 3_600_000L, 10 * 365 * 86_400_000L};

    /** A field, because a logger that nobody holds forgets its level. */
    private static final Logger ENGINE_LOG = Logger.getLogger("dev.detent");

    public final Random random;
    public final Scheduler scheduler;
    public final SimulatedDisk disk;
    public final Census census = new Census();
    final List<Member> members = new ArrayList<>();

    /** Whether syncs are quick enough for the loop to do them itself. */
    public boolean quickDisk;

    long wallOffset = TRUE_WALL_OFFSET;

    /** A machine by itself has no links. */
    final List<String> vouchers = new ArrayList<>();

    LinkDialer dialer;

    private final int segmentBytes;
    private final long heapBytes;
    private final Settings settings;
    private final List<Wire> wires = new ArrayList<>();
    private final Map<Change.Clock, Reading> readings = new HashMap<>();
    private Owner owner;
    private Log log;
    private SharedLog sharedLog;
    private int member;
    private long unseen;
    private int starts;
    private int boots;
    private long steppedForward;
    private long steppedBack;
    private long bootedAt;
    private long diskNanos;

    public Machine(long seed, int segmentBytes, long heapBytes, Map<String, String> settings) {
        ENGINE_LOG.setLevel(Level.OFF);
        this.random = new Random(seed);
        this.scheduler = new Scheduler(random);
        this.disk = new SimulatedDisk(random);
        this.segmentBytes = segmentBytes;
        this.heapBytes = heapBytes;
        this.settings = Settings.of(settings, "the test");
    }

    public void start() throws IOException {
        startAs(member, 0);
    }

    /** The member reads the log, and then waits for a while before it owns it. */
    public void startAs(int member, long followedMillis) throws IOException {
        this.member = member;
        log = new FileLog(disk, segmentBytes, scheduler.workers(), this::logNanoTime, random);
        if (isInGroup()) {
            log = sharedLog = new SharedLog(log, this::note);
        }
        starts++;
        Recovery recovery = new Recovery(census.watch(log), this).open();
        Reading last = readings.get(recovery.state().clocks().last());
        if (last != null && last.member != member) {
            census.count(Census.Event.TAKEOVER);
            unseen += now() - last.takenAt;
        }
        scheduler.advanceTo(now() + followedMillis);
        owner = new Owner(recovery, settings, host());
    }

    /** A reading may wait in the open batch before it is written. */
    private void note(Change.Clock reading) {
        readings.put(reading, new Reading(member, bootedAt + reading.uptime()));
    }

    /** The log times its writes by this, and the pauses in its search for room. */
    private long logNanoTime() {
        diskNanos += quickDisk ? 1000 : 5_000_000;
        return nanoTime() + diskNanos;
    }

    /** Takes effect at the next start. */
    Realm realm;

    /** So does this. */
    AuditLog audit = AuditLog.of(null, Settings.DEFAULTS);

    private Membership membership() {
        return new Membership() {
            @Override
            public List<Member> members() {
                return members;
            }

            @Override
            public List<String> vouchers() {
                return vouchers;
            }
        };
    }

    Owner.Host host() {
        return new Owner.Host(
                scheduler,
                scheduler.workers().background(),
                realm,
                this,
                random,
                heapBytes,
                AdminToken.mint(random),
                isInGroup() ? new Group("member " + member, membership()) : Group.NONE,
                NetworkSetup.withoutPort(Settings.DEFAULTS),
                dialer,
                audit);
    }

    int member() {
        return member;
    }

    public boolean isInGroup() {
        return Registry.sharesStore(settings);
    }

    public Log log() {
        return log;
    }

    SharedLog sharedLog() {
        return sharedLog;
    }

    /** Takes the log from the engine, which runs on. */
    public void depose() {
        sharedLog.depose();
    }

    public void tellDeposed() {
        sharedLog.tellOwner();
    }

    public boolean isDeposed() {
        return sharedLog != null && sharedLog.isDeposed();
    }

    public void stop() {
        owner.stop();
        kill();
    }

    /** Ends the process. What it wrote without a sync stays in the page cache. */
    public void kill() {
        owner = null;
        scheduler.clear();
        disk.kill();
        wires.forEach(Wire::close);
        wires.clear();
    }

    public void cutPower() {
        disk.crash();
        kill();
        boots++;
        bootedAt = now();
    }

    public void stepClock(long millis) {
        wallOffset += millis;
        steppedForward += Math.max(0, millis);
        steppedBack += Math.max(0, -millis);
    }

    /** By seconds, hours or years, either way. */
    public static long anyStep(Random random) {
        long most = STEP_MILLIS[random.nextInt(STEP_MILLIS.length)];
        return random.nextLong(most / 10, most) * (random.nextBoolean() ? 1 : -1);
    }

    /** Takes back all doubted downtime. Like a step back, that can make lifetimes longer. */
    public void reinstate() {
        Caller admin = Caller.of(this);
        admin.administer(new AdminCommand(AdminCommand.Verb.REINSTATE, AdminCommand.Subject.ENGINE, "", Map.of()));
        admin.wire.cut();
        steppedBack += now();
    }

    /**
     * The steps of the wall clock so far, added up for each direction.
     *
     * @param unseen the time from one member's last reading of the clocks until its successor read that, added up
     */
    public record Steps(long forward, long back, long unseen) {}

    private record Reading(int member, long takenAt) {}

    public Steps steps() {
        return new Steps(steppedForward, steppedBack, unseen);
    }

    String nextAddress = "a simulated client";

    public Wire connect() {
        return connect(owner::accept);
    }

    /** The wire ends with the process. */
    public Wire connect(Function<Peer, PeerListener> port) {
        Wire wire = new Wire(port, nextAddress);
        wires.removeIf(Wire::isClosed);
        wires.add(wire);
        return wire;
    }

    /** Runs until nothing is left to do without time passing. */
    public void settle() {
        for (int steps = 0; scheduler.step(); steps++) {
            assertThat(steps).as("tasks before the engine is idle").isLessThan(100_000);
        }
    }

    /** Lets time pass, with each alarm served when it is due. */
    public void pass(long millis) {
        long end = now() + millis;
        settle();
        do {
            scheduler.advanceTo(Math.min(end, scheduler.nextAlarm()));
            settle();
        } while (now() < end);
    }

    public boolean isUp() {
        return owner != null;
    }

    /** What stopped the engine, or null. */
    public Throwable failure() {
        return owner.stopped().isDone()
                ? owner.stopped().handle((done, fault) -> fault).join()
                : null;
    }

    Owner owner() {
        return owner;
    }

    /** Asks as a new connection does. */
    boolean probesAsStalled() {
        owner.probeStore();
        return owner.fence().isStalled();
    }

    public String adminToken() {
        return owner.terms().adminToken();
    }

    public State state() {
        return owner.broker().ledger().state();
    }

    public int segmentBytes() {
        return segmentBytes;
    }

    public int starts() {
        return starts;
    }

    public int boots() {
        return boots;
    }

    public long now() {
        return scheduler.now();
    }

    @Override
    public long nanoTime() {
        return (now() - bootedAt) * 1_000_000;
    }

    @Override
    public long wallMillis() {
        return now() + wallOffset + SKEWS[member];
    }

    @Override
    public Boot boot() {
        return new Boot("boot " + boots, now() - bootedAt);
    }
}
