package dev.detent.simulation;

import static dev.detent.simulation.Invariant.AN_IDLE_ENGINE_SLEEPS;
import static dev.detent.simulation.Invariant.DISK_USE_FALLS_BACK;
import static dev.detent.simulation.Invariant.EVERYTHING_DRAINS;
import static dev.detent.simulation.Invariant.WHAT_LEAVES_IS_COUNTED;

import dev.detent.core.index.MessageIndex;
import dev.detent.core.state.MessageQueue;
import dev.detent.core.state.QueueCounters;
import dev.detent.core.state.State;
import dev.detent.runtime.Machine;
import java.io.IOException;
import java.util.List;

/** The checks that look inside an engine, for what no client can see. */
public final class Inspection {
    private static final long HOUR = 3_600_000;

    /** The reclaimer's slack and the open segment. The store bounds its spares and other files by itself. */
    private static final int IDLE_SEGMENTS = 3;

    private Inspection() {}

    static void checkCounts(Machine machine) {
        for (MessageQueue queue : machine.state().catalog().all()) {
            QueueCounters counts = queue.counters();
            long left = counts.acknowledged()
                    + counts.expired()
                    + counts.deadLettered()
                    + counts.moved()
                    + counts.cleared();
            WHAT_LEAVES_IS_COUNTED.check(
                    counts.enqueued() - left == queue.backlog().size(), queue.name());
        }
    }

    /** All has been consumed, and the engine has had some seconds to tidy up. */
    public static void checkEmpty(Machine machine) throws IOException {
        MessageIndex index = machine.state().messages();
        EVERYTHING_DRAINS.check(machine.failure() == null, machine.failure());
        EVERYTHING_DRAINS.check(
                index.size() == 0 && index.cachedBytes() == 0 && machine.state().entries() == 0, index.size());
        checkCounts(machine);
        List<String> files = machine.disk.list();
        long segments =
                files.stream().filter(file -> file.startsWith("segment-")).count();
        DISK_USE_FALLS_BACK.check(segments <= IDLE_SEGMENTS, files);
    }

    /** All has been consumed, and all clients have left. */
    public static void checkAtRest(Machine machine) throws IOException {
        machine.pass(5000);
        checkEmpty(machine);

        machine.pass(2 * HOUR); // Each consumed message's deadline may still ring once.
        State state = machine.state();
        EVERYTHING_DRAINS.check(
                state.outcomes().clients().isEmpty() && state.inDoubt().isEmpty(), state.inDoubt());
        EVERYTHING_DRAINS.check(state.catalog().all().stream().allMatch(MessageQueue::isDurable), "a queue is left");
        long tasks = machine.scheduler.tasksRun();
        long operations = machine.disk.operations();
        machine.pass(24 * HOUR);
        AN_IDLE_ENGINE_SLEEPS.check(machine.scheduler.tasksRun() == tasks && machine.disk.operations() == operations);
    }
}
