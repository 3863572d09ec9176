package dev.detent.simulation.protocol;

import dev.detent.runtime.Letter;
import dev.detent.wire.Address;
import java.util.List;
import java.util.Random;

/** The destinations that all simulated applications know, and the letters that they write to them. */
final class Town {
    private static final long[] LIFETIMES = {0, 0, 0, 0, 0, 20, 400, 5_000, 3_600_000};
    private static final int[] PRIORITIES = {4, 4, 4, 0, 9};

    final List<Mailbox> queues = List.of(
            Mailbox.queue("orders", true, false, 2),
            Mailbox.queue("bills", true, false, 4),
            Mailbox.queue("ledger", true, true, 3));

    /** Two subscriptions that the clients without a client ID share. */
    final Mailbox team;

    final Mailbox crowd;

    /** The temporary queue that was last made known. It may have gone. */
    Mailbox replies;

    private final Random random;
    private final Model model;
    private final int groupPercent;

    Town(Random random, Model model) {
        this.random = random;
        this.model = model;
        this.team = Mailbox.subscription("team", true, true, random);
        this.crowd = Mailbox.subscription("crowd", false, true, random);
        this.groupPercent = random.nextInt(3) * 35;
    }

    Mailbox anyQueueOr(Mailbox own) {
        int choice = random.nextInt(queues.size() + 1);
        return choice < queues.size() ? queues.get(choice) : own;
    }

    Letter newLetter(Mailbox ownQueue) {
        Address to = switch (random.nextInt(24)) {
            case 0 -> replies.address();
            case 1, 2, 3, 4, 5, 6 -> Mailbox.TOPICS.get(random.nextInt(Mailbox.TOPICS.size()));
            default -> anyQueueOr(ownQueue).address();
        };
        long lifetime = LIFETIMES[random.nextInt(LIFETIMES.length)];
        long delay = random.nextInt(10) == 0 ? random.nextInt(2000) : 0;
        return new Letter(
                model.sent().size(),
                to,
                random.nextInt(4) > 0,
                PRIORITIES[random.nextInt(PRIORITIES.length)],
                lifetime,
                lifetime == 0 ? delay : Math.min(delay, lifetime),
                random.nextInt(100) < groupPercent ? "group " + random.nextInt(3) : null,
                random.nextInt(random.nextInt(40) == 0 ? 6000 : 400),
                random.nextInt(10) == 0 ? random.nextInt(1, 4) : 0);
    }
}
