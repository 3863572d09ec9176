package dev.detent.jms.link;

import static dev.detent.jms.link.LinkOptions.FOREVER;
import dev.detent.wire.BranchId;
import dev.detent.wire.Parcel;
import dev.detent.wire.frame.Request;
import dev.detent.wire.frame.Response;
import jakarta.jms.JMSException;
import java.util.concurrent.locks.Condition;
import org.jspecify.annotations.Nullable;

/** A receive's wait for a feed's next delivery, and what it must hear before it may say that there is none. */
final class Reception {
    private final Link link;
    private final Channel channel;
    private final Feed feed;
    private final Prefetch prefetch;
    private final Assembler assembler;
    private final Condition arrival;
    private int receivers;

    /** Stands in for a receiver that has no thread just now. */
    private @Nullable Runnable watcher;

    /** Whether the engine has said, in the present round, what it has for the feed. */
    private boolean heard;

    /** Whether the engine has said that the feed holds too much. What it has settled since may have cured that. */
    private boolean withheld;

    Reception(Link link, Channel channel, Feed feed, Prefetch prefetch, Assembler assembler) {
        this.link = link;
        this.channel = channel;
        this.feed = feed;
        this.prefetch = prefetch;
        this.assembler = assembler;
        arrival = link.newSignal();
    }

    /** Takes the next delivery, or returns null after the timeout or once the feed is halted. */
    @Nullable
    Parcel await(long timeoutNanos) throws JMSException {
        receivers++;
        try {
            channel.storeLastAck();
            return awaitDelivery(timeoutNanos);
        } catch (InterruptedException e) {
            throw Failures.interrupted("a message", e);
        } finally {
            receivers--;
            link.feeds().mayBeIdle();
        }
    }

    private @Nullable Parcel awaitDelivery(long timeoutNanos) throws JMSException, InterruptedException {
        long now = System.nanoTime();
        long deadline = now + Math.min(timeoutNanos, FOREVER);
        BranchId branch = channel.branch();
        feed.measurePace(now);
        for (; !feed.isHalted(); now = System.nanoTime()) {
            link.checkAlive();
            channel.checkStillIn(branch);
            if (isFlowing()) {
                Parcel delivery = feed.take(now);
                if (delivery != null) {
                    return delivery;
                }
                link.feeds()
                        .reclaim(feed.address(), other -> !other.equals(feed) && other.wasLastTakenByCurrentThread());
                feed.demand();
                if (withheld && !assembler.isBusy()) {
                    failIfStillWithheld();
                    continue;
                }
            }
            if (deadline - now > 0) {
                link.await(arrival, this::needsReceiver, deadline);
            } else if (!looksFurther(
                    timeoutNanos == 0, deadline + link.options().callNanos())) {
                break;
            }
        }
        feed.tenure().checkNotBroken();
        return null;
    }

    private void failIfStillWithheld() throws JMSException {
        withheld = false;
        throwIfRefused(askForDelivery());
    }

    private void throwIfRefused(Call poll) throws JMSException {
        if (poll.answer instanceof Response.Failed) {
            withheld = true;
            poll.throwIfFailed();
        }
    }

    /** A receive has run out of time. Waits for what it must still hear, and returns whether to look again. */
    private boolean looksFurther(boolean noWait, long patience) throws JMSException, InterruptedException {
        if (!link.feeds().isStarted()) {
            return false;
        }
        if (!link.isUp()) {
            if (noWait) {
                link.await(arrival, () -> feed.isHalted() || link.isUp(), patience);
                if (!feed.isHalted()) {
                    link.checkUp();
                }
            }
            return noWait;
        }
        if (assembler.isBusy()) {
            link.await(arrival, () -> feed.isHalted() || !assembler.isBusy(), System.nanoTime() + FOREVER);
            return true;
        }
        return (noWait || !heard) && poll(noWait);
    }

    private boolean needsReceiver() {
        return feed.isHalted()
                || (isFlowing() && !assembler.isBusy() && (withheld || !(prefetch.isEmpty() && prefetch.hasCredit())));
    }

    private boolean isFlowing() {
        return link.feeds().isStarted() && link.isUp();
    }

    /** Returns false if the engine has nothing for the feed. */
    private boolean poll(boolean noWait) throws JMSException {
        feed.reclaimFromOthers();
        int round = prefetch.round();
        Call poll = askForDelivery();
        throwIfRefused(poll);
        if (noWait) {
            poll.throwIfFailed();
        }
        heard = poll.isDone() && round == prefetch.round();
        boolean isEmpty = heard && prefetch.isEmpty();
        if (isEmpty && noWait) {
            feed.giveBack(); // Nobody is waiting, so no message should be drawn here.
        }
        return !isEmpty;
    }

    Call askForDelivery() {
        Call poll = link.calls().start(Call.moot(call -> new Request.Poll(call, feed.number())));
        link.calls().await(poll);
        return poll;
    }

    void withheld() {
        withheld = true;
        wake();
    }

    void setHeard(boolean heard) {
        this.heard = heard;
    }

    void watch(Runnable action) {
        watcher = action;
        if (isFlowing() && !feed.isHalted()) {
            feed.demand();
        }
        alertWatcher();
    }

    void wake() {
        link.wake(arrival);
        alertWatcher();
    }

    void alertWatcher() {
        if (watcher != null && (!link.isAlive() || needsReceiver())) {
            Background.run(watcher);
            watcher = null;
        }
    }

    boolean isWatched() {
        return watcher != null;
    }

    boolean isWaiting() {
        return receivers > 0;
    }
}
