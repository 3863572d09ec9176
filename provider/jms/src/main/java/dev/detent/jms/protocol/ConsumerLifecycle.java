package dev.detent.jms.protocol;

import dev.detent.wire.Source;
import dev.detent.wire.frame.Frame;
import dev.detent.wire.frame.Request;
import jakarta.jms.JMSException;
import java.util.concurrent.locks.Condition;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A consumer's life on the engine: it is opened, opened again after each loss, closed, and retired once all is settled.
 */
final class ConsumerLifecycle {
    private final ClientConnection connection;
    private final ClientSession session;
    private final ClientConsumer consumer;
    private final Prefetch prefetch;
    private final DeliveryTracker deliveries;
    private final Condition changed;
    private boolean opened;
    private boolean closed;
    private boolean closeSeen;
    private boolean closeAnswered;

    /** Why a reconnection could not open it again. */
    private @Nullable JMSException broken;

    ConsumerLifecycle(
            ClientConnection connection,
            ClientSession session,
            ClientConsumer consumer,
            Prefetch prefetch,
            DeliveryTracker deliveries) {
        this.connection = connection;
        this.session = session;
        this.consumer = consumer;
        this.prefetch = prefetch;
        this.deliveries = deliveries;
        changed = connection.newSignal();
    }

    /** A consumer with a selector is mostly opened for one reply, which can then come with the answer. */
    Request opening(long call) throws JMSException {
        session.checkAttached();
        Source source = consumer.source();
        boolean eager = !opened
                && source.selector() != null
                && !source.address().isTopic()
                && connection.consumers().isStarted();
        if (!opened) {
            prefetch.forgetUntaken(); // A connection may have been lost between such a delivery and the answer.
        }
        return new Request.OpenConsumer(call, session.number(), consumer.number(), eager, source);
    }

    void opened(boolean accepted) {
        if (accepted && !closed) {
            opened = true;
            deliveries.setAttached(true);
            prefetch.countAsGranted();
            if (!connection.consumers().isStarted()) {
                consumer.giveBack();
            }
        } else {
            session.retire(consumer);
        }
    }

    /** Closes, and waits for the engine as {@link ClosingCalls} allows. */
    void close() {
        if (!closed) {
            shut();
            connection.closingCalls().await(changed, () -> closeSeen || closeAnswered || !opened, deliveries::owesAcks);
        }
    }

    /** The receipts stay until the answer comes, which is no help if the engine would die with this process. */
    void closedInEngine() {
        closeSeen = !connection.options().hostsStore();
        connection.wake(changed);
    }

    /** Closes without waiting. */
    void shut() {
        consumer.halt();
        if (!closed) {
            closed = true;
            postClose();
            retireIfDone();
        }
    }

    private void postClose() {
        if (!deliveries.isAttached()) {
            return;
        }
        consumer.nextRound();
        if (session.isClosed()) {
            // The answer to the session's own close speaks for its consumers.
            connection.outbox().gather(new Request.CloseConsumer(Frame.NO_CALL, prefetch.mark()));
            return;
        }
        long settled = deliveries.settled();
        connection
                .calls()
                .start(Call.moot(call -> new Request.CloseConsumer(call, prefetch.mark()))
                        .whenOver(call -> closeEnded(call, settled)));
    }

    private void closeEnded(Call close, long settled) {
        if (close.isDone()) {
            closeAnswered = true;
            deliveries.settleDurably(settled);
        } else {
            deliveries.setAttached(false);
        }
        retireIfDone();
        connection.wake(changed);
    }

    /** A subscription that the engine saw closed may since have been changed or deleted, which opening would undo. */
    boolean mustReopen() {
        return opened && (!closed || ((!consumer.address().isTopic() || !closeAnswered) && hasLooseEnds()));
    }

    /** Takes back its deliveries on a connection that has opened it again. */
    void reattach(Consumer<Call> calls) {
        deliveries.reclaim(calls);
        if (closed) {
            postClose();
        } else if (prefetch.hasUntaken()) {
            consumer.postGiveBack();
        }
    }

    /** The new wire will not have it, so its deliveries are lost. */
    void leaveBehind() {
        opened = false;
        deliveries.loseAll();
        retireIfDone();
        connection.wake(changed);
    }

    void breakOff(JMSException refusal) {
        fail(refusal);
        leaveBehind();
    }

    /** Closes on the engine's word. What the application has already taken can still be settled. */
    void fail(JMSException refusal) {
        if (!closed) {
            broken = refusal;
            shut();
            connection.report(refusal);
        }
    }

    void retireIfDone() {
        if (closed && !consumer.isInHand() && !hasLooseEnds()) {
            session.retire(consumer);
        }
    }

    /** No reconnection will open it again, so a close has only the present wire to wait for. */
    void retired() {
        opened &= deliveries.isAttached();
        connection.wake(changed);
    }

    private boolean hasLooseEnds() {
        return deliveries.isUnsettled() || deliveries.owesAcks();
    }

    boolean isClosed() {
        return closed;
    }

    void checkNotBroken() throws JMSException {
        if (broken != null) {
            throw broken;
        }
    }
}
