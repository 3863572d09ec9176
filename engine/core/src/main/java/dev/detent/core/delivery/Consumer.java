package dev.detent.core.delivery;

import dev.detent.core.index.Backlog;
import dev.detent.core.index.Entry;
import dev.detent.core.state.Ledger;
import dev.detent.core.state.Memory;
import dev.detent.core.state.MessageQueue;
import dev.detent.core.state.Timers;
import dev.detent.core.statistics.Meter;
import dev.detent.core.statistics.Usage.Event;
import dev.detent.wire.Receipt;
import dev.detent.wire.Refusal;
import dev.detent.wire.message.EncodedMessage;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** A consumer's credit, and the entries that it holds. Its deliveries are numbered from 1. */
public final class Consumer {
    /** Stands for a delivery that expired in the client, or could not be reclaimed. No key is negative. */
    private static final long GONE = -1;

    private static final int CREDIT_PER_TURN = 100;
    private static final int MOST_PER_TURN = 16;

    /** The list of keys is cut back once it has had room for more. */
    private static final int KEPT_KEYS = 128;

    private final Ledger ledger;
    private final InFlight inFlight;
    private final ConsumerSet consumerSet;
    private final MessageQueue queue;
    private final Recipient recipient;
    private final Meter meter;
    /** From {@link #head} on, the keys of the deliveries after {@link #settled}. */
    private final LongArrayList keys = new LongArrayList();

    private int head;
    private long settled;
    /** The log position at which all that is settled is durable. */
    private long settledAt;
    /** The delivery that the application last said that it was taking. */
    private long suspect;

    /** When it last settled a delivery, or got one while it held none. */
    private long movedAt;

    private int round;
    private long messageCredit;
    private long byteCredit;
    private boolean open = true;
    private boolean inhibited;
    private boolean barred;
    private @Nullable Runnable pollAnswer;

    /** Set while deliveries are withheld. */
    private Timers.@Nullable Timer retry;

    /** The message groups that are its own. */
    Set<Group> groups = Set.of();

    Consumer(Ledger ledger, InFlight inFlight, ConsumerSet consumerSet, Recipient recipient, Meter meter) {
        this.ledger = ledger;
        this.inFlight = inFlight;
        this.consumerSet = consumerSet;
        this.queue = consumerSet.queue();
        this.recipient = recipient;
        this.meter = meter;
        meter.add(Event.OPEN, 1);
    }

    public void grant(int messages, int bytes) {
        messageCredit += messages;
        byteCredit += bytes;
        wake();
    }

    /** Gives a consumer without credit one message, if an index finds one now. */
    public void deliverIfAtHand() {
        messageCredit = 1;
        byteCredit = 1;
        consumerSet.serveByIndex(this);
        messageCredit = 0;
        byteCredit = 0;
    }

    /** Asks for deliveries, if there is credit for any. */
    public void wake() {
        if (hasCredit()) {
            consumerSet.offer(this);
        }
    }

    /** Runs the answer after the next delivery, or once there is no credit or no message for one. */
    public void poll(Runnable answer) {
        if (hasCredit() && holdsTooMuch()) {
            throw ledger.memory()
                    .refusal("more than the " + unsettled()
                            + " messages that this consumer holds: commit or acknowledge them");
        }
        answerPoll();
        pollAnswer = answer;
        if (hasCredit()) {
            consumerSet.poll(this);
        } else {
            answerPoll();
        }
    }

    /** Refuses a mark that lies beyond the deliveries, before anything has been done about it. */
    public void checkMark(long delivery) {
        if (delivery > delivered()) {
            throw new Refusal(
                    Refusal.Code.PROTOCOL, "delivery " + delivery + " is marked, of only " + delivered() + " made");
        }
    }

    public void acknowledge(long upTo) {
        handOver(upTo, inFlight::acknowledge);
    }

    /** Returns to the queue what the application saw up to the mark, as failed, and the rest as it was. */
    public void rollBack(long seen) {
        giveBack(seen);
        handOver(seen, (from, entry) -> inFlight.release(from, entry, Blame.FAILED));
    }

    /** Settles the deliveries up to a mark by passing their entries, still held, to another keeper. */
    public void handOver(long upTo, BiConsumer<MessageQueue, Entry> keeper) {
        int seen = settle(upTo, keeper);
        if (seen > 0) {
            meter.asked(consumerSet.search(), seen);
        }
    }

    /** Returns how many entries that passed on. */
    private int settle(long upTo, BiConsumer<MessageQueue, Entry> keeper) {
        checkMark(upTo);
        int passed = 0;
        boolean anyDurable = false;
        for (; settled < upTo; settled++) {
            Entry entry = entryAt(head++);
            if (entry != null) {
                passed++;
                movedAt = ledger.now();
                anyDurable |= entry.isDurable();
                keeper.accept(queue, entry);
            }
        }
        if (anyDurable) {
            settledAt = ledger.journal().end();
        }
        if (head > keys.size() / 2) {
            keys.removeElements(0, head);
            head = 0;
            if (keys.elements().length > Math.max(KEPT_KEYS, 8 * keys.size())) {
                keys.trim(KEPT_KEYS);
            }
        }
        resumeIfWithheld();
        return passed;
    }

    /** Returns the deliveries after the mark, which no application saw, and starts a new round without credit. */
    public void giveBack(long seen) {
        checkMark(seen);
        int kept = head + (int) Math.max(0, seen - settled);
        for (int i = kept; i < keys.size(); i++) {
            Entry entry = entryAt(i);
            if (entry != null) {
                inFlight.release(queue, entry, Blame.UNSEEN);
                meter.add(Event.GIVE_BACK, 1);
            }
        }
        keys.size(kept);
        suspect = suspect > delivered() ? 0 : suspect;
        round++;
        messageCredit = 0;
        byteCredit = 0;
        answerPoll();
    }

    /** Says whether this delivery's failure is to count towards dead-lettering, and how long it must then wait. */
    public void setTerms(long delivery, boolean counts, int delayMillis) {
        checkMark(delivery);
        Entry entry = delivery > settled ? entryAt(indexOf(delivery)) : null;
        if (entry != null) {
            inFlight.setTerms(queue, entry, new InFlight.Terms(counts, delayMillis));
        }
    }

    public void expire(long delivery) {
        passOver(delivery, inFlight::expireInClient);
    }

    /** Acknowledges this delivery alone. */
    public void skip(long delivery) {
        passOver(delivery, inFlight::acknowledge);
    }

    private void passOver(long delivery, BiConsumer<MessageQueue, Entry> keeper) {
        checkMark(delivery);
        if (delivery > settled) {
            int at = indexOf(delivery);
            Entry entry = entryAt(at);
            if (entry != null) {
                keeper.accept(queue, entry);
            }
            keys.set(at, GONE);
            resumeIfWithheld();
        }
    }

    public void suspect(long delivery) {
        checkMark(delivery);
        suspect = delivery;
    }

    /** Holds again what was delivered on an earlier connection, and returns the indexes of the stale receipts. */
    public List<Integer> reclaim(List<Receipt> receipts) {
        movedAt = ledger.now();
        List<Integer> stale = new ArrayList<>();
        for (int i = 0; i < receipts.size(); i++) {
            Receipt receipt = receipts.get(i);
            Entry entry = queue.backlog().find(receipt.key());
            boolean isLatest = entry != null && entry.deliveries() > 0 && entry.deliveries() == receipt.deliveryCount();
            if (entry != null && isLatest && !barred && inFlight.isFreeFor(queue, entry, this)) {
                inFlight.hold(queue, entry, this);
                keys.add(entry.key());
            } else {
                keys.add(GONE);
                stale.add(i);
            }
        }
        return stale;
    }

    /** Stops deliveries. What the application saw stays held until it is settled. */
    public void close(long seen) {
        giveBack(seen);
        if (open) {
            open = false;
            consumerSet.leave(this);
            meter.close();
        }
    }

    /** Returns all that a closed consumer holds, when nobody can say what became of it. */
    public void abandon() {
        if (suspect > settled) {
            settle(suspect - 1, (from, entry) -> inFlight.release(from, entry, Blame.UNKNOWN));
            handOver(suspect, (from, entry) -> {
                inFlight.dropTerms(from, entry); // Otherwise a message that kills its process would never leave.
                inFlight.release(from, entry, Blame.FAILED);
            });
        }
        settle(delivered(), (from, entry) -> inFlight.release(from, entry, Blame.UNKNOWN));
    }

    /** Stops or resumes its deliveries, and returns whether that is a change. */
    public boolean setInhibited(boolean isInhibited) {
        boolean changes = inhibited != isInhibited;
        inhibited = isInhibited;
        if (changes && inhibited) {
            answerPoll();
        } else if (changes) {
            wake();
        }
        return changes;
    }

    /** Ends its deliveries for good, whether or not its client closes it. */
    public void bar() {
        barred = true;
        answerPoll();
    }

    public boolean isBarred() {
        return barred;
    }

    /** Counts receives that returned nothing, on the client's word. */
    public void gotNothing(int gets, int totalMillis, int longestMillis) {
        meter.asked(consumerSet.search(), gets);
        meter.add(Event.EMPTY_GET, gets);
        meter.waited(totalMillis, longestMillis);
    }

    public boolean wants(EncodedMessage message, int deliveryCount) {
        return consumerSet.wants(message, deliveryCount);
    }

    /** The milliseconds for which it has held deliveries and settled none. */
    public long heldFor() {
        return isHolding() ? ledger.now() - movedAt : 0;
    }

    public boolean settledWithin(long millis) {
        return settled > 0 && ledger.now() - movedAt < millis;
    }

    public boolean isHolding() {
        return keys.subList(head, keys.size()).longStream().anyMatch(key -> key != GONE);
    }

    /** How many unsettled deliveries came before this one, or -1 if it does not hold it. */
    public int placeOf(long key) {
        return keys.subList(head, keys.size()).indexOf(key);
    }

    public long unsettled() {
        return delivered() - settled;
    }

    public boolean isOpen() {
        return open;
    }

    /** Whether it is closed and holds nothing. */
    public boolean isFinished() {
        return !open && !isHolding();
    }

    public boolean holds(long key) {
        return placeOf(key) >= 0;
    }

    /** The number of the last delivery. */
    public long delivered() {
        return settled + keys.size() - head;
    }

    public MessageQueue queue() {
        return queue;
    }

    ConsumerSet consumerSet() {
        return consumerSet;
    }

    Meter meter() {
        return meter;
    }

    /** A client grants credit for what its application takes in 50 ms, so these are under half a millisecond's work. */
    long messagesPerTurn() {
        return Math.min(MOST_PER_TURN, messageCredit / CREDIT_PER_TURN);
    }

    boolean canTake() {
        return hasCredit() && recipient.hasRoom() && !withholdIfHoldingTooMuch();
    }

    boolean hasRoomFor(byte[] body) {
        return recipient.hasRoomFor(body.length);
    }

    private boolean holdsTooMuch() {
        return !ledger.memory().admits(Memory.Need.TRANSACTION, unsettled() * Backlog.HELD_BYTES, 0) && isHolding();
    }

    private boolean withholdIfHoldingTooMuch() {
        if (!holdsTooMuch()) {
            return false;
        }
        if (retry == null) {
            retry = ledger.timers().at(ledger.now() + Memory.RETRY_MILLIS, this::resumeIfWithheld);
            recipient.withheld();
        }
        answerPoll();
        return true;
    }

    private void resumeIfWithheld() {
        if (retry != null) {
            retry.cancel();
            retry = null;
            wake();
        }
    }

    void deliver(Entry entry, byte[] body) {
        if (head == keys.size() || (keys.getLong(keys.size() - 1) == GONE && !isHolding())) {
            movedAt = ledger.now();
        }
        inFlight.hold(queue, entry, this);
        ledger.count(queue, entry, +1, 0);
        keys.add(entry.key());
        messageCredit--;
        byteCredit -= body.length;
        long lifetime =
                entry.expiresAt() == Entry.NEVER ? 0 : ledger.state().expiries().endOf(entry) - ledger.now();
        long end = ledger.journal().end();
        long visibleAfter = entry.isDurable() ? end : Math.max(queue.visibleAfter(end), settledAt);
        recipient.deliver(
                round,
                settled,
                entry.isDurable(),
                lifetime,
                ledger.state().messages().parcel(entry, entry.deliveries(), body, queue.isSubscription()),
                visibleAfter);
        answerPoll();
    }

    void answerPoll() {
        Runnable answer = pollAnswer;
        if (answer != null) {
            pollAnswer = null;
            answer.run();
        }
    }

    public boolean hasCredit() {
        return open && !inhibited && !barred && messageCredit > 0 && byteCredit > 0;
    }

    private int indexOf(long delivery) {
        return head + (int) (delivery - settled - 1);
    }

    /** Null if the delivery is gone, or its queue was deleted. */
    private @Nullable Entry entryAt(int index) {
        long key = keys.getLong(index);
        return key == GONE || queue.isDeleted() ? null : queue.backlog().get(key);
    }
}
