package dev.detent.runtime;

import static dev.detent.runtime.Invariant.EVERYTHING_DRAINS;

import dev.detent.wire.Address;
import java.util.List;
import java.util.Random;

/** A simulated application. The seed decides what it does next, and how its network behaves. */
final class Actor {
    static final Address TOPIC = Address.topic("news");

    private static final long[] LIFETIMES = {0, 0, 0, 0, 0, 20, 400, 5_000, 3_600_000};
    private static final int[] PRIORITIES = {4, 4, 4, 0, 9};

    final Mailbox ownQueue;
    final Mailbox subscription;

    private final String name;
    private final Machine machine;
    private final Model model;
    private final Random random;
    private final List<Mailbox> sharedQueues;
    private final int sendPercent;
    private Visit visit;

    Actor(String name, Machine machine, Model model, List<Mailbox> sharedQueues) {
        this.name = name;
        this.machine = machine;
        this.model = model;
        this.random = machine.random;
        this.sharedQueues = sharedQueues;
        this.ownQueue = Mailbox.queue(name, false);
        this.subscription = Mailbox.subscription(TOPIC, name, random.nextBoolean());
        this.sendPercent = random.nextInt(5, 40);
    }

    void step() {
        if (visit == null) {
            Visit.Mode[] modes = Visit.Mode.values();
            visit = new Visit(machine, model, name, modes[random.nextInt(modes.length)]);
        } else if (visit.isOver()) {
            visit.wire.carryToEngine(pieceBytes());
            if (random.nextInt(4) == 0) {
                leave();
            }
        } else {
            switch (random.nextInt(4)) {
                case 0 -> visit.wire.carryToEngine(pieceBytes());
                case 1 -> visit.read(pieceBytes());
                default -> act();
            }
        }
    }

    /** Hears what the engine has sent so far, and ends the connection. */
    void leave() {
        if (visit != null) {
            visit.read(Integer.MAX_VALUE);
            visit.end();
            visit.wire.cut();
            visit = null;
        }
    }

    /** Receives all that a mailbox has, on a healthy and otherwise idle engine. This also creates it. */
    void drain(Mailbox mailbox) {
        visit = new Visit(machine, model, name, Visit.Mode.AUTOMATIC);
        visit.alone = true;
        awaitAnswer();
        visit.open(mailbox, mailbox.evenOnly);
        awaitAnswer();
        visit.grant(Integer.MAX_VALUE, Integer.MAX_VALUE);
        boolean found;
        do {
            visit.poll();
            awaitAnswer();
            found = visit.feed().hasPrefetched();
            while (visit.feed().hasPrefetched()) {
                visit.take();
            }
        } while (found);
        leave();
    }

    private void awaitAnswer() {
        visit.wire.carryToEngine(Integer.MAX_VALUE);
        machine.settle();
        visit.read(Integer.MAX_VALUE);
        EVERYTHING_DRAINS.check(!visit.isWaiting() && !visit.isOver(), "a call has no answer", machine.failure());
    }

    private void act() {
        if (random.nextInt(500) == 0) {
            machine.census.count(Census.Event.DROPPED_CONNECTION);
            visit.end();
        } else if (visit.isWaiting()) {
            return;
        } else if (random.nextInt(100) < sendPercent) {
            visit.send(newLetter(), random.nextBoolean());
        } else if (visit.feed() == null) {
            openConsumer();
        } else if (visit.feed().hasPrefetched() && random.nextInt(4) > 0) {
            visit.take();
        } else {
            steer();
        }
    }

    private void steer() {
        switch (random.nextInt(20)) {
            case 0 -> visit.rollBack();
            case 1 -> visit.giveBack();
            case 2, 3 -> visit.closeConsumer();
            case 4 -> visit.browse(anyQueue(), random.nextBoolean(), 0);
            case 5, 6 -> visit.poll();
            case 7, 8, 9, 10, 11 -> visit.commit();
            default -> visit.grant(random.nextInt(1, 12), random.nextInt(1, 8000));
        }
    }

    private void openConsumer() {
        Mailbox mailbox = switch (random.nextInt(6)) {
            case 0 -> Mailbox.subscription(TOPIC, null, random.nextBoolean());
            case 1, 2 -> subscription;
            default -> anyQueue();
        };
        visit.open(mailbox, mailbox.address.isTopic() ? mailbox.evenOnly : random.nextInt(3) == 0);
    }

    private Letter newLetter() {
        return new Letter(
                model.nextNumber(),
                random.nextInt(4) == 0 ? TOPIC : anyQueue().address,
                random.nextInt(4) > 0,
                PRIORITIES[random.nextInt(PRIORITIES.length)],
                LIFETIMES[random.nextInt(LIFETIMES.length)],
                random.nextInt(random.nextInt(40) == 0 ? 6000 : 400));
    }

    private Mailbox anyQueue() {
        int choice = random.nextInt(sharedQueues.size() + 1);
        return choice < sharedQueues.size() ? sharedQueues.get(choice) : ownQueue;
    }

    private int pieceBytes() {
        return random.nextInt(4) == 0 ? random.nextInt(1, 200) : Integer.MAX_VALUE;
    }
}
