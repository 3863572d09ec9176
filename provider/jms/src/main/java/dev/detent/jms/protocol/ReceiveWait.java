package dev.detent.jms.protocol;

import static dev.detent.jms.transport.ConnectionOptions.FOREVER;

import dev.detent.jms.error.Failures;
import dev.detent.jms.transport.Background;
import dev.detent.wire.BranchId;
import dev.detent.wire.Parcel;
import dev.detent.wire.frame.Request;
import dev.detent.wire.frame.Response;
import jakarta.jms.JMSException;
import java.util.concurrent.locks.Condition;
import org.jspecify.annotations.Nullable;

/** A receive's wait for a consumer's next delivery, and what it must hear before it may say that there is none. */
final class ReceiveWait {
    private final ClientConnection connection;
    private final ClientSession session;
    private final ClientConsumer consumer;
    private final Prefetch prefetch;
    private final LargeMessageAssembler assembler;
    private final Condition arrival;
    private int receivers;

    /** Stands in for a receiver that has no thread just now. */
    private @Nullable Runnable watcher;

    /** Whether the engine has said, in the present round, what it has for the consumer. */
    private boolean heard;

    /** Whether the engine has said that the consumer holds too much. What it has settled since may have cured that. */
    private boolean withheld;

    ReceiveWait(
            ClientConnection connection,
            ClientSession session,
            ClientConsumer consumer,
            Prefetch prefetch,
            LargeMessageAssembler assembler) {
        this.connection = connection;
        this.session = session;
        this.consumer = consumer;
        this.prefetch = prefetch;
        this.assembler = assembler;
        arrival = connection.newSignal();
    }

    /** Takes the next delivery, or returns null after the timeout or once the consumer is halted. */
    @Nullable
    Parcel await(long timeoutNanos) throws JMSException {
        receivers++;
        try {
            session.storeLastAck();
            return awaitDelivery(timeoutNanos);
        } catch (InterruptedException e) {
            throw Failures.interrupted("a message", e);
        } finally {
            receivers--;
            connection.consumers().mayBeIdle();
        }
    }

    private @Nullable Parcel awaitDelivery(long timeoutNanos) throws JMSException, InterruptedException {
        long now = System.nanoTime();
        long deadline = now + Math.min(timeoutNanos, FOREVER);
        BranchId branch = session.branch();
        consumer.measurePace(now);
        for (; !consumer.isHalted(); now = System.nanoTime()) {
            connection.checkAlive();
            session.checkStillIn(branch);
            if (isFlowing()) {
                Parcel delivery = consumer.take(now);
                if (delivery != null) {
                    return delivery;
                }
                connection
                        .consumers()
                        .reclaim(
                                consumer.address(),
                                other -> !other.equals(consumer) && other.wasLastTakenByCurrentThread());
                consumer.demand();
                if (withheld && !assembler.isBusy()) {
                    withheld = false;
                    askOrFailIfWithheld();
                    continue;
                }
            }
            if (deadline - now > 0) {
                connection.await(arrival, this::needsReceiver, deadline);
            } else if (!looksFurther(
                    timeoutNanos == 0, deadline + connection.options().callNanos())) {
                break;
            }
        }
        consumer.lifecycle().checkNotBroken();
        return null;
    }

    /**
     * Asks for a delivery, and fails if the application holds too much to get one. The engine also counts deliveries that
     * were on their way as held, so its refusal says nothing if any came before it, or were given back since.
     */
    private Call askOrFailIfWithheld() throws JMSException {
        int round = prefetch.round();
        Call poll = askForDelivery();
        if (poll.answer instanceof Response.Failed) {
            withheld = true;
            if (prefetch.isEmpty() && round == prefetch.round()) {
                poll.throwIfFailed();
            }
        }
        return poll;
    }

    /** A receive has run out of time. Waits for what it must still hear, and returns whether to look again. */
    private boolean looksFurther(boolean noWait, long patience) throws JMSException, InterruptedException {
        if (!connection.consumers().isStarted()) {
            return false;
        }
        if (!connection.isUp()) {
            if (noWait) {
                connection.await(arrival, () -> consumer.isHalted() || connection.isUp(), patience);
                if (!consumer.isHalted()) {
                    connection.checkUp();
                }
            }
            return noWait;
        }
        if (assembler.isBusy()) {
            connection.await(arrival, () -> consumer.isHalted() || !assembler.isBusy(), System.nanoTime() + FOREVER);
            return true;
        }
        return (noWait || !heard) && poll(noWait);
    }

    private boolean needsReceiver() {
        return consumer.isHalted()
                || (isFlowing() && !assembler.isBusy() && (withheld || !(prefetch.isEmpty() && prefetch.hasCredit())));
    }

    private boolean isFlowing() {
        return connection.consumers().isStarted() && connection.isUp();
    }

    /** Returns false if the engine has nothing for the consumer. */
    private boolean poll(boolean noWait) throws JMSException {
        consumer.reclaimFromOthers();
        int round = prefetch.round();
        Call poll = askOrFailIfWithheld();
        if (noWait && poll.answer == null) {
            poll.throwIfFailed();
        }
        heard = poll.isDone() && round == prefetch.round();
        boolean isEmpty = heard && prefetch.isEmpty();
        if (isEmpty && noWait) {
            consumer.giveBack(); // Nobody is waiting, so no message should be drawn here.
        }
        return !isEmpty;
    }

    Call askForDelivery() {
        Call poll = connection.calls().start(Call.moot(call -> new Request.Poll(call, consumer.number())));
        connection.calls().await(poll);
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
        if (isFlowing() && !consumer.isHalted()) {
            consumer.demand();
        }
        alertWatcher();
    }

    void wake() {
        connection.wake(arrival);
        alertWatcher();
    }

    void alertWatcher() {
        if (watcher != null && (!connection.isAlive() || needsReceiver())) {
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
