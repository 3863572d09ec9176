package dev.detent.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.core.state.State;
import dev.detent.store.FileLog;
import dev.detent.store.Log;
import dev.detent.store.SimulatedDisk;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.settings.Settings;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.logging.Level;
import java.util.logging.Logger;

/** A simulated host that runs the real engine on the real file log. */
final class Machine implements HostClocks {
    static final long TRUE_WALL_OFFSET = 1_800_000_000_000L;

    /** A field, because a logger that nobody holds forgets its level. */
    private static final Logger ENGINE_LOG = Logger.getLogger("dev.detent");

    final Random random;
    final Scheduler scheduler;
    final SimulatedDisk disk;
    final Census census = new Census();

    /** Whether syncs are quick enough for the loop to do them itself. */
    boolean quickDisk;

    long wallOffset = TRUE_WALL_OFFSET;

    private final int segmentBytes;
    private final long heapBytes;
    private final Settings settings;
    private final List<Wire> wires = new ArrayList<>();
    private Owner owner;
    private int starts;
    private int boots;
    private long steppedForward;
    private long steppedBack;
    private long bootedAt;
    private long diskNanos;

    Machine(long seed, int segmentBytes, long heapBytes, Map<String, String> settings) {
        ENGINE_LOG.setLevel(Level.OFF);
        this.random = new Random(seed);
        this.scheduler = new Scheduler(random);
        this.disk = new SimulatedDisk(random);
        this.segmentBytes = segmentBytes;
        this.heapBytes = heapBytes;
        this.settings = Settings.of(settings, "the test");
    }

    void start() throws IOException {
        Log log = new FileLog(
                disk, segmentBytes, scheduler.workers(), () -> diskNanos += quickDisk ? 1000 : 5_000_000, random);
        starts++;
        owner = new Owner(
                new Recovery(census.watch(log), this).open(),
                settings,
                new Owner.Host(
                        scheduler,
                        scheduler.workers().background(),
                        this,
                        random,
                        heapBytes,
                        AdminToken.mint(random),
                        Group.NONE));
    }

    void stop() {
        owner.stop();
        kill();
    }

    /** Ends the process. What it wrote without a sync stays in the page cache. */
    void kill() {
        owner = null;
        scheduler.clear();
        disk.kill();
        wires.forEach(Wire::close);
        wires.clear();
    }

    void cutPower() {
        disk.crash();
        kill();
        boots++;
        bootedAt = now();
    }

    void stepClock(long millis) {
        wallOffset += millis;
        steppedForward += Math.max(0, millis);
        steppedBack += Math.max(0, -millis);
    }

    /** Takes back all doubted downtime. Like a step back, that can make lifetimes longer. */
    void reinstate() {
        Caller admin = Caller.of(this);
        admin.administer(new AdminCommand(AdminCommand.Verb.REINSTATE, AdminCommand.Subject.ENGINE, "", Map.of()));
        admin.wire.cut();
        steppedBack += now();
    }

    /** The steps of the wall clock so far, added up for each direction. */
    record Steps(long forward, long back) {}

    Steps steps() {
        return new Steps(steppedForward, steppedBack);
    }

    Wire connect() {
        Wire wire = new Wire(owner);
        wires.removeIf(Wire::isClosed);
        wires.add(wire);
        return wire;
    }

    /** Runs until nothing is left to do without time passing. */
    void settle() {
        for (int steps = 0; scheduler.step(); steps++) {
            assertThat(steps).as("tasks before the engine is idle").isLessThan(100_000);
        }
    }

    /** Lets time pass, with each alarm served when it is due. */
    void pass(long millis) {
        long end = now() + millis;
        settle();
        do {
            scheduler.advanceTo(Math.min(end, scheduler.nextAlarm()));
            settle();
        } while (now() < end);
    }

    boolean isUp() {
        return owner != null;
    }

    /** What stopped the engine, or null. */
    Throwable failure() {
        return owner.stopped().handle((done, fault) -> fault).getNow(null);
    }

    Owner owner() {
        return owner;
    }

    State state() {
        return owner.broker().ledger().state();
    }

    int segmentBytes() {
        return segmentBytes;
    }

    int starts() {
        return starts;
    }

    int boots() {
        return boots;
    }

    long now() {
        return scheduler.now();
    }

    @Override
    public long nanoTime() {
        return (now() - bootedAt) * 1_000_000;
    }

    @Override
    public long wallMillis() {
        return now() + wallOffset;
    }

    @Override
    public Boot boot() {
        return new Boot("boot " + boots, now() - bootedAt);
    }
}
