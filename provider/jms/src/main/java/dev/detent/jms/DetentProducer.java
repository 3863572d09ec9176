package dev.detent.jms;

import dev.detent.jms.destination.DetentDestination;
import dev.detent.jms.error.Failures;
import dev.detent.jms.message.SendOptions;
import dev.detent.wire.Address;
import jakarta.jms.CompletionListener;
import jakarta.jms.Destination;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.Queue;
import jakarta.jms.QueueSender;
import jakarta.jms.Topic;
import jakarta.jms.TopicPublisher;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Checks a send's arguments and fills in its defaults. Every message gets an ID and a timestamp, whatever the hints. */
final class DetentProducer implements QueueSender, TopicPublisher {
    private final DetentSession session;
    private final @Nullable Destination destination;
    private final @Nullable Address address;
    private final AtomicLong lastAsyncSend = new AtomicLong();
    private SendOptions defaults = SendOptions.DEFAULTS;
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
        sendToOwn(message, defaults, null);
    }

    @Override
    public void send(Message message, int deliveryMode, int priority, long timeToLive) throws JMSException {
        sendToOwn(message, options(deliveryMode, priority, timeToLive), null);
    }

    @Override
    public void send(Destination to, Message message) throws JMSException {
        sendTo(to, message, defaults, null);
    }

    @Override
    public void send(Destination to, Message message, int deliveryMode, int priority, long timeToLive)
            throws JMSException {
        sendTo(to, message, options(deliveryMode, priority, timeToLive), null);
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
        sendToOwn(message, defaults, given(listener));
    }

    @Override
    public void send(Message message, int deliveryMode, int priority, long timeToLive, CompletionListener listener)
            throws JMSException {
        sendToOwn(message, options(deliveryMode, priority, timeToLive), given(listener));
    }

    @Override
    public void send(Destination to, Message message, CompletionListener listener) throws JMSException {
        sendTo(to, message, defaults, given(listener));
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
        sendTo(to, message, options(deliveryMode, priority, timeToLive), given(listener));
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
        defaults = options(deliveryMode, defaults.priority(), defaults.timeToLive());
    }

    @Override
    public int getDeliveryMode() throws JMSException {
        checkOpen();
        return defaults.deliveryMode();
    }

    @Override
    public void setPriority(int priority) throws JMSException {
        defaults = options(defaults.deliveryMode(), priority, defaults.timeToLive());
    }

    @Override
    public int getPriority() throws JMSException {
        checkOpen();
        return defaults.priority();
    }

    @Override
    public void setTimeToLive(long timeToLive) throws JMSException {
        defaults = options(defaults.deliveryMode(), defaults.priority(), timeToLive);
    }

    @Override
    public long getTimeToLive() throws JMSException {
        checkOpen();
        return defaults.timeToLive();
    }

    @Override
    public void setDeliveryDelay(long delay) throws JMSException {
        checkOpen();
        defaults = SendOptions.of(defaults.deliveryMode(), defaults.priority(), defaults.timeToLive(), delay);
    }

    @Override
    public long getDeliveryDelay() throws JMSException {
        checkOpen();
        return defaults.delay();
    }

    @Override
    public void close() throws JMSException {
        session.asyncSends().await(lastAsyncSend.get(), "close a producer whose sends are open");
        closed = true;
    }

    boolean isKnownToBeUnlimited() {
        return address != null && session.clientSession().isKnownToBeUnlimited(address);
    }

    private void sendToOwn(Message message, SendOptions options, @Nullable CompletionListener listener)
            throws JMSException {
        checkOpen();
        if (destination == null || address == null) {
            throw new UnsupportedOperationException("This producer has no destination, so each send must name one");
        }
        dispatch(destination, address, message, options, listener);
    }

    private void sendTo(Destination to, Message message, SendOptions options, @Nullable CompletionListener listener)
            throws JMSException {
        checkOpen();
        if (destination != null) {
            throw new UnsupportedOperationException("This producer has a destination, so a send may not name one");
        }
        dispatch(to, DetentDestination.addressOf(to), message, options, listener);
    }

    private void dispatch(
            Destination to, Address target, Message message, SendOptions options, @Nullable CompletionListener listener)
            throws JMSException {
        byte[] encoded = session.encode(message, to, target, options);
        if (listener == null) {
            session.send(encoded, target, options);
        } else {
            session.asyncSends().send(encoded, target, message, listener, lastAsyncSend);
        }
    }

    private SendOptions options(int deliveryMode, int priority, long timeToLive) throws JMSException {
        checkOpen();
        return SendOptions.of(deliveryMode, priority, timeToLive, defaults.delay());
    }

    private void checkOpen() throws JMSException {
        session.checkOpen();
        if (closed) {
            throw Failures.closed("producer");
        }
    }

    private CompletionListener given(@Nullable CompletionListener listener) throws JMSException {
        session.checkUnmanaged("An asynchronous send");
        if (listener == null) {
            throw new IllegalArgumentException("The CompletionListener is null");
        }
        return listener;
    }
}
