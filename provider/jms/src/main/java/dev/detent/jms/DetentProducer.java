package dev.detent.jms;

import dev.detent.jms.destination.DetentDestination;
import dev.detent.jms.link.Failures;
import dev.detent.jms.link.Unsupported;
import dev.detent.wire.Address;
import dev.detent.wire.Refusal;
import dev.detent.wire.message.Header;
import jakarta.jms.CompletionListener;
import jakarta.jms.DeliveryMode;
import jakarta.jms.Destination;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.Queue;
import jakarta.jms.QueueSender;
import jakarta.jms.Topic;
import jakarta.jms.TopicPublisher;
import org.jspecify.annotations.Nullable;

/** Checks a send's arguments and fills in its defaults. Every message gets an ID and a timestamp, whatever the hints. */
final class DetentProducer implements QueueSender, TopicPublisher {
    private final DetentSession session;
    private final @Nullable Destination destination;
    private final @Nullable Address address;
    private int deliveryMode = Message.DEFAULT_DELIVERY_MODE;
    private int priority = Message.DEFAULT_PRIORITY;
    private long timeToLive = Message.DEFAULT_TIME_TO_LIVE;
    private boolean disableMessageId;
    private boolean disableTimestamp;
    private volatile boolean closed;

    DetentProducer(DetentSession session, @Nullable Destination destination) throws JMSException {
        this.session = session;
        this.destination = destination;
        address = destination == null ? null : DetentDestination.addressOf(destination);
    }

    @Override
    public void send(Message message) throws JMSException {
        send(message, deliveryMode, priority, timeToLive);
    }

    @Override
    public void send(Message message, int deliveryMode, int priority, long timeToLive) throws JMSException {
        checkOpen();
        if (destination == null || address == null) {
            throw new UnsupportedOperationException("This producer has no destination, so each send must name one");
        }
        checkOptions(deliveryMode, priority, timeToLive);
        session.send(message, destination, address, deliveryMode, priority, timeToLive);
    }

    @Override
    public void send(Destination to, Message message) throws JMSException {
        send(to, message, deliveryMode, priority, timeToLive);
    }

    @Override
    public void send(Destination to, Message message, int deliveryMode, int priority, long timeToLive)
            throws JMSException {
        checkOpen();
        if (destination != null) {
            throw new UnsupportedOperationException("This producer has a destination, so a send may not name one");
        }
        Address target = DetentDestination.addressOf(to);
        checkOptions(deliveryMode, priority, timeToLive);
        session.send(message, to, target, deliveryMode, priority, timeToLive);
    }

    @Override
    public void send(Queue queue, Message message) throws JMSException {
        send((Destination) queue, message);
    }

    @Override
    public void send(Queue queue, Message message, int deliveryMode, int priority, long timeToLive)
            throws JMSException {
        send((Destination) queue, message, deliveryMode, priority, timeToLive);
    }

    @Override
    public void send(Message message, CompletionListener listener) throws JMSException {
        throw noAsynchronousSend();
    }

    @Override
    public void send(Message message, int deliveryMode, int priority, long timeToLive, CompletionListener listener)
            throws JMSException {
        throw noAsynchronousSend();
    }

    @Override
    public void send(Destination to, Message message, CompletionListener listener) throws JMSException {
        throw noAsynchronousSend();
    }

    @Override
    public void send(
            Destination to,
            Message message,
            int deliveryMode,
            int priority,
            long timeToLive,
            CompletionListener listener)
            throws JMSException {
        throw noAsynchronousSend();
    }

    @Override
    public void publish(Message message) throws JMSException {
        send(message);
    }

    @Override
    public void publish(Message message, int deliveryMode, int priority, long timeToLive) throws JMSException {
        send(message, deliveryMode, priority, timeToLive);
    }

    @Override
    public void publish(Topic topic, Message message) throws JMSException {
        send(topic, message);
    }

    @Override
    public void publish(Topic topic, Message message, int deliveryMode, int priority, long timeToLive)
            throws JMSException {
        send(topic, message, deliveryMode, priority, timeToLive);
    }

    @Override
    public @Nullable Destination getDestination() throws JMSException {
        checkOpen();
        return destination;
    }

    @Override
    public @Nullable Queue getQueue() throws JMSException {
        return getDestination() instanceof Queue queue ? queue : null;
    }

    @Override
    public @Nullable Topic getTopic() throws JMSException {
        return getDestination() instanceof Topic topic ? topic : null;
    }

    @Override
    public void setDisableMessageID(boolean disable) throws JMSException {
        checkOpen();
        disableMessageId = disable;
    }

    @Override
    public boolean getDisableMessageID() throws JMSException {
        checkOpen();
        return disableMessageId;
    }

    @Override
    public void setDisableMessageTimestamp(boolean disable) throws JMSException {
        checkOpen();
        disableTimestamp = disable;
    }

    @Override
    public boolean getDisableMessageTimestamp() throws JMSException {
        checkOpen();
        return disableTimestamp;
    }

    @Override
    public void setDeliveryMode(int deliveryMode) throws JMSException {
        checkOpen();
        checkOptions(deliveryMode, priority, timeToLive);
        this.deliveryMode = deliveryMode;
    }

    @Override
    public int getDeliveryMode() throws JMSException {
        checkOpen();
        return deliveryMode;
    }

    @Override
    public void setPriority(int priority) throws JMSException {
        checkOpen();
        checkOptions(deliveryMode, priority, timeToLive);
        this.priority = priority;
    }

    @Override
    public int getPriority() throws JMSException {
        checkOpen();
        return priority;
    }

    @Override
    public void setTimeToLive(long timeToLive) throws JMSException {
        checkOpen();
        checkOptions(deliveryMode, priority, timeToLive);
        this.timeToLive = timeToLive;
    }

    @Override
    public long getTimeToLive() throws JMSException {
        checkOpen();
        return timeToLive;
    }

    @Override
    public void setDeliveryDelay(long delay) throws JMSException {
        if (delay != getDeliveryDelay()) {
            throw Unsupported.checked("A delivery delay");
        }
    }

    @Override
    public long getDeliveryDelay() throws JMSException {
        checkOpen();
        return Message.DEFAULT_DELIVERY_DELAY;
    }

    @Override
    public void close() {
        closed = true;
    }

    private JMSException noAsynchronousSend() throws JMSException {
        checkOpen();
        return Unsupported.checked("Sending with a CompletionListener");
    }

    private void checkOpen() throws JMSException {
        session.checkOpen();
        if (closed) {
            throw Failures.closed("producer");
        }
    }

    private static void checkOptions(int deliveryMode, int priority, long timeToLive) throws JMSException {
        if (deliveryMode != DeliveryMode.PERSISTENT && deliveryMode != DeliveryMode.NON_PERSISTENT) {
            throw invalid("The delivery mode must be PERSISTENT or NON_PERSISTENT, not " + deliveryMode);
        }
        if (priority < 0 || priority > Header.MAX_PRIORITY) {
            throw invalid("The priority must be from 0 to " + Header.MAX_PRIORITY + ", not " + priority);
        }
        if (timeToLive < 0) {
            throw invalid("The time to live must be 0 or more, not " + timeToLive);
        }
    }

    private static JMSException invalid(String reason) {
        return Failures.refused(Refusal.Code.INVALID_REQUEST, reason);
    }
}
