package dev.detent.core.delivery;

import dev.detent.core.index.Entry;
import dev.detent.core.state.Ledger;
import dev.detent.core.state.Memory;
import dev.detent.core.state.MessageQueue;
import dev.detent.core.state.Weights;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Every way in which an entry becomes held and stops being held, whoever holds it. The rules of redelivery are here. */
public final class InFlight {
    private static final long FIRST_BACK_OFF_MILLIS = 100;
    private static final long LONGEST_BACK_OFF_MILLIS = 5000;

    /** How far a client's monotonic clock may run ahead of the engine's while a message waits there. */
    private static final long CLOCK_SLACK_MILLIS = 50;

    private record Held(MessageQueue queue, long key) {}

    /** What a consumer has asked for, should a delivery fail. */
    record Terms(boolean counts, int delayMillis) {
        static final Terms USUAL = new Terms(true, 0);
    }

    private final Map<Held, Terms> termsAsked = new HashMap<>();
    private final Ledger ledger;
    private final Dispatcher dispatcher;
    private final DeadLetterHandler deadLetters;

    /** By queue, the time until which a message whose failure was excused may be waiting for its next delivery. */
    private final Map<MessageQueue, Long> retriesUntil = new HashMap<>();

    private boolean excusing;

    InFlight(Ledger ledger, Dispatcher dispatcher, DeadLetterHandler deadLetters) {
        this.ledger = ledger;
        this.dispatcher = dispatcher;
        this.deadLetters = deadLetters;
    }

    /** While the engine refuses applications' work, their failures say nothing about their messages. */
    public void excuseFailures(boolean excuse) {
        excusing = excuse;
        if (!excuse) {
            retriesUntil.clear();
        }
    }

    /** Whether a message whose failure was excused may be about to come again. */
    public boolean isRetrying(MessageQueue queue) {
        return ledger.now() < retriesUntil.getOrDefault(queue, Long.MIN_VALUE);
    }

    /** Without a consumer, the holder is the engine or a prepared branch. */
    public void hold(MessageQueue queue, Entry entry, @Nullable Consumer consumer) {
        queue.backlog().hold(entry);
        if (isInGroup(queue, entry)) {
            dispatcher.consumersAt(queue).groups().hold(entry, consumer);
        }
    }

    /** Whether nobody holds the entry, and nobody but this consumer holds any of its group. */
    boolean isFreeFor(MessageQueue queue, Entry entry, Consumer consumer) {
        return !entry.isHeld()
                && !(isInGroup(queue, entry)
                        && dispatcher.consumersAt(queue).groups().isHeldByAnother(entry, consumer));
    }

    static boolean isInGroup(MessageQueue queue, Entry entry) {
        return entry.isGrouped() || queue.policy().strictOrder();
    }

    /** The terms last for as long as the entry is held, also by a branch. */
    void setTerms(MessageQueue queue, Entry entry, Terms terms) {
        termsAsked.put(new Held(queue, entry.key()), terms);
    }

    Terms dropTerms(MessageQueue queue, Entry entry) {
        Terms asked = termsAsked.isEmpty() ? null : termsAsked.remove(new Held(queue, entry.key()));
        return asked == null ? Terms.USUAL : asked;
    }

    void forget(MessageQueue queue) {
        termsAsked.keySet().removeIf(held -> held.queue == queue);
        retriesUntil.remove(queue);
    }

    public void acknowledge(MessageQueue queue, Entry entry) {
        dropTerms(queue, entry);
        leaveGroup(queue, entry, true, 0);
        ledger.acknowledge(queue, entry);
    }

    /** Removes an entry whose copy is on its dead-letter queue. */
    public void removeDeadLetter(MessageQueue queue, Entry entry) {
        leaveGroup(queue, entry, true, 0);
        ledger.removeDeadLetter(queue, entry);
    }

    /** Ends an entry whose lifetime is over: one that nobody holds, or that its holder gives up. */
    public void expire(MessageQueue queue, Entry entry) {
        dropTerms(queue, entry);
        if (!entry.hasExpired(ledger.now()) && ledger.state().expiries().endOf(entry) != entry.expiresAt()) {
            setAside(queue, entry);
            return;
        }
        if (!deadLetters.wantsExpired(queue, entry)) {
            removeExpired(queue, entry);
            return;
        }
        if (!entry.isHeld()) {
            hold(queue, entry, null);
        }
        deadLetters.take(queue, entry.key(), true);
    }

    /** The client went by the lifetime that it was told. That has grown since, if doubted downtime was taken back. */
    void expireInClient(MessageQueue queue, Entry entry) {
        if (entry.expiresAt() != Entry.NEVER
                && ledger.state().expiries().endOf(entry) > ledger.now() + CLOCK_SLACK_MILLIS) {
            release(queue, entry, Blame.UNSEEN);
        } else {
            expire(queue, entry);
        }
    }

    private void setAside(MessageQueue queue, Entry entry) {
        if (entry.isHeld()) {
            leaveGroup(queue, entry, false, 0);
            queue.backlog().release(entry);
        }
        ledger.state().expiries().setAside(queue, entry);
    }

    public void removeExpired(MessageQueue queue, Entry entry) {
        if (entry.isHeld()) {
            leaveGroup(queue, entry, true, 0);
        }
        ledger.expire(queue, entry);
    }

    /** Makes a held entry available again in its old place: at once, after a back-off, or never. */
    public void release(MessageQueue queue, Entry entry, Blame blame) {
        Terms terms = dropTerms(queue, entry);
        boolean counts = blame == Blame.FAILED && terms.counts && !excusing;
        if (counts || blame == Blame.UNSEEN) {
            ledger.count(queue, entry, counts ? 0 : -1, counts ? 1 : 0);
        }
        // Counted first, since an entry that is only set aside can come back.
        if (ledger.hasLapsed(entry)) {
            expire(queue, entry); // Its deadline passed it by while it was held.
            return;
        }
        if (isPoison(queue, entry)) {
            deadLetters.take(queue, entry.key(), false);
            return;
        }
        long wait = Math.max(counts ? backOff(entry.failures()) : 0, blame == Blame.FAILED ? terms.delayMillis : 0);
        if (blame == Blame.FAILED && excusing) {
            wait = Math.max(wait, backOff(entry.deliveries()));
            retriesUntil.merge(queue, ledger.now() + wait + LONGEST_BACK_OFF_MILLIS, Math::max);
        }
        // A wait takes memory, and cannot be refused. So it is left out.
        boolean waits = wait > 0
                && ledger.memory()
                        .admits(Memory.Need.MESSAGE, (long) queue.backlog().delayed() * Weights.ENTRY, 0);
        long notBefore = waits ? ledger.now() + wait : 0;
        boolean groupWaits = leaveGroup(queue, entry, false, notBefore);
        queue.backlog().release(entry);
        if (notBefore > 0 && !groupWaits) {
            ledger.state().delay(queue, entry, notBefore);
        } else {
            dispatcher.becameAvailable(queue, entry, false);
        }
    }

    /** Takes an entry that has failed too often out of circulation: a restart, or a lower threshold, leaves such. */
    boolean takeIfPoison(MessageQueue queue, Entry entry) {
        if (!isPoison(queue, entry)) {
            return false;
        }
        hold(queue, entry, null);
        deadLetters.take(queue, entry.key(), false);
        return true;
    }

    private boolean isPoison(MessageQueue queue, Entry entry) {
        return entry.failures() >= queue.policy().failureLimit() && !deadLetters.keepsTrying(queue);
    }

    private static long backOff(int failures) {
        return failures < 2
                ? 0
                : Math.min(LONGEST_BACK_OFF_MILLIS, FIRST_BACK_OFF_MILLIS << Math.min(failures - 2, 10));
    }

    /** Returns whether the entry was in a group. */
    private boolean leaveGroup(MessageQueue queue, Entry entry, boolean forGood, long notBefore) {
        boolean grouped = isInGroup(queue, entry);
        if (grouped) {
            dispatcher.consumersAt(queue).groups().letGo(entry, forGood, notBefore);
        }
        return grouped;
    }
}
