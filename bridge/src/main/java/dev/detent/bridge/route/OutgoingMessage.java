package dev.detent.bridge.route;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.detent.bridge.state.Requests.Requester;
import dev.detent.jms.Forwarding;
import jakarta.jms.Destination;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import org.jspecify.annotations.Nullable;

/**
 * A copy that is ready for the target.
 *
 * @param nanosLeft its lifetime as of {@code takenAt}, on the monotonic clock
 * @param requester who waits for a reply that has the ID which the copy is about to get
 */
record OutgoingMessage(
        Message copy,
        long size,
        Destination to,
        int deliveryMode,
        int priority,
        long takenAt,
        long nanosLeft,
        @Nullable Requester requester) {
    void send(BrokerSession target) throws JMSException {
        long timeToLive = nanosLeft == Forwarding.UNLIMITED
                ? Message.DEFAULT_TIME_TO_LIVE
                : Math.max(1, NANOSECONDS.toMillis(nanosLeft - (System.nanoTime() - takenAt)));
        target.send(to, copy, deliveryMode, priority, timeToLive);
    }
}
