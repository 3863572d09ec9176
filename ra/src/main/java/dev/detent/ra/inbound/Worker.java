package dev.detent.ra.inbound;

import dev.detent.jms.InboundConsumer;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.resource.spi.endpoint.MessageEndpoint;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Passes one consumer's messages to the bean, one after another. It works in turns: one thread receives, delivers and
 * commits, and goes back to the server when the messages run out, or after a while so that a small pool serves every
 * endpoint. It ends at its first failed delivery, and its activation replaces it.
 */
final class Worker {
    private static final long LINGER_NANOS = TimeUnit.MILLISECONDS.toNanos(50);
    private static final long TURN_NANOS = TimeUnit.SECONDS.toNanos(1);

    private final Activation activation;
    private final BeanInvoker bean;
    private final FailureTracker tracker;
    private final InboundConsumer consumer;

    /** Held for a turn, since it may keep an instance of the bean out of its pool. */
    private @Nullable MessageEndpoint endpoint;

    /** What went wrong that was not the bean's doing. */
    private @Nullable Throwable trouble;

    Worker(Activation activation, BeanInvoker bean, FailureTracker tracker, InboundConsumer consumer) {
        this.activation = activation;
        this.bean = bean;
        this.tracker = tracker;
        this.consumer = consumer;
    }

    InboundConsumer consumer() {
        return consumer;
    }

    void awaitMessages() {
        consumer.whenReady(() -> activation.schedule(this::takeTurn));
    }

    private void takeTurn() {
        if (!activation.workers().beginTurn()) {
            return;
        }
        boolean goesOn = false;
        try {
            goesOn = deliverForAWhile();
        } catch (Throwable e) {
            trouble = e;
        } finally {
            endTurn(goesOn);
        }
    }

    private void endTurn(boolean goesOn) {
        try {
            if (goesOn) {
                awaitMessages();
            } else {
                consumer.close();
                activation.ended(this, trouble);
            }
        } finally {
            activation.workers().endTurn();
        }
    }

    /** Returns whether there is to be another turn. */
    private boolean deliverForAWhile() throws JMSException {
        long end = System.nanoTime() + TURN_NANOS;
        try {
            InboundConsumer.Verdict verdict;
            do {
                verdict = consumer.deliver(LINGER_NANOS, this::take);
            } while (verdict == InboundConsumer.Verdict.DONE && end - System.nanoTime() > 0);
            return (verdict == null || verdict == InboundConsumer.Verdict.DONE) && consumer.isFlowing();
        } finally {
            MessageEndpoint used = endpoint;
            endpoint = null;
            if (used != null) {
                used.release();
            }
        }
    }

    private InboundConsumer.Verdict take(Message message, long key) {
        BooleanSupplier connectionHeld = consumer.continuity();
        try {
            if (endpoint == null) {
                endpoint = bean.createEndpoint(consumer);
            }
        } catch (Throwable e) { // Such as the error of a bean's class that cannot be initialised.
            trouble = e;
            return InboundConsumer.Verdict.UNSEEN;
        }
        FailureTracker.Attempt attempt = tracker.begin(key);
        if (!attempt.counts() || attempt.delayMillis() > 0) {
            consumer.onFailure(attempt.counts(), attempt.delayMillis());
        }
        BeanInvoker.Result result = bean.deliver(endpoint, message);
        Thread.interrupted(); // A bean's leftover flag must not end the next wait.
        switch (result.verdict()) {
            case DONE -> activation.succeeded(attempt);
            case FAILED -> activation.failed(attempt, result.cause(), connectionHeld.getAsBoolean());
            case UNSEEN -> trouble = result.cause();
        }
        return result.verdict();
    }
}
