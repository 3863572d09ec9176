package dev.detent.runtime;

import static dev.detent.runtime.Invariant.AN_IDLE_ENGINE_SLEEPS;
import static dev.detent.runtime.Invariant.DISK_USE_FALLS_BACK;
import static dev.detent.runtime.Invariant.EVERYTHING_DRAINS;

import dev.detent.core.index.MessageIndex;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;

/** One run of the simulation: traffic under faults, then healing, then the reckoning. */
final class World {
    private static final int STEPS = 12_000;
    private static final long HOUR = 3_600_000;

    /** The reclaimer's slack and the open segment. The store bounds its spares and other files by itself. */
    private static final int IDLE_SEGMENTS = 3;

    private final Machine machine;
    private final Random random;
    private final Model model;
    private final Faults faults;
    private final List<Mailbox> sharedQueues = List.of(Mailbox.queue("orders", true), Mailbox.queue("bills", true));
    private final List<Actor> actors = new ArrayList<>();
    private final int stepsPerFault;

    World(long seed) {
        SplittableRandom shape = new SplittableRandom(seed);
        machine = new Machine(shape.nextLong(), 4096 << shape.nextInt(3), 50_000L << shape.nextInt(4), Map.of());
        machine.quickDisk = shape.nextBoolean();
        stepsPerFault = 100 << shape.nextInt(5);
        random = machine.random;
        model = new Model(machine);
        faults = new Faults(machine, () -> actors.forEach(Actor::leave));
        for (int i = shape.nextInt(2, 6); i > 0; i--) {
            actors.add(new Actor("actor" + i, machine, model, sharedQueues));
        }
    }

    Census run() throws IOException {
        machine.start();
        drain();
        for (int step = 0; step < STEPS; step++) {
            step();
            faults.react();
        }
        actors.forEach(Actor::leave);
        faults.heal();
        model.audit(drain());
        checkAtRest();
        return machine.census;
    }

    private void step() {
        int choice = random.nextInt(100);
        if (random.nextInt(stepsPerFault) == 0) {
            machine.census.lookForSpill(machine.state().messages());
            faults.inject();
        } else if (choice < 60) {
            actors.get(random.nextInt(actors.size())).step();
        } else if (choice < 96) {
            machine.scheduler.step();
        } else {
            machine.scheduler.advanceTo(machine.now() + random.nextInt(random.nextInt(10) == 0 ? 600 : 8));
        }
    }

    /** Returns the mailboxes that outlive connections, all now empty. */
    private List<Mailbox> drain() {
        List<Mailbox> drained = new ArrayList<>(sharedQueues);
        sharedQueues.forEach(actors.get(0)::drain);
        for (Actor actor : actors) {
            List<Mailbox> own = List.of(actor.ownQueue, actor.subscription);
            own.forEach(actor::drain);
            drained.addAll(own);
        }
        return drained;
    }

    private void checkAtRest() throws IOException {
        machine.pass(5000);
        MessageIndex index = machine.state().messages();
        EVERYTHING_DRAINS.check(machine.failure() == null, machine.failure());
        EVERYTHING_DRAINS.check(
                index.size() == 0 && index.cachedBytes() == 0 && machine.state().entries() == 0, index.size());
        List<String> files = machine.disk.list();
        long segments =
                files.stream().filter(file -> file.startsWith("segment-")).count();
        DISK_USE_FALLS_BACK.check(segments <= IDLE_SEGMENTS, files);

        machine.pass(2 * HOUR); // Each consumed message's deadline may still ring once.
        long tasks = machine.scheduler.tasksRun();
        long operations = machine.disk.operations();
        machine.pass(24 * HOUR);
        AN_IDLE_ENGINE_SLEEPS.check(machine.scheduler.tasksRun() == tasks && machine.disk.operations() == operations);
    }
}
