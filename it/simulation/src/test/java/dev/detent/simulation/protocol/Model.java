package dev.detent.simulation.protocol;

import static dev.detent.simulation.Invariant.A_GROUP_HAS_ONE_HOLDER;
import static dev.detent.simulation.Invariant.CONFIRMED_IS_FINAL;
import static dev.detent.simulation.Invariant.CONFIRMED_IS_NEVER_LOST;
import static dev.detent.simulation.Invariant.CONTENT_HOLDS;
import static dev.detent.simulation.Invariant.IDS_ARE_UNIQUE;
import static dev.detent.simulation.Invariant.NON_PERSISTENT_ENDS_WITH_THE_ENGINE;
import static dev.detent.simulation.Invariant.NOTHING_EXPIRES_EARLY;
import static dev.detent.simulation.Invariant.NOTHING_IS_DELIVERED_EARLY;
import static dev.detent.simulation.Invariant.NOTHING_IS_DELIVERED_LATE;
import static dev.detent.simulation.Invariant.ONE_CONSUMER_AT_A_TIME;
import static dev.detent.simulation.Invariant.ONLY_FAILURES_CONDEMN;
import static dev.detent.simulation.Invariant.RECEIPTS_ARE_HONOURED;
import static dev.detent.simulation.Invariant.REPEATS_COUNT_HIGHER;
import static dev.detent.simulation.Invariant.SELECTION_HOLDS;

import dev.detent.runtime.Letter;
import dev.detent.runtime.Machine;
import dev.detent.simulation.Event;
import dev.detent.simulation.Work;
import dev.detent.wire.Address;
import dev.detent.wire.Id;
import dev.detent.wire.Parcel;
import dev.detent.wire.frame.Response;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** All that the clients have said and heard. It judges the engine by that alone, and never looks inside it. */
final class Model {
    private record Lane(Object sender, Address to, int priority) {}

    private final Machine machine;
    private final List<Sent> sent = new ArrayList<>();
    private final Map<Lane, Sent> lastInLane = new HashMap<>();
    private final Set<Id> firstIds = new HashSet<>();
    private long ticks;

    Model(Machine machine) {
        this.machine = machine;
    }

    /** Orders events within one millisecond. */
    long tick() {
        return ++ticks;
    }

    List<Sent> sent() {
        return sent;
    }

    void welcomed(Response.Welcome welcome) {
        IDS_ARE_UNIQUE.check(firstIds.add(new Id(welcome.incarnation(), welcome.connection(), 1)), welcome);
    }

    /** A sender's letters are committed in the order in which it sends them. */
    void sending(Letter letter, Object sender, Work work) {
        Lane lane = new Lane(sender, letter.to(), letter.priority());
        Sent message = new Sent(
                letter,
                lane,
                lastInLane.get(lane),
                work,
                machine.now(),
                machine.starts(),
                machine.boots(),
                machine.steps());
        sent.add(message);
        lastInLane.put(lane, message);
    }

    /** A delivery has reached a consumer that first asked for messages at {@code askedAt}. */
    Copy delivered(Feed feed, Response.Deliver delivery, long askedAt) {
        Copy copy = shown(feed.mailbox, feed.evenOnly, delivery.parcel());
        REPEATS_COUNT_HIGHER.check(delivery.parcel().deliveryCount() > copy.seenCount, copy, delivery);
        ONLY_FAILURES_CONDEMN.check(copy.leastFailures < feed.mailbox.failureLimit, copy);
        RECEIPTS_ARE_HONOURED.check(!copy.gone, copy);
        checkLifetime(copy.sent, delivery.lifetime(), askedAt);
        hold(feed, copy);
        machine.census.trace(copy.sent.letter().number() + machine.now());
        return copy;
    }

    void hold(Feed feed, Copy copy) {
        ONE_CONSUMER_AT_A_TIME.check(copy.holder == null, copy);
        copy.proveUnacknowledged();
        copy.holder = feed;
        String group = copy.group();
        if (group != null) {
            machine.census.count(Event.GROUPED_DELIVERY);
            for (Copy other : copy.mailbox.copies.values()) {
                // A subscription that ends with its consumers is another one when the next opens.
                boolean inOtherHands = other.holder != null
                        && other.holder != feed
                        && other.acknowledgement == null
                        && (other.holder.open || copy.mailbox.outlivesConnections());
                A_GROUP_HAS_ONE_HOLDER.check(!inOtherHands || !group.equals(other.group()), copy, other);
            }
        }
    }

    void browsed(Mailbox queue, boolean evenOnly, Parcel parcel, long askedAt) {
        Copy copy = shown(queue, evenOnly, parcel);
        CONFIRMED_IS_FINAL.check(copy.acknowledgement == null || copy.acknowledgement.doneBy() >= askedAt, copy);
        if (copy.sent.letter().lifetime() > 0) {
            checkNotLate(copy.sent, 1, askedAt);
        }
        machine.census.count(Event.BROWSED_MESSAGE);
    }

    /** Accounts for every message, once these lasting mailboxes and the dead letters have been drained. */
    void audit(List<Mailbox> mailboxes) {
        for (Mailbox mailbox : mailboxes) {
            for (Copy copy : mailbox.copies.values()) {
                // It never came back, so the work that acknowledged it was done, with all its sends.
                Work work = copy.acknowledgement;
                if (work != null && copy.sent.mustRemainOn(machine) && !work.isUndone()) {
                    work.proveDone(machine.now(), copy);
                }
            }
        }
        for (Mailbox mailbox : mailboxes) {
            for (Sent each : sent) {
                if (mailbox.takes(each.letter()) && each.work().isDone() && each.mustRemainOn(machine)) {
                    Copy copy = mailbox.copyOf(each);
                    boolean consumed = copy.acknowledgement != null && copy.acknowledgement.isDone();
                    CONFIRMED_IS_NEVER_LOST.check(consumed || copy.deadLettered, copy);
                }
            }
        }
    }

    private Copy shown(Mailbox mailbox, boolean evenOnly, Parcel parcel) {
        Sent message = sent.get(Letter.numberOf(parcel.message()));
        Letter letter = message.letter();
        CONTENT_HOLDS.check(Arrays.equals(parcel.message(), letter.bytes()), letter);
        CONTENT_HOLDS.check(parcel.moreBytes() == letter.pieces() * letter.bodyBytes(), letter);
        SELECTION_HOLDS.check(mailbox.takes(letter) && (!evenOnly || letter.isEven()), letter, mailbox);
        NON_PERSISTENT_ENDS_WITH_THE_ENGINE.check(message.survivesOn(machine), letter);
        NOTHING_IS_DELIVERED_EARLY.check(machine.now() >= message.at() + letter.delay(), letter);
        message.work().proveDone(machine.now(), letter);
        return mailbox.copyOf(message);
    }

    private void checkLifetime(Sent message, long left, long askedAt) {
        Letter letter = message.letter();
        if (letter.lifetime() == 0) {
            NOTHING_EXPIRES_EARLY.check(left == 0, letter, left);
        } else {
            long doubt = message.mostDoubtedOn(machine);
            NOTHING_EXPIRES_EARLY.check(machine.now() + left + doubt >= message.at() + letter.lifetime(), letter, left);
            checkNotLate(message, left, askedAt);
        }
    }

    /** Across a reboot, a step back can hide downtime. A successor counts none of the time before it read the log. */
    private void checkNotLate(Sent message, long left, long askedAt) {
        long latestEnd = message.work().doneBy() + message.letter().lifetime();
        long hidden = message.boot() == machine.boots()
                ? 0
                : machine.steps().back() - message.steps().back();
        hidden += machine.steps().unseen() - message.steps().unseen();
        NOTHING_IS_DELIVERED_LATE.check(left > 0 && askedAt + left - hidden <= latestEnd, message.letter(), left);
    }
}
