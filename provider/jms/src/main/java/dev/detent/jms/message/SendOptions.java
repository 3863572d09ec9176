package dev.detent.jms.message;

import dev.detent.wire.Refusal;
import dev.detent.wire.message.Header;
import jakarta.jms.DeliveryMode;
import jakarta.jms.JMSException;
import jakarta.jms.Message;

/** How a message is to be sent. Times are in milliseconds. */
public record SendOptions(int deliveryMode, int priority, long timeToLive, long delay) {
    public static final SendOptions DEFAULTS = new SendOptions(
            Message.DEFAULT_DELIVERY_MODE,
            Message.DEFAULT_PRIORITY,
            Message.DEFAULT_TIME_TO_LIVE,
            Message.DEFAULT_DELIVERY_DELAY);

    /** Refuses a value that is out of range. */
    public static SendOptions of(int deliveryMode, int priority, long timeToLive, long delay) throws JMSException {
        if (deliveryMode != DeliveryMode.PERSISTENT && deliveryMode != DeliveryMode.NON_PERSISTENT) {
            throw invalid("The delivery mode must be PERSISTENT or NON_PERSISTENT, not " + deliveryMode);
        }
        if (priority < 0 || priority > Header.MAX_PRIORITY) {
            throw invalid("The priority must be from 0 to " + Header.MAX_PRIORITY + ", not " + priority);
        }
        if (timeToLive < 0) {
            throw invalid("The time to live must be 0 or more, not " + timeToLive);
        }
        if (delay < 0) {
            throw invalid("The delivery delay must be 0 or more, not " + delay);
        }
        return new SendOptions(deliveryMode, priority, timeToLive, delay);
    }

    public boolean isPersistent() {
        return deliveryMode == DeliveryMode.PERSISTENT;
    }

    private static JMSException invalid(String reason) {
        return new JMSException(reason, Refusal.Code.INVALID_REQUEST.name());
    }
}
