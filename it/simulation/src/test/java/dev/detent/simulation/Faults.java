package dev.detent.simulation;

import static dev.detent.simulation.Invariant.A_FAILED_SYNC_STOPS_THE_ENGINE;
import static dev.detent.simulation.Invariant.ONLY_THE_DISK_STOPS_THE_ENGINE;

import dev.detent.runtime.Census;
import dev.detent.runtime.Machine;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import java.util.function.LongConsumer;

/** Breaks a machine as the seed dictates, and brings its engine back. */
public final class Faults {
    private static final int STEPS_WHILE_DEPOSED = 200;

    private final Machine machine;
    private final Random random;
    private final Census census;
    private final Rot rot;
    private final LongConsumer outage;

    /** The engine is to crash soon after it next does this. */
    private Census.Event ambush;

    private int countAtAmbush;
    private boolean healed;

    /** Nothing else happens while the engine is down, but for {@code engineGone}. */
    public Faults(Machine machine, Runnable engineGone) {
        this(machine, millis -> {
            engineGone.run();
            machine.scheduler.advanceTo(machine.now() + millis);
        });
    }

    /** {@code outage} lets so many milliseconds pass while the engine is down. */
    public Faults(Machine machine, LongConsumer outage) {
        this.machine = machine;
        this.random = machine.random;
        this.census = machine.census;
        this.rot = new Rot(machine);
        this.outage = outage;
    }

    public void inject() {
        census.lookForSpill(machine.state().messages());
        Inspection.checkCounts(machine);
        if (machine.isInGroup() && random.nextInt(5) == 0) {
            machine.depose();
            return;
        }
        switch (random.nextInt(19)) {
            case 0 -> restartAfter(Event.CLEAN_STOP, machine::stop);
            case 1 -> restartAfter(Event.KILL, machine::kill);
            case 2 -> restartAfter(Event.POWER_CUT, machine::cutPower);
            case 3, 4, 5 -> machine.disk.crashAfter(random.nextInt(20));
            case 6 -> machine.disk.failSyncAfter(random.nextInt(4));
            case 7 -> stepClock();
            case 8 -> fillDisk();
            case 9 -> freeDisk();
            case 10, 11 -> machine.scheduler.stallAnyWorker();
            case 12 -> machine.quickDisk = !machine.quickDisk;
            case 13 -> layAmbush();
            case 14, 15 -> rot.flipBit();
            default -> machine.scheduler.resume();
        }
    }

    /** Whether {@link #react} has something urgent to do. */
    public boolean haveStruck() {
        return machine.disk.isDown() || machine.failure() != null;
    }

    /** Call it after each step. It restarts the engine if a fault has struck, and fails if anything else stopped it. */
    public void react() {
        if (machine.disk.hasFailedSync() && !machine.disk.isDown() && random.nextInt(20) == 0) {
            machine.scheduler.resume();
            machine.settle();
            A_FAILED_SYNC_STOPS_THE_ENGINE.check(machine.failure() != null);
        }
        Throwable failure = machine.failure();
        if (machine.disk.isDown()) {
            restartAfter(Event.CRASH_IN_WRITE, this::crash);
        } else if (failure != null && machine.isInGroup() && failure.toString().contains("There is no room")) {
            // A group's proofs of ownership fill one of these tiny segments in seconds. No real file store has them.
            freeDisk();
            restartAfter(Event.FULL_DISK, this::crash);
        } else if (failure != null) {
            restartAfter(explain(failure, Event.FAILED_SYNC, Event.DAMAGE_FOUND_BY_READ), this::crash);
        } else if (machine.isDeposed() && random.nextInt(STEPS_WHILE_DEPOSED) == 0) {
            replaceDeposed();
        } else {
            rot.followLog();
            springAmbush();
        }
    }

    /** Ends all faults, present and planned. */
    public void heal() {
        freeDisk();
        healAllButAFullDisk();
    }

    public void healAllButAFullDisk() {
        healed = true;
        ambush = null;
        machine.disk.mendBits();
        machine.scheduler.resume();
        machine.settle();
        react();
        if (machine.isDeposed()) {
            replaceDeposed();
        }
        if (random.nextBoolean()) {
            restartAfter(Event.POWER_CUT, machine::cutPower);
        }
        machine.disk.callOffFaults();
        machine.pass(2000); // A full log looks for room once a second.
        machine.reinstate();
    }

    public void stepClock() {
        census.count(Event.CLOCK_STEP);
        machine.stepClock(Machine.anyStep(random));
    }

    public void freeDisk() {
        machine.disk.limitCapacity(Long.MAX_VALUE);
    }

    private void fillDisk() {
        census.count(Event.FULL_DISK);
        machine.disk.limitCapacity(machine.disk.usedBytes() + random.nextInt(2 * machine.segmentBytes()));
    }

    /** A crash at a random moment seldom hits these. */
    private void layAmbush() {
        ambush = List.of(Census.Event.COMPACTION, Census.Event.CHECKPOINT, Census.Event.SEGMENT_RELEASE)
                .get(random.nextInt(3));
        countAtAmbush = census.countOf(ambush);
    }

    private void springAmbush() {
        if (ambush != null && census.countOf(ambush) > countAtAmbush) {
            census.count(
                    switch (ambush) {
                        case COMPACTION -> Event.CRASH_IN_COMPACTION;
                        case CHECKPOINT -> Event.CRASH_IN_CHECKPOINT;
                        default -> Event.CRASH_IN_RELEASE;
                    });
            ambush = null;
            machine.disk.crashAfter(random.nextInt(10));
        }
    }

    private void replaceDeposed() {
        restartAfter(Event.DEPOSITION, () -> {
            if (random.nextBoolean()) {
                machine.tellDeposed();
            }
            machine.kill();
        });
    }

    private void restartAfter(Event event, Runnable end) {
        census.count(event);
        end.run();
        if (random.nextInt(4) == 0) {
            stepClock();
        }
        while (!machine.isUp()) {
            outage.accept(random.nextInt(random.nextBoolean() ? 50 : 6000));
            tryToStart();
        }
        if (machine.state().expiries().doubts().stream().anyMatch(doubt -> doubt.millis() > 3_600_000)) {
            census.count(Event.DOUBTED_HOURS);
        }
    }

    private void tryToStart() {
        int choice = healed ? -1 : random.nextInt(9);
        switch (choice) {
            case 0, 1, 2 -> machine.disk.crashAfter(random.nextInt(60));
            case 3 -> machine.disk.failSyncAfter(random.nextInt(8));
            default -> {}
        }
        try {
            if (machine.isInGroup()) {
                machine.startAs(random.nextInt(Machine.MEMBERS), random.nextInt(4000));
            } else {
                machine.start();
            }
        } catch (IOException e) {
            census.count(
                    machine.disk.isDown()
                            ? Event.CRASH_IN_RECOVERY
                            : explain(e, Event.FAILED_SYNC_IN_RECOVERY, Event.DAMAGE_FOUND_BY_RECOVERY));
            crash();
        }
    }

    /** Damage that the engine has named is mended, so that the run can show that it did no other harm. */
    private Event explain(Throwable failure, Event ifFailedSync, Event ifDamage) {
        if (machine.disk.hasFailedSync() && failure instanceof IOException) {
            return ifFailedSync;
        }
        if (!rot.isNamedBy(failure)) {
            throw new AssertionError(ONLY_THE_DISK_STOPS_THE_ENGINE + " is broken: " + failure, failure);
        }
        machine.disk.mendBits();
        return ifDamage;
    }

    private void crash() {
        if (random.nextInt(3) == 0) {
            machine.kill();
        } else {
            machine.cutPower();
        }
    }
}
