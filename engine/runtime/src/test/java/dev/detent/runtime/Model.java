package dev.detent.runtime;

import static dev.detent.runtime.Invariant.A_POLL_FINDS_WHAT_IS_THERE;
import static dev.detent.runtime.Invariant.CONFIRMED_IS_FINAL;
import static dev.detent.runtime.Invariant.CONFIRMED_IS_NEVER_LOST;
import static dev.detent.runtime.Invariant.CONTENT_HOLDS;
import static dev.detent.runtime.Invariant.NON_PERSISTENT_ENDS_WITH_THE_ENGINE;
import static dev.detent.runtime.Invariant.NOTHING_EXPIRES_EARLY;
import static dev.detent.runtime.Invariant.NOTHING_IS_DELIVERED_LATE;
import static dev.detent.runtime.Invariant.ONE_CONSUMER_AT_A_TIME;
import static dev.detent.runtime.Invariant.REPEATS_COUNT_HIGHER;
import static dev.detent.runtime.Invariant.SELECTION_HOLDS;

import dev.detent.runtime.Mailbox.Copy;
import dev.detent.wire.frame.Response;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** All that the clients have said and heard. It judges the engine by that alone, and never looks inside it. */
final class Model {
    /** A letter, with its sender's connection, and the time, run of the engine and boot in which it was sent. */
    record Sent(Letter letter, Wire sender, Work work, long at, int start, int boot) {
        boolean mayHaveExpiredBy(long time) {
            return letter.lifetime() > 0 && at + letter.lifetime() <= time;
        }
    }

    private final Machine machine;
    private final List<Sent> sent = new ArrayList<>();

    Model(Machine machine) {
        this.machine = machine;
    }

    int nextNumber() {
        return sent.size();
    }

    void sending(Letter letter, Wire sender, Work work) {
        sent.add(new Sent(letter, sender, work, machine.now(), machine.starts(), machine.boots()));
    }

    /** A delivery has reached a consumer that first asked for messages at {@code askedAt}. */
    Copy delivered(Feed feed, Response.Deliver delivery, long askedAt) {
        Copy copy = shown(feed.mailbox, feed.evenOnly, delivery.parcel().message());
        ONE_CONSUMER_AT_A_TIME.check(copy.holder == null, copy);
        REPEATS_COUNT_HIGHER.check(delivery.parcel().deliveryCount() > copy.seenCount, copy, delivery);
        if (copy.acknowledgement != null) {
            copy.acknowledgement.proveUndone(copy);
            copy.acknowledgement = null;
        }
        checkLifetime(copy.sent, delivery.lifetime(), askedAt);
        copy.holder = feed;
        machine.census.trace(copy.sent.letter().number() + machine.now());
        return copy;
    }

    void browsed(Mailbox queue, boolean evenOnly, byte[] message, long askedAt) {
        Copy copy = shown(queue, evenOnly, message);
        CONFIRMED_IS_FINAL.check(copy.acknowledgement == null || copy.acknowledgement.doneBy() >= askedAt, copy);
        if (copy.sent.letter().lifetime() > 0) {
            checkNotLate(copy.sent, 1, askedAt);
        }
        machine.census.count(Census.Event.BROWSED_MESSAGE);
    }

    /** The engine has said that it has nothing for a consumer with credit. */
    void foundNothing(Feed feed, long askedAt) {
        Mailbox mailbox = feed.mailbox;
        if (mailbox.shared || !mailbox.outlivesConnections()) {
            return; // A delivery to another may be on its way, or the subscription younger than a message.
        }
        for (Sent each : sent) {
            boolean wanted = mailbox.takes(each.letter())
                    && (!feed.evenOnly || each.letter().isEven());
            if (wanted && each.work().doneBy() < askedAt && mustRemain(each)) {
                Copy copy = mailbox.copyOf(each);
                boolean mayBeGone = copy.acknowledgement != null && !copy.acknowledgement.isUndone();
                A_POLL_FINDS_WHAT_IS_THERE.check(copy.holder != null || mayBeGone || copy.mayBackOff(), copy);
            }
        }
    }

    /** Accounts for every message, once these lasting mailboxes have been drained. */
    void audit(List<Mailbox> mailboxes) {
        for (Mailbox mailbox : mailboxes) {
            for (Copy copy : mailbox.copies.values()) {
                // It never came back, so the work that acknowledged it was done, with all its sends.
                if (copy.acknowledgement != null && mustRemain(copy.sent) && !copy.acknowledgement.isUndone()) {
                    copy.acknowledgement.proveDone(machine.now(), copy);
                }
            }
        }
        for (Mailbox mailbox : mailboxes) {
            for (Sent each : sent) {
                if (mailbox.takes(each.letter()) && each.work().isDone() && mustRemain(each)) {
                    Copy copy = mailbox.copyOf(each);
                    CONFIRMED_IS_NEVER_LOST.check(copy.acknowledgement != null && copy.acknowledgement.isDone(), copy);
                }
            }
        }
    }

    private boolean mustRemain(Sent message) {
        return survivesUntilNow(message) && !message.mayHaveExpiredBy(machine.now());
    }

    private boolean survivesUntilNow(Sent message) {
        return message.letter().persistent() || message.start() == machine.starts();
    }

    private Copy shown(Mailbox mailbox, boolean evenOnly, byte[] bytes) {
        Sent message = sent.get(Letter.numberOf(bytes));
        Letter letter = message.letter();
        CONTENT_HOLDS.check(Arrays.equals(bytes, letter.bytes()), letter);
        SELECTION_HOLDS.check(mailbox.takes(letter) && (!evenOnly || letter.isEven()), letter, mailbox);
        NON_PERSISTENT_ENDS_WITH_THE_ENGINE.check(survivesUntilNow(message), letter);
        message.work().proveDone(machine.now(), letter);
        return mailbox.copyOf(message);
    }

    private void checkLifetime(Sent message, long left, long askedAt) {
        Letter letter = message.letter();
        if (letter.lifetime() == 0) {
            NOTHING_EXPIRES_EARLY.check(left == 0, letter, left);
        } else {
            NOTHING_EXPIRES_EARLY.check(machine.now() + left >= message.at() + letter.lifetime(), letter, left);
            checkNotLate(message, left, askedAt);
        }
    }

    /** Downtime counts only within one boot. */
    private void checkNotLate(Sent message, long left, long askedAt) {
        long latestEnd = message.work().doneBy() + message.letter().lifetime();
        boolean rebooted = message.boot() != machine.boots();
        NOTHING_IS_DELIVERED_LATE.check(left > 0 && (rebooted || askedAt + left <= latestEnd), message.letter(), left);
    }
}
