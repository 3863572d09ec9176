package dev.detent.core.delivery;

import dev.detent.core.index.Entry;
import dev.detent.core.state.Ledger;
import dev.detent.core.state.MessageQueue;
import java.util.function.ObjLongConsumer;
import org.jspecify.annotations.Nullable;

/** Every way in which an entry becomes held and stops being held, whoever holds it. The rules of redelivery are here. */
public final class Custody {
    private static final long FIRST_BACK_OFF_MILLIS = 100;
    private static final long LONGEST_BACK_OFF_MILLIS = 5000;

    private final Ledger ledger;
    private final Dispatcher dispatcher;
    private final ObjLongConsumer<MessageQueue> condemned;

    Custody(Ledger ledger, Dispatcher dispatcher, ObjLongConsumer<MessageQueue> condemned) {
        this.ledger = ledger;
        this.dispatcher = dispatcher;
        this.condemned = condemned;
    }

    /** Without a consumer, the holder is the engine or a prepared branch. */
    public void hold(MessageQueue queue, Entry entry, @Nullable Consumer consumer) {
        queue.backlog().hold(entry);
        if (isInGroup(queue, entry)) {
            dispatcher.outletOf(queue).groups().hold(entry, consumer);
        }
    }

    /** Whether nobody holds the entry, and nobody but this consumer holds any of its group. */
    boolean isFreeFor(MessageQueue queue, Entry entry, Consumer consumer) {
        return !entry.isHeld()
                && !(isInGroup(queue, entry)
                        && dispatcher.outletOf(queue).groups().isHeldByAnother(entry, consumer));
    }

    static boolean isInGroup(MessageQueue queue, Entry entry) {
        return entry.isGrouped() || queue.policy().strictOrder();
    }

    public void acknowledge(MessageQueue queue, Entry entry) {
        leaveGroup(queue, entry, true, 0);
        ledger.acknowledge(queue, entry);
    }

    /** Removes an entry whose copy is on its dead-letter queue. */
    public void removeDeadLetter(MessageQueue queue, Entry entry) {
        leaveGroup(queue, entry, true, 0);
        ledger.removeDeadLetter(queue, entry);
    }

    void expire(MessageQueue queue, Entry entry) {
        leaveGroup(queue, entry, true, 0);
        ledger.expire(queue, entry);
    }

    /** Makes a held entry available again in its old place: at once, after a back-off, or never. */
    public void release(MessageQueue queue, Entry entry, Blame blame) {
        if (entry.hasExpired(ledger.now())) {
            expire(queue, entry); // Its deadline passed it by while it was held.
            return;
        }
        if (blame != Blame.UNKNOWN) {
            ledger.count(queue, entry, blame == Blame.UNSEEN ? -1 : 0, blame == Blame.FAILED ? 1 : 0);
        }
        if (isCondemned(queue, entry)) {
            condemned.accept(queue, entry.key());
            return;
        }
        long notBefore = blame == Blame.FAILED && entry.failures() > 1 ? ledger.now() + backOff(entry.failures()) : 0;
        boolean groupWaits = leaveGroup(queue, entry, false, notBefore);
        queue.backlog().release(entry);
        if (notBefore > 0 && !groupWaits) {
            ledger.state().delay(queue, entry, notBefore);
        } else {
            dispatcher.becameAvailable(queue, entry);
        }
    }

    /** Takes an entry that has failed too often out of circulation: a restart, or a lower threshold, leaves such. */
    boolean takeIfCondemned(MessageQueue queue, Entry entry) {
        if (!isCondemned(queue, entry)) {
            return false;
        }
        hold(queue, entry, null);
        condemned.accept(queue, entry.key());
        return true;
    }

    private static boolean isCondemned(MessageQueue queue, Entry entry) {
        return entry.failures() >= queue.policy().failureLimit();
    }

    private static long backOff(int failures) {
        return Math.min(LONGEST_BACK_OFF_MILLIS, FIRST_BACK_OFF_MILLIS << Math.min(failures - 2, 10));
    }

    /** Returns whether the entry was in a group. */
    private boolean leaveGroup(MessageQueue queue, Entry entry, boolean forGood, long notBefore) {
        boolean grouped = isInGroup(queue, entry);
        if (grouped) {
            dispatcher.outletOf(queue).groups().letGo(entry, forGood, notBefore);
        }
        return grouped;
    }
}
