package dev.detent.core.delivery;

import dev.detent.core.index.Entry;
import dev.detent.core.state.Ledger;
import dev.detent.core.state.MessageQueue;
import dev.detent.wire.Refusal;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** A consumer's credit, and the entries that it holds. Its deliveries are numbered from 1. */
public final class Consumer {
    /** Stands for a delivery that expired in the client. No key is negative. */
    private static final long GONE = -1;

    private final Ledger ledger;
    private final MessageQueue queue;
    private final Dispatcher dispatcher;
    private final Interest interest;
    private final Recipient recipient;
    /** From {@link #head} on, the keys of the deliveries after {@link #settled}. */
    private final LongArrayList keys = new LongArrayList();

    private int head;
    private long settled;
    private int round;
    private long messageCredit;
    private long byteCredit;
    private boolean open = true;
    private @Nullable Runnable pollAnswer;

    Consumer(Ledger ledger, MessageQueue queue, Dispatcher dispatcher, Interest interest, Recipient recipient) {
        this.ledger = ledger;
        this.queue = queue;
        this.dispatcher = dispatcher;
        this.interest = interest;
        this.recipient = recipient;
    }

    public void grant(int messages, int bytes) {
        messageCredit += messages;
        byteCredit += bytes;
        wake();
    }

    /** Asks for deliveries, if there is credit for any. */
    public void wake() {
        if (hasCredit()) {
            interest.offer(this);
        }
    }

    /** Runs the answer after the next delivery, or once there is no credit or no message for one. */
    public void poll(Runnable answer) {
        answerPoll();
        pollAnswer = answer;
        if (hasCredit()) {
            interest.poll(this);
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
        settle(upTo, ledger::acknowledge);
    }

    /** Returns to the queue what the application saw up to the mark, as redelivered, and the rest as it was. */
    public void rollBack(long seen) {
        giveBack(seen);
        settle(seen, dispatcher::release);
    }

    /** Returns the deliveries after the mark, which no application saw, and starts a new round without credit. */
    public void giveBack(long seen) {
        checkMark(seen);
        int kept = head + (int) Math.max(0, seen - settled);
        for (int i = kept; i < keys.size(); i++) {
            Entry entry = entryAt(i);
            if (entry != null) {
                ledger.count(queue, entry, -1);
                dispatcher.release(queue, entry);
            }
        }
        keys.size(kept);
        round++;
        messageCredit = 0;
        byteCredit = 0;
        answerPoll();
    }

    public void expire(long delivery) {
        checkMark(delivery);
        if (delivery > settled) {
            int at = head + (int) (delivery - settled - 1);
            Entry entry = entryAt(at);
            if (entry != null) {
                ledger.expire(queue, entry);
            }
            keys.set(at, GONE);
        }
    }

    /** Stops deliveries. What the application saw stays held until it is acknowledged or rolled back. */
    public void close(long seen) {
        giveBack(seen);
        if (open) {
            open = false;
            dispatcher.detach(queue, interest, this);
        }
    }

    public boolean isOpen() {
        return open;
    }

    /** Whether it is closed and holds nothing. */
    public boolean isFinished() {
        return !open && keys.subList(head, keys.size()).longStream().allMatch(key -> key == GONE);
    }

    /** The number of the last delivery. */
    public long delivered() {
        return settled + keys.size() - head;
    }

    public MessageQueue queue() {
        return queue;
    }

    boolean canTake() {
        return hasCredit() && recipient.hasRoom();
    }

    void deliver(Entry entry, byte[] body) {
        queue.backlog().hold(entry);
        ledger.count(queue, entry, +1);
        keys.add(entry.key());
        messageCredit--;
        byteCredit -= body.length;
        long lifetime = entry.expiresAt() == Entry.NEVER ? 0 : entry.expiresAt() - ledger.now();
        long visibleAfter = entry.isDurable() ? ledger.journal().end() : queue.visibleAfter();
        recipient.deliver(round, entry.deliveries(), lifetime, body, visibleAfter);
        answerPoll();
    }

    void answerPoll() {
        Runnable answer = pollAnswer;
        if (answer != null) {
            pollAnswer = null;
            answer.run();
        }
    }

    private boolean hasCredit() {
        return open && messageCredit > 0 && byteCredit > 0;
    }

    private void settle(long upTo, BiConsumer<MessageQueue, Entry> outcome) {
        checkMark(upTo);
        for (; settled < upTo; settled++) {
            Entry entry = entryAt(head++);
            if (entry != null) {
                outcome.accept(queue, entry);
            }
        }
        if (head > keys.size() / 2) {
            keys.removeElements(0, head);
            head = 0;
        }
    }

    /** Null if the delivery expired, or its queue was deleted. */
    private @Nullable Entry entryAt(int index) {
        long key = keys.getLong(index);
        return key == GONE || queue.isDeleted() ? null : queue.backlog().get(key);
    }
}
