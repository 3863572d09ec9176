package dev.detent.simulation;

import static dev.detent.simulation.Invariant.ONLY_THE_DISK_STOPS_THE_ENGINE;

import dev.detent.runtime.Census;
import dev.detent.runtime.Machine;
import java.io.IOException;
import java.util.Random;

/** Breaks the machine as the seed dictates, and brings the engine back. */
public final class Faults {
    private static final int STEPS_WHILE_DEPOSED = 200;

    private final Machine machine;
    private final Random random;
    private final Census census;
    private final Runnable engineGone;
    private boolean syncWillFail;

    public Faults(Machine machine, Runnable engineGone) {
        this.machine = machine;
        this.random = machine.random;
        this.census = machine.census;
        this.engineGone = engineGone;
    }

    public void inject() {
        if (machine.isInGroup() && random.nextInt(5) == 0) {
            machine.depose();
            return;
        }
        switch (random.nextInt(16)) {
            case 0 -> restartAfter(Event.CLEAN_STOP, machine::stop);
            case 1 -> restartAfter(Event.KILL, machine::kill);
            case 2 -> restartAfter(Event.POWER_CUT, machine::cutPower);
            case 3, 4, 5 -> machine.disk.crashAfter(random.nextInt(20));
            case 6 -> {
                syncWillFail = true;
                machine.disk.failNextSync();
            }
            case 7 -> stepClock();
            case 8 -> {
                census.count(Event.FULL_DISK);
                machine.disk.limitCapacity(machine.disk.usedBytes() + random.nextInt(2 * machine.segmentBytes()));
            }
            case 9 -> freeDisk();
            case 10, 11 -> machine.scheduler.stallAnyWorker();
            case 12 -> machine.quickDisk = !machine.quickDisk;
            default -> machine.scheduler.resume();
        }
    }

    /** Restarts the engine if a planned fault has struck, and fails if anything else has stopped it. */
    public void react() {
        Throwable failure = machine.failure();
        if (machine.disk.isDown()) {
            restartAfter(Event.CRASH_IN_WRITE, this::crash);
        } else if (failure != null && syncWillFail && isFromDisk(failure)) {
            restartAfter(Event.FAILED_SYNC, this::crash);
        } else if (failure != null) {
            throw unexpected(failure);
        } else if (machine.isDeposed() && random.nextInt(STEPS_WHILE_DEPOSED) == 0) {
            replaceDeposed();
        }
    }

    /** Ends all faults, present and planned. */
    public void heal() {
        freeDisk();
        machine.scheduler.resume();
        machine.settle();
        react();
        if (machine.isDeposed()) {
            replaceDeposed();
        }
        if (syncWillFail || random.nextBoolean()) {
            restartAfter(Event.POWER_CUT, machine::cutPower);
        }
        machine.disk.crashAfter(Integer.MAX_VALUE);
        machine.pass(2000); // A full log looks for room once a second.
        machine.reinstate();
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
        syncWillFail = false;
        engineGone.run();
        if (random.nextInt(4) == 0) {
            stepClock();
        }
        while (!machine.isUp()) {
            machine.scheduler.advanceTo(machine.now() + random.nextInt(random.nextBoolean() ? 50 : 6000));
            tryToStart();
        }
        if (machine.state().expiries().doubts().stream().anyMatch(doubt -> doubt.millis() > 3_600_000)) {
            census.count(Event.DOUBTED_HOURS);
        }
    }

    public void stepClock() {
        census.count(Event.CLOCK_STEP);
        machine.stepClock(Machine.anyStep(random));
    }

    private void tryToStart() {
        if (random.nextInt(3) == 0) {
            machine.disk.crashAfter(random.nextInt(60));
        }
        try {
            if (machine.isInGroup()) {
                machine.startAs(random.nextInt(Machine.MEMBERS), random.nextInt(4000));
            } else {
                machine.start();
            }
        } catch (IOException e) {
            if (!machine.disk.isDown()) {
                throw unexpected(e);
            }
            census.count(Event.CRASH_IN_RECOVERY);
            crash();
        }
    }

    private void crash() {
        if (random.nextInt(3) == 0) {
            machine.kill();
        } else {
            machine.cutPower();
        }
    }

    private void freeDisk() {
        machine.disk.limitCapacity(Long.MAX_VALUE);
    }

    private static AssertionError unexpected(Throwable failure) {
        return new AssertionError(ONLY_THE_DISK_STOPS_THE_ENGINE + " is broken", failure);
    }

    private static boolean isFromDisk(Throwable failure) {
        return failure instanceof IOException && failure.getMessage().contains("sync");
    }
}
