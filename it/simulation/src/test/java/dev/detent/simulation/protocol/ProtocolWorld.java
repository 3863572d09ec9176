package dev.detent.simulation.protocol;

import static dev.detent.simulation.Invariant.EVERYTHING_DRAINS;

import dev.detent.runtime.Caller;
import dev.detent.runtime.Census;
import dev.detent.runtime.Machine;
import dev.detent.simulation.Event;
import dev.detent.simulation.Faults;
import dev.detent.simulation.Inspection;
import dev.detent.simulation.Trials;
import dev.detent.simulation.World;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;

/**
 * Modelled clients speak the protocol to one engine, and so can judge each frame. Each fifth seed has a group. A disk
 * that is full when the faults end stays so, for a lone engine, until the clients have drained it.
 */
public final class ProtocolWorld implements World {
    private static final int STEPS = 12_000;

    /** Longer than any delay or back-off. */
    private static final long LONGEST_WAIT = 6000;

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
        if (machine.isInGroup()) {
            faults.freeDisk(); // Its proofs of ownership would use up the reserve of these tiny segments.
        }
        faults.healAllButAFullDisk();
        if (machine.log().isFull()) {
            machine.census.count(Event.DRAIN_OF_A_FULL_DISK);
        }
        catchUp();
        Trials trials = new Trials(machine, faults);
        trials.tryHeartbeat();
        machine.pass(2 * LONGEST_WAIT); // What is temporary lingers for ten seconds.
        if (machine.log().isFull()) {
            drain();
        }
        faults.freeDisk();
        machine.pass(LONGEST_WAIT); // A dead letter is a copy, so it waits for room.
        List<Mailbox> mailboxes = drain();
        new Coroner(machine, model, mailboxes).drain();
        model.audit(mailboxes);

        Inspection.checkAtRest(machine);
        trials.tryLocks();
        return List.of(machine.census);
    }

    private void step() {
        int choice = random.nextInt(100);
        if (random.nextInt(stepsPerFault) == 0) {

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
}
