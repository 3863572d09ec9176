package dev.detent.jms.link;

import dev.detent.wire.Address;
import dev.detent.wire.Mark;
import dev.detent.wire.Parcel;
import dev.detent.wire.frame.Frame;
import dev.detent.wire.frame.Request;
import dev.detent.wire.frame.Response;
import jakarta.jms.JMSException;
import java.util.List;
import java.util.concurrent.locks.Condition;
import org.jspecify.annotations.Nullable;

/** What the protocol calls a consumer: it hands deliveries to a receiver or a handler, and sees them settled. */
public final class Feed {
    /** When a delivery that was dealt with is acknowledged. */
    public enum Acks {
        /** Before the next is handed over. */
        EACH,
        /** Soon, together with others. */
        GATHERED,
        /** By {@link Channel#commit}. */
        ON_COMMIT
    }

    /** Turns a delivery into what a receiver returns. */
    public interface Reader<T> {
        /** Returns null to leave the delivery with the engine, unseen. If a commit is to decide, it stays consumed. */
        @Nullable
        T read(Parcel delivery) throws JMSException;
    }

    /** Takes deliveries on the channel's dispatch thread. */
    public interface Handler {
        /** Returns whether the delivery was dealt with. It must not throw. */
        boolean handle(Parcel delivery);
    }

    private final Link link;
    private final Channel channel;
    private final int number;
    private final Address source;
    private final Acks acks;
    private final Prefetch prefetch;
    private final Condition arrival;
    private @Nullable Handler handler;

    // Numbers of deliveries: the last that was handed over, and the last that needs nothing more from the application.
    private long handed;
    private long settled;
    private boolean ackGathered;

    /** The thread that was handed the last delivery, and whether it is still dealing with it. */
    private @Nullable Thread taker;

    private boolean inHand;
    private long handedAt;
    private boolean paceUnmeasured;
    private int receivers;
    private boolean begun;
    private boolean heard;
    private boolean missedTurn;
    private boolean halted;
    private boolean closed;

    Feed(Link link, Channel channel, int number, Address source, Acks acks) {
        this.link = link;
        this.channel = channel;
        this.number = number;
        this.source = source;
        this.acks = acks;
        prefetch = new Prefetch(number, link.outbox(), link.options());
        arrival = link.newSignal();
        halted = channel.isHalted();
    }

    /**
     * Returns the next delivery, or null after the timeout or once the feed is halted.
     *
     * @param timeoutNanos 0 to take only what the engine has now
     */
    public <T> @Nullable T receive(long timeoutNanos, Reader<T> reader) throws JMSException {
        Parcel delivery;
        link.lock();
        try {
            receivers++;
            delivery = awaitDelivery(timeoutNanos);
        } catch (InterruptedException e) {
            throw Failures.interrupted("a message", e);
        } finally {
            receivers--;
            link.feeds().mayBeIdle();
            link.unlock();
        }
        if (delivery == null) {
            link.outbox().flushDue();
            return null;
        }
        boolean read = false;
        T result = null;
        try {
            result = reader.read(delivery);
            read = true;
            return result;
        } finally {
            link.lock();
            try {
                if (read && result == null) {
                    leaveUnseen();
                }
                finish(read);
            } finally {
                link.unlockAndFlush();
            }
        }
    }

    private @Nullable Parcel awaitDelivery(long timeoutNanos) throws JMSException, InterruptedException {
        long now = System.nanoTime();
        long deadline = now + Math.min(timeoutNanos, Link.FOREVER);
        measurePace(now);
        for (; !halted; now = System.nanoTime()) {
            link.checkAlive();
            if (isFlowing()) {
                Parcel delivery = take(now);
                if (delivery != null) {
                    return delivery;
                }
                link.feeds().reclaim(source, other -> !other.equals(this) && other.wasLastTakenByCurrentThread());
                demand();
            }
            if (deadline - now > 0) {
                link.await(arrival, this::needsReceiver, deadline);
            } else if (!isFlowing() || (timeoutNanos > 0 && heard)) {
                break;
            } else if (!poll()) {
                if (timeoutNanos == 0) {
                    giveBack(); // Nobody is waiting, so no message should be drawn here.
                }
                break;
            }
        }
        return null;
    }

    private boolean needsReceiver() {
        return halted || (isFlowing() && !(prefetch.isEmpty() && prefetch.hasCredit()));
    }

    /** Returns false if the engine has nothing for this feed. */
    private boolean poll() throws JMSException {
        reclaimFromOthers();
        int round = prefetch.round();
        link.exchange(call -> new Request.Poll(call, number), Response.Done.class);
        heard = round == prefetch.round();
        return !heard || !prefetch.isEmpty();
    }

    /** Has deliveries pushed to a handler, or no longer. */
    public void setHandler(@Nullable Handler handler) {
        link.lock();
        try {
            if (halted) {
                return;
            }
            this.handler = handler;
            if (handler == null) {
                channel.dispatcher().remove(this);
                giveBack();
            } else {
                channel.dispatcher().add(this);
            }
        } finally {
            link.unlockAndFlush();
        }
    }

    /** Waits for a handler or receive on another thread, then closes. What was handed over can still be settled. */
    public void close() {
        link.lock();
        try {
            halt();
            link.feeds().awaitIdle(List.of(this));
            if (!closed) {
                link.exchangeQuietly(this::closing);
            }
        } finally {
            link.unlock();
        }
    }

    void abandon() {
        halt();
        if (!closed) {
            link.outbox().gather(closing(Frame.NO_CALL));
        }
    }

    private Request closing(long call) {
        closed = true;
        postGatheredAck();
        prefetch.nextRound();
        retireIfDone();
        return new Request.CloseConsumer(call, mark());
    }

    void halt() {
        halted = true;
        wake();
        channel.dispatcher().remove(this);
    }

    void deliver(Response.Deliver frame, long now) {
        boolean wasEmpty = prefetch.isEmpty();
        if (!closed && prefetch.add(frame, now) && wasEmpty) {
            heard = true;
            wake();
            if (isShared()) {
                link.feeds().reviewLater(this);
            }
        }
    }

    /** Hands over a buffered delivery, if there is one. {@link #finish} must follow. */
    @Nullable
    Parcel take(long now) {
        Parcel delivery = prefetch.take(now);
        if (delivery != null) {
            handed = prefetch.taken();
            taker = Thread.currentThread();
            inHand = true;
            handedAt = now;
            paceUnmeasured = true;
            if (prefetch.fetchesAhead() && prefetch.topUp()) {
                postGatheredAck();
            }
        }
        return delivery;
    }

    /** The application wants a message, and the buffer has none. */
    void demand() {
        if (!begun) {
            begun = true;
            reclaimFromOthers();
        }
        postGatheredAck();
        prefetch.topUp();
    }

    /**
     * Waits for the engine to meet the demand, if the last delivery was given back before its turn came. Otherwise a
     * slow handler beside this one could make it miss every turn. Returns whether it waited, letting go of the lock.
     */
    boolean catchUp() {
        if (!missedTurn) {
            return false;
        }
        missedTurn = false;
        link.exchangeQuietly(call -> new Request.Poll(call, number));
        return true;
    }

    /** The application is back for more. */
    void measurePace(long now) {
        if (paceUnmeasured) {
            paceUnmeasured = false;
            prefetch.paced(now - handedAt);
        }
    }

    /** Ends a hand-over. Unless a commit is to decide, it acknowledges the delivery or has it delivered again. */
    void finish(boolean dealtWith) {
        inHand = false;
        link.feeds().mayBeIdle();
        retireIfDone();
        if (acks == Acks.ON_COMMIT || !isUnsettled()) {
            return;
        }
        if (!dealtWith) {
            link.outbox().post(new Request.Rollback(Frame.NO_CALL, channel.number(), List.of(rewind())));
            return;
        }
        boolean first = !ackGathered;
        ackGathered = true;
        settle(handed);
        if (acks == Acks.EACH || closed) {
            postGatheredAck();
        } else if (first) {
            link.feeds().reviewLater(this);
        }
    }

    private void leaveUnseen() {
        if (acks != Acks.ON_COMMIT && !channel.isInBranch() && isUnsettled() && !closed) {
            nextRound();
            prefetch.untake();
            handed = settled;
            link.outbox().post(new Request.GiveBack(mark()));
        }
    }

    private void postGatheredAck() {
        if (ackGathered) {
            ackGathered = false;
            link.outbox().post(new Request.Acknowledge(new Mark(number, settled)));
        }
    }

    void settle(long delivery) {
        settled = Math.max(settled, delivery);
        retireIfDone();
    }

    /** Starts afresh, and returns the mark for the rollback that must be the next frame about this feed. */
    Mark rewind() {
        nextRound();
        settle(handed);
        return mark();
    }

    /** Returns to a queue what was fetched ahead, and the credit for more. */
    void giveBack() {
        if (isShared() && prefetch.hasCredit()) {
            nextRound();
            link.outbox().post(new Request.GiveBack(mark()));
        }
    }

    private void nextRound() {
        postGatheredAck();
        prefetch.nextRound();
        heard = false;
        wake();
    }

    private void reclaimFromOthers() {
        link.feeds().reclaim(source, other -> !other.equals(this));
    }

    /** Does what must not wait for the application, and returns whether to be called again. */
    boolean review(long now) {
        postGatheredAck();
        if (prefetch.isHoarding(now)) {
            giveBack();
            missedTurn = handler != null;
        }
        return isShared() && !prefetch.isEmpty();
    }

    /** Makes whoever takes this feed's deliveries look again. */
    void wake() {
        link.wake(arrival);
        if (handler != null) {
            channel.dispatcher().wake();
        }
    }

    private void retireIfDone() {
        if (closed && !inHand && !isUnsettled()) {
            channel.retire(this);
        }
    }

    /** Whether the application is waiting for this feed's next message. */
    boolean isAwaited() {
        return receivers > 0 || (handler != null && !inHand && prefetch.isEmpty());
    }

    /** Whether stopping or closing must wait for another thread. */
    boolean isBusy() {
        return (inHand && !Thread.currentThread().equals(taker)) || (halted && receivers > 0);
    }

    private boolean wasLastTakenByCurrentThread() {
        return Thread.currentThread().equals(taker);
    }

    private boolean isFlowing() {
        return link.feeds().isStarted();
    }

    /** Whether other consumers could take the same messages. */
    boolean isShared() {
        return !source.isTopic();
    }

    boolean isUnsettled() {
        return settled < handed;
    }

    Mark mark() {
        return prefetch.mark();
    }

    @Nullable
    Handler handler() {
        return handler;
    }

    int number() {
        return number;
    }

    Address source() {
        return source;
    }
}
