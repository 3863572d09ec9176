package dev.detent.jms.link;

import dev.detent.wire.Address;
import dev.detent.wire.BranchId;
import dev.detent.wire.Mark;
import dev.detent.wire.Parcel;
import dev.detent.wire.Refusal;
import dev.detent.wire.Source;
import dev.detent.wire.frame.Frame;
import dev.detent.wire.frame.Request;
import dev.detent.wire.frame.Response;
import jakarta.jms.JMSException;
import java.util.List;
import java.util.concurrent.locks.Condition;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What the protocol calls a consumer: it hands deliveries to a receiver or a handler, and sees them settled. */
public final class Feed {
    /** When a delivery that was dealt with is acknowledged, outside an XA branch. */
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
    private final Source source;
    private final Acks acks;
    private final Holdings holdings;
    private final Prefetch prefetch;
    private final Assembler assembler;
    private final Condition arrival;
    private @Nullable Handler handler;

    /** The thread that was handed the last delivery, and whether it is still dealing with it. */
    private @Nullable Thread taker;

    private boolean inHand;
    private long handedAt;
    private boolean paceUnmeasured;
    private int receivers;
    private boolean opened;
    private boolean begun;
    private boolean heard;
    private boolean missedTurn;
    private boolean halted;
    private boolean closed;
    private boolean closeAnswered;

    /** Why a reconnection could not open it again. */
    private @Nullable JMSException broken;

    Feed(Link link, Channel channel, int number, Source source, Acks acks) {
        this.link = link;
        this.channel = channel;
        this.number = number;
        this.source = source;
        this.acks = acks;
        Receipts receipts = new Receipts(number);
        holdings = new Holdings(link, number, receipts, this::spoilWork);
        prefetch = new Prefetch(number, holdings::tell, receipts, link.options());
        assembler = new Assembler(link, number, this::assemblyStopped);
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
        BranchId branch = channel.branch();
        measurePace(now);
        for (; !halted; now = System.nanoTime()) {
            link.checkAlive();
            channel.checkStillIn(branch);
            if (isFlowing()) {
                Parcel delivery = take(now);
                if (delivery != null) {
                    return delivery;
                }
                link.feeds().reclaim(address(), other -> !other.equals(this) && other.wasLastTakenByCurrentThread());
                demand();
            }
            if (deadline - now > 0) {
                link.await(arrival, this::needsReceiver, deadline);
            } else if (!looksFurther(
                    timeoutNanos == 0, deadline + link.options().callNanos())) {
                break;
            }
        }
        if (broken != null) {
            throw broken;
        }
        return null;
    }

    /** A receive has run out of time. Waits for what it must still hear, and returns whether to look again. */
    private boolean looksFurther(boolean noWait, long patience) throws JMSException, InterruptedException {
        if (!link.feeds().isStarted()) {
            return false;
        }
        if (!link.isUp()) {
            if (noWait) {
                link.await(arrival, () -> halted || link.isUp(), patience);
                if (!halted) {
                    link.checkUp();
                }
            }
            return noWait;
        }
        if (assembler.isBusy()) {
            link.await(arrival, () -> halted || !assembler.isBusy(), System.nanoTime() + Link.FOREVER);
            return true;
        }
        return (noWait || !heard) && poll(noWait);
    }

    private boolean needsReceiver() {
        return halted || (isFlowing() && !assembler.isBusy() && !(prefetch.isEmpty() && prefetch.hasCredit()));
    }

    /** Returns false if the engine has nothing for this feed. */
    private boolean poll(boolean noWait) throws JMSException {
        reclaimFromOthers();
        int round = prefetch.round();
        Call poll = askForDelivery();
        if (noWait) {
            poll.throwIfFailed();
        }
        heard = poll.isDone() && round == prefetch.round();
        boolean isEmpty = heard && prefetch.isEmpty();
        if (isEmpty && noWait) {
            giveBack(); // Nobody is waiting, so no message should be drawn here.
        }
        return !isEmpty;
    }

    private Call askForDelivery() {
        Call poll = link.calls().start(Call.moot(call -> new Request.Poll(call, number)));
        link.calls().await(poll);
        return poll;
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
                shut();
                link.farewells().await(arrival, () -> closeAnswered || !opened, holdings::owesAcks);
            }
        } finally {
            link.unlock();
        }
    }

    /** Closes without waiting. */
    void shut() {
        halt();
        if (!closed) {
            closed = true;
            postClose();
            retireIfDone();
        }
    }

    private void postClose() {
        if (!holdings.isAttached()) {
            return;
        }
        nextRound();
        if (channel.isClosed()) {
            // The answer to the session's own close speaks for its feeds.
            link.outbox().gather(new Request.CloseConsumer(Frame.NO_CALL, prefetch.mark()));
            return;
        }
        long settled = holdings.settled();
        link.calls()
                .start(Call.moot(call -> new Request.CloseConsumer(call, prefetch.mark()))
                        .whenOver(call -> closeEnded(call, settled)));
    }

    private void closeEnded(Call close, long settled) {
        if (close.isDone()) {
            closeAnswered = true;
            holdings.settleDurably(settled);
        } else {
            holdings.setAttached(false);
        }
        retireIfDone();
        wake();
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

    /** Hands over a buffered delivery, if there is one and it is whole. {@link #finish} must follow. */
    @Nullable
    Parcel take(long now) {
        Parcel head = prefetch.peek(now);
        Parcel delivery = head == null ? null : assembler.complete(head);
        if (delivery == null) {
            return null;
        }
        prefetch.take(now);
        holdings.handOver(prefetch.taken(), delivery);
        taker = Thread.currentThread();
        inHand = true;
        handedAt = now;
        paceUnmeasured = true;
        if (prefetch.fetchesAhead() && prefetch.topUp()) {
            holdings.postGatheredAck();
        }
        return delivery;
    }

    private void assemblyStopped(Call lastFetch) {
        if (lastFetch.answer instanceof Response.Failed failed) {
            restart();
            if (failed.code() != Refusal.Code.ILLEGAL_STATE) {
                link.report(Failures.refused(failed.code(), failed.reason()));
            }
        }
        prefetch.touch(System.nanoTime());
        wake();
    }

    /** The application wants a message, and the buffer has none. */
    void demand() {
        if (!link.isUp()) {
            return;
        }
        if (!begun) {
            begun = true;
            reclaimFromOthers();
        }
        holdings.postGatheredAck();
        prefetch.topUp();
    }

    /**
     * Waits for the engine to meet the demand, if the last delivery was given back before its turn came. Otherwise a
     * slow handler beside this one could make it miss every turn. Returns whether it waited, letting go of the lock.
     */
    boolean catchUp() {
        if (!missedTurn || !link.isUp()) {
            return false;
        }
        missedTurn = false;
        askForDelivery();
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
        if (awaitsOwnVerdict()) {
            if (!dealtWith) {
                channel.work().redeliver(this);
            } else if (holdings.acknowledge(acks == Acks.EACH || closed)) {
                link.feeds().reviewLater(this);
            } else if (closed) {
                long settled = holdings.settled();
                channel.whenDurable(() -> settleDurably(settled));
            }
        }
        retireIfDone();
    }

    private void leaveUnseen() {
        if (awaitsOwnVerdict() && !closed) {
            prefetch.untake();
            holdings.takeBack();
            if (holdings.isAttached()) {
                postGiveBack();
            }
        }
    }

    /** Whether the last delivery is unsettled, and no commit will settle it. */
    private boolean awaitsOwnVerdict() {
        return acks != Acks.ON_COMMIT && holdings.isUnsettled() && !channel.isInBranch();
    }

    void settleDurably(long delivery) {
        holdings.settleDurably(delivery);
        retireIfDone();
    }

    void disown(long delivery) {
        holdings.disown(delivery);
        retireIfDone();
    }

    /** Starts afresh, and adds its mark for the rollback that must be the next frame about this feed. */
    void rewind(List<Mark> marks) {
        if (holdings.isAttached()) {
            nextRound();
            marks.add(prefetch.mark());
        }
        disown(prefetch.taken());
    }

    /** Returns to a queue what was fetched ahead, and the credit for more. */
    void giveBack() {
        if (isShared()) {
            restart();
        }
    }

    /** Like {@link #giveBack}, for a subscription too. */
    void restart() {
        if (prefetch.hasCredit()) {
            postGiveBack();
        }
    }

    private void postGiveBack() {
        nextRound();
        holdings.tell(new Request.GiveBack(prefetch.mark()));
    }

    private void nextRound() {
        if (link.isUp()) {
            assembler.drop();
        }
        holdings.postGatheredAck();
        prefetch.nextRound();
        heard = false;
        wake();
    }

    private void reclaimFromOthers() {
        link.feeds().reclaim(address(), other -> !other.equals(this));
    }

    /** Does what must not wait for the application, and returns whether to be called again. */
    boolean review(long now) {
        holdings.postGatheredAck();
        if (!assembler.isBusy() && prefetch.isHoarding(now)) {
            giveBack();
            missedTurn = handler != null;
        }
        return isShared() && !prefetch.isEmpty();
    }

    Request opening(long call) throws JMSException {
        channel.checkAttached();
        return new Request.OpenConsumer(call, channel.number(), number, source);
    }

    void opened(boolean accepted) {
        if (accepted && !closed) {
            opened = true;
            holdings.setAttached(true);
        } else {
            channel.retire(this);
        }
    }

    /** The connection is lost. Nothing more is handed over, since others may now be given the same messages. */
    void detach() {
        holdings.setAttached(false);
        prefetch.detach();
        heard = false;
    }

    /** A subscription that the engine saw closed may since have been changed or deleted, which opening would undo. */
    boolean mustReopen() {
        return opened
                && (!closed
                        || ((!address().isTopic() || !closeAnswered)
                                && (holdings.isUnsettled() || holdings.owesAcks())));
    }

    /** Takes back its deliveries on a connection that has opened it again. */
    void reattach(Consumer<Call> calls) {
        holdings.reclaim(calls);
        if (closed) {
            postClose();
        } else if (prefetch.hasUntaken()) {
            postGiveBack();
        }
    }

    /** The new connection will not have it, so its deliveries are lost. */
    void leaveBehind() {
        opened = false;
        holdings.loseAll();
        retireIfDone();
        wake();
    }

    void breakOff(JMSException refusal) {
        if (!closed) {
            broken = refusal;
            shut();
            link.report(refusal);
        }
        leaveBehind();
    }

    private void spoilWork() {
        if (acks == Acks.ON_COMMIT) {
            channel.work().doom("A message that this session had received was lost to it in a reconnection");
        }
    }

    /** Makes whoever takes this feed's deliveries look again. */
    void wake() {
        link.wake(arrival);
        if (handler != null) {
            channel.dispatcher().wake();
        }
    }

    private void retireIfDone() {
        if (closed && !inHand && !holdings.isUnsettled() && !holdings.owesAcks()) {
            channel.retire(this);
        }
    }

    /** No reconnection will open it again, so a close has only the present connection to wait for. */
    void retired() {
        opened &= holdings.isAttached();
        wake();
    }

    /** Whether the application is waiting for this feed's next message. */
    boolean isAwaited() {
        return receivers > 0 || (handler != null && !inHand && (prefetch.isEmpty() || assembler.isBusy()));
    }

    /** Whether stopping or closing must wait for another thread. */
    boolean isBusy() {
        return (inHand && !Thread.currentThread().equals(taker)) || (halted && receivers > 0);
    }

    private boolean wasLastTakenByCurrentThread() {
        return Thread.currentThread().equals(taker);
    }

    private boolean isFlowing() {
        return link.feeds().isStarted() && link.isUp();
    }

    /** Whether other consumers could take the same messages. */
    boolean isShared() {
        return !address().isTopic() || source.shared();
    }

    Holdings holdings() {
        return holdings;
    }

    long taken() {
        return prefetch.taken();
    }

    @Nullable
    Handler handler() {
        return handler;
    }

    int number() {
        return number;
    }

    Address address() {
        return source.address();
    }
}
