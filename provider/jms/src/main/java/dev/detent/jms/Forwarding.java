package dev.detent.jms;

import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import org.jspecify.annotations.Nullable;

/** For a tool that passes messages on, and so must know more than JMS tells. */
public final class Forwarding {
    /** The lifetime of a message that never expires. */
    public static final long UNLIMITED = Long.MAX_VALUE;

    /** A message, and the lifetime that it had left when it was received. */
    public record Taken(Message message, long nanosLeft) {}

    private Forwarding() {}

    /**
     * Receives from one of Detent's consumers. A rollback is no fault of the message, so it neither delays it nor counts
     * towards dead-lettering.
     *
     * @param waitMillis 0 to take only what the engine has now
     */
    public static @Nullable Taken take(MessageConsumer consumer, long waitMillis) throws JMSException {
        return ((DetentConsumer) consumer).takeToForward(waitMillis == 0 ? DetentConsumer.NO_WAIT : waitMillis);
    }

    /**
     * Whether the engine has taken a message for the producer's own destination, and knows of no limit on it. Uncommitted
     * messages count towards {@code MAXDEPTH}, so a batch could fill a queue that its consumers would keep empty.
     */
    public static boolean mayShareCommit(MessageProducer producer) {
        return ((DetentProducer) producer).isKnownToBeUnlimited();
    }
}
