package dev.detent.simulation.protocol;

import static dev.detent.simulation.Invariant.AN_IDLE_ENGINE_SLEEPS;
import static dev.detent.simulation.Invariant.DISK_USE_FALLS_BACK;
import static dev.detent.simulation.Invariant.EVERYTHING_DRAINS;
import static dev.detent.simulation.Invariant.HEARTBEATS_KEEP_THEIR_LENGTH;

import dev.detent.core.index.MessageIndex;
import dev.detent.core.state.MessageQueue;
import dev.detent.core.state.State;
import dev.detent.runtime.Caller;
import dev.detent.runtime.Census;
import dev.detent.runtime.Machine;
import dev.detent.simulation.Faults;
import dev.detent.simulation.World;
import dev.detent.wire.frame.Response;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.BooleanSupplier;

/** One run of the simulation: traffic under faults, then healing, then the reckoning. Each fifth seed has a group. */
public final class ProtocolWorld implements World {
    private static final int STEPS = 12_000;
    private static final long HOUR = 3_600_000;

    /** Longer than any delay or back-off. */
    private static final long LONGEST_WAIT = 6000;

    /** The reclaimer's slack and the open segment. The store bounds its spares and other files by itself. */
    private static final int IDLE_SEGMENTS = 3;

    private final Machine machine;
    private final Random random;
    private final Model model;
    private final Faults faults;
    private final Town town;
    private final List<Actor> actors = new ArrayList<>();
    private final int stepsPerFault;

    public ProtocolWorld(long seed) {
        SplittableRandom shape = new SplittableRandom(seed);
        machine = new Machine(
                shape.nextLong(),
                4096 << shape.nextInt(3),
                50_000L << shape.nextInt(4),
                seed % 5 == 4 ? Machine.GROUP : Map.of());
        machine.quickDisk = shape.nextBoolean();
        stepsPerFault = 100 << shape.nextInt(5);
        random = machine.random;
        model = new Model(machine);
        faults = new Faults(machine, () -> actors.forEach(Actor::hearLastWords));
        town = new Town(random, model);
        Coordinator coordinator = new Coordinator(machine);
        for (int i = shape.nextInt(2, 6); i > 0; i--) {
            actors.add(new Actor("actor" + i, machine, model, town, coordinator));
        }
    }

    @Override
    public List<Census> run() throws IOException {
        machine.start();
        defineQueues();
        drain();
        for (int step = 0; step < STEPS; step++) {
            step();
            faults.react();
        }
        faults.heal();
        catchUp();
        checkHeartbeat();
        machine.pass(2 * LONGEST_WAIT); // What is temporary lingers for ten seconds.
        List<Mailbox> mailboxes = drain();
        new Coroner(machine, model, mailboxes).drain();
        model.audit(mailboxes);
        checkAtRest();
        return List.of(machine.census);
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

    /** Lets the consumers that lived through the faults finish, so that a lost wake-up shows. */
    private void catchUp() {
        for (int round = 0, calmRounds = 0; calmRounds < 3; round++) {
            EVERYTHING_DRAINS.check(round < 200, "the clients never come to rest");
            boolean busy = false;
            for (Actor actor : actors) {
                busy |= actor.catchUp();
            }
            calmRounds = busy ? 0 : calmRounds + 1;
            machine.pass(LONGEST_WAIT);
        }
        actors.forEach(Actor::checkNothingWaits);
        actors.forEach(Actor::leave);
    }

    /** A silent client is pinged and dropped on time, with a step of the clock in each wait. */
    private void checkHeartbeat() {
        int interval = random.nextInt(2, 3000);
        int timeout = random.nextInt(2, 3000);
        Caller silent = new Caller(machine);
        silent.greet(interval, timeout);
        awaitExactly(interval, () -> !silent.take(Response.Ping.class).isEmpty());
        awaitExactly(timeout, silent.wire::isClosed);
    }

    private void awaitExactly(int millis, BooleanSupplier event) {
        int beforeStep = random.nextInt(millis);
        machine.pass(beforeStep);
        faults.stepClock();
        machine.pass(millis - beforeStep - 1);
        HEARTBEATS_KEEP_THEIR_LENGTH.check(!event.getAsBoolean(), "early", millis);
        machine.pass(1);
        HEARTBEATS_KEEP_THEIR_LENGTH.check(event.getAsBoolean(), "late", millis);
    }

    /** Returns the mailboxes that outlive connections, all now empty. */
    private List<Mailbox> drain() {
        Set<Mailbox> drained = new LinkedHashSet<>(town.queues);
        town.queues.forEach(actors.get(0)::drain);
        for (Actor actor : actors) {
            List<Mailbox> own = List.of(actor.ownQueue, actor.subscription);
            own.forEach(actor::drain);
            drained.addAll(own);
        }
        return List.copyOf(drained);
    }

    private void defineQueues() {
        Caller admin = Caller.of(machine);
        town.queues.forEach(queue -> admin.administer(queue.definition()));
        actors.forEach(actor -> admin.administer(actor.ownQueue.definition()));
        admin.wire.cut();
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
