package dev.detent.simulation.protocol;

import static dev.detent.simulation.Invariant.EVERYTHING_DRAINS;

import dev.detent.runtime.Letter;
import dev.detent.runtime.Machine;
import dev.detent.simulation.Event;
import dev.detent.wire.frame.Request;
import java.util.List;
import java.util.Random;
import java.util.UUID;

/** A simulated application. The seed decides what it does next, and how its network behaves. */
final class Actor {
    final Mailbox ownQueue;

    /** Its own if it has a client ID, and otherwise the team's. */
    final Mailbox subscription;

    private final String clientId;
    private final Machine machine;
    private final Model model;
    private final Town town;
    private final Coordinator coordinator;
    private final Random random;
    private final int sendPercent;
    private final int rollBackOneIn;
    /** Its wall clock is its own, and is mostly wrong. */
    private long wallOffset = Machine.TRUE_WALL_OFFSET;

    private Visit visit;

    Actor(String name, Machine machine, Model model, Town town, Coordinator coordinator) {
        this.machine = machine;
        this.model = model;
        this.town = town;
        this.coordinator = coordinator;
        this.random = machine.random;
        this.clientId = random.nextBoolean() ? name : null;
        this.ownQueue = Mailbox.queue(name, false, false, 3);
        this.subscription = clientId == null ? town.team : Mailbox.subscription(name, true, false, random);
        this.sendPercent = random.nextInt(5, 40);
        this.rollBackOneIn = random.nextInt(2, 7);
    }

    void step() {
        if (visit == null) {
            arrive();
        } else if (visit.link.isCut()) {
            visit.link.carryToEngine(chunkBytes());
            if (random.nextInt(4) == 0) {
                recover();
            }
        } else {
            switch (random.nextInt(4)) {
                case 0 -> visit.link.carryToEngine(chunkBytes());
                case 1 -> visit.read(chunkBytes());
                default -> act();
            }
        }
    }

    /** Hears all that an engine that has gone had sent. */
    void hearLastWords() {
        if (visit != null) {
            visit.read(Integer.MAX_VALUE);
        }
    }

    void leave() {
        if (visit != null) {
            visit.link.close();
            visit = null;
        }
    }

    /** Settles all that it has and asks for more, on a healthy engine. Returns whether it had anything to do. */
    boolean catchUp() {
        if (visit != null) {
            visit.pump();
        }
        if (visit == null || visit.link.isCut()) {
            recover();
            return true;
        }
        boolean busy = !visit.link.isIdle() || !coordinator.isIdle();
        for (Booth booth : visit.booths) {
            if (visit.isReady() && !booth.isWaiting()) {
                for (Feed feed : booth.openFeeds()) {
                    busy |= takeAll(booth, feed);
                    feed.grant(1 << 20, 1 << 30);
                }
                booth.commit();
                coordinator.advance(visit.link);
            }
        }
        visit.pump();
        return busy;
    }

    void checkNothingWaits() {
        visit.booths.forEach(booth -> booth.openFeeds().forEach(feed -> feed.omissions.checkNothingWaits()));
    }

    /** Receives all that a mailbox has, on a healthy and otherwise idle engine. This also creates a subscription. */
    void drain(Mailbox mailbox) {
        visit = new Visit(machine, model, clientId, null);
        visit.alone = true;
        Booth booth = visit.addDesk(Booth.Mode.AUTOMATIC, coordinator);
        visit.pump();
        Feed feed = booth.open(mailbox, false);
        feed.grant(Integer.MAX_VALUE, Integer.MAX_VALUE);
        do {
            feed.poll(booth);
            visit.pump();
            EVERYTHING_DRAINS.check(visit.isReady() && visit.link.isIdle(), "a call has no answer", machine.failure());
        } while (takeAll(booth, feed));
        leave();
    }

    private static boolean takeAll(Booth booth, Feed feed) {
        boolean any = feed.hasPrefetched();
        while (feed.hasPrefetched()) {
            booth.take(feed);
        }
        return any;
    }

    private void arrive() {
        UUID identity = random.nextInt(4) == 0 ? null : new UUID(random.nextLong(), random.nextLong());
        visit = new Visit(machine, model, clientId, identity);
        for (int i = random.nextInt(1, 4); i > 0; i--) {
            visit.addDesk(any(List.of(Booth.Mode.values())), coordinator);
        }
        town.replies = visit.temporaryQueue;
    }

    private void recover() {
        if (visit != null && visit.link.canReconnect() && random.nextInt(8) > 0) {
            visit.link.reconnect();
        } else {
            leave();
            arrive();
        }
    }

    private void act() {
        Booth booth = any(visit.booths);
        if (random.nextInt(400) == 0) {
            machine.census.count(Event.DROPPED_CONNECTION);
            visit.link.cut();
        } else if (!visit.isReady() || booth.isWaiting()) {
            return;
        } else if (random.nextInt(30) == 0) {
            coordinator.advance(visit.link);
        } else if (booth.canStartBranch() && random.nextInt(3) == 0) {
            booth.startBranch();
        } else if (random.nextInt(100) < sendPercent) {
            send(booth);
        } else if (booth.openFeeds().isEmpty() || (booth.openFeeds().size() < 3 && random.nextInt(30) == 0)) {
            openConsumer(booth);
        } else {
            consume(booth, any(booth.openFeeds()));
        }
    }

    /** A burst can be larger than the whole reserve of the log. */
    private void send(Booth booth) {
        for (int left = random.nextInt(150) == 0 ? 12 : 0; left > 0; left--) {
            booth.send(Letter.plain(model.sent().size(), ownQueue.address(), random.nextInt(4) > 0, 4000), false);
        }
        if (random.nextInt(20) == 0) {
            machine.census.count(Event.CLIENT_CLOCK_STEP);
            wallOffset = Machine.TRUE_WALL_OFFSET + Machine.anyStep(random);
        }
        booth.send(town.newLetter(ownQueue).stamped(machine.now() + wallOffset), random.nextBoolean());
    }

    private void consume(Booth booth, Feed feed) {
        if (feed.hasPrefetched() && random.nextInt(4) > 0) {
            booth.take(feed);
            return;
        }
        switch (random.nextInt(20)) {
            case 0 -> {
                machine.census.count(Event.GIVE_BACK);
                visit.link.write(new Request.GiveBack(feed.giveBack()));
            }
            case 1, 2 -> booth.close(feed);
            case 3 -> visit.browse(town.anyQueueOr(ownQueue), random.nextBoolean(), 0);
            case 4, 5 -> feed.poll(booth);
            case 6, 7, 8, 9, 10 -> settle(booth);
            default -> feed.grant(random.nextInt(1, 12), random.nextInt(1, 8000));
        }
    }

    private void settle(Booth booth) {
        if (random.nextInt(rollBackOneIn) == 0) {
            booth.rollBack();
        } else {
            booth.commit();
        }
    }

    private void openConsumer(Booth booth) {
        Mailbox mailbox = switch (random.nextInt(12)) {
            case 0 -> visit.temporaryQueue;
            case 1, 2 -> clientId == null ? town.crowd : Mailbox.subscription(null, false, false, random);
            case 3, 4, 5 -> subscription;
            default -> town.anyQueueOr(ownQueue);
        };
        if (mailbox.shared || !visit.isReading(mailbox)) {
            // The one consumer of a queue in strict order must want every message.
            booth.open(mailbox, !mailbox.address().isTopic() && !mailbox.strict && random.nextInt(3) == 0);
        }
    }

    private <T> T any(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private int chunkBytes() {
        return random.nextInt(4) == 0 ? random.nextInt(1, 200) : Integer.MAX_VALUE;
    }
}
