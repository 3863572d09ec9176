package dev.detent.simulation.protocol;

import static dev.detent.simulation.Invariant.A_POLL_FINDS_WHAT_IS_THERE;
import static dev.detent.simulation.Invariant.NOBODY_STARVES;
import static dev.detent.simulation.Invariant.ORDER_HOLDS;

import dev.detent.runtime.Letter;
import dev.detent.runtime.Machine;
import java.util.HashMap;
import java.util.Map;

/** Judges what the engine has <em>not</em> given to one consumer. */
final class Omissions {
    private static final int LOOK_BACK = 12;

    private final Feed feed;
    private final Mailbox mailbox;
    private final Machine machine;
    private final Model model;
    private final Map<Object, Integer> lastInLane = new HashMap<>();
    private int lastPriority = Integer.MAX_VALUE;

    Omissions(Feed feed, Machine machine, Model model) {
        this.feed = feed;
        this.mailbox = feed.mailbox;
        this.machine = machine;
        this.model = model;
    }

    /** No delivery passes an earlier message of its group; nor, if the consumer has no rival, of its lane. */
    void checkNoOvertaking(Copy delivered, long roundTick) {
        Sent earlier = delivered.sent.previous();
        for (int i = 0; i < LOOK_BACK && earlier != null; i++, earlier = earlier.previous()) {
            Copy copy = owed(earlier);
            if (copy == null
                    || copy.acknowledgement != null
                    || earlier.letter().delay() > 0
                    || earlier.mayHaveBeenSetAsideOn(machine)) {
                continue;
            }
            if (copy.group() != null) {
                ORDER_HOLDS.check(!copy.group().equals(delivered.group()), delivered, copy);
            } else {
                ORDER_HOLDS.check(mayBeElsewhere(copy, roundTick), delivered, copy);
            }
        }
    }

    /** When nobody else is sending or receiving, the whole order is known, but for groups, which can be held up. */
    void checkWholeOrder(Copy copy) {
        Letter letter = copy.sent.letter();
        Integer before = lastInLane.put(copy.sent.lane(), letter.number());
        ORDER_HOLDS.check(before == null || before < letter.number(), copy, before);
        ORDER_HOLDS.check(letter.priority() <= lastPriority, copy, lastPriority);
        lastPriority = letter.priority();
    }

    /** The engine has said that it has nothing for the consumer, which has credit. */
    void checkEmptyPoll(long askedAt, long askedTick) {
        for (Sent each : model.sent()) {
            Copy copy = each.work().doneBy() < askedAt && each.letter().delay() == 0 ? owed(each) : null;
            if (copy != null
                    && copy.group() == null
                    && copy.acknowledgement == null
                    && !each.mayHaveBeenSetAsideOn(machine)) {
                A_POLL_FINDS_WHAT_IS_THERE.check(mayBeElsewhere(copy, askedTick), copy);
            }
        }
    }

    /** All consumers have credit and have settled all that they got, and every wait has had time to end. */
    void checkNothingWaits() {
        for (Sent each : model.sent()) {
            Copy copy = owed(each);
            if (copy != null && !mayWaitForRoom(copy)) {
                NOBODY_STARVES.check(copy.acknowledgement != null && !copy.acknowledgement.isUndone(), copy);
            }
        }
    }

    /** A dead letter cannot be written to a full disk, and the rest of its group waits behind it. */
    private boolean mayWaitForRoom(Copy copy) {
        return machine.log().isFull()
                && copy.group() != null
                && mailbox.copies.values().stream()
                        .anyMatch(
                                other -> other.mayBeCondemned() && copy.group().equals(other.group()));
    }

    /** The copy, if the consumer wants it, no consumer is known to hold it, and it has no other way out. */
    private Copy owed(Sent message) {
        Letter letter = message.letter();
        boolean wanted = mailbox.takes(letter) && (!feed.evenOnly || letter.isEven());
        // A subscription that ends with its consumers may be younger than the message.
        if (!wanted || !mailbox.outlivesConnections() || !message.work().isDone() || !message.mustRemainOn(machine)) {
            return null;
        }
        Copy copy = mailbox.copyOf(message);
        return copy.holder != null || copy.mayBeCondemned() ? null : copy;
    }

    /** A delivery to a rival may be on its way, and so may another session's rollback. */
    private boolean mayBeElsewhere(Copy copy, long tick) {
        return mailbox.shared || copy.releasedAt > tick || copy.mayBackOff();
    }
}
