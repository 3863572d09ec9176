package dev.detent.jms;

import dev.detent.jms.destination.DetentDestination;
import dev.detent.jms.destination.DetentQueue;
import dev.detent.jms.destination.DetentTemporaryQueue;
import dev.detent.jms.destination.DetentTemporaryTopic;
import dev.detent.jms.destination.DetentTopic;
import dev.detent.jms.link.Channel;
import dev.detent.jms.link.Failures;
import dev.detent.jms.link.Feed;
import dev.detent.jms.link.Unsupported;
import dev.detent.jms.message.Messages;
import dev.detent.jms.message.Receiver;
import dev.detent.wire.Address;
import dev.detent.wire.Refusal;
import dev.detent.wire.Source;
import jakarta.jms.BytesMessage;
import jakarta.jms.DeliveryMode;
import jakarta.jms.Destination;
import jakarta.jms.JMSException;
import jakarta.jms.MapMessage;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageListener;
import jakarta.jms.MessageProducer;
import jakarta.jms.ObjectMessage;
import jakarta.jms.Queue;
import jakarta.jms.QueueBrowser;
import jakarta.jms.QueueReceiver;
import jakarta.jms.QueueSender;
import jakarta.jms.QueueSession;
import jakarta.jms.StreamMessage;
import jakarta.jms.TemporaryQueue;
import jakarta.jms.TemporaryTopic;
import jakarta.jms.TextMessage;
import jakarta.jms.Topic;
import jakarta.jms.TopicPublisher;
import jakarta.jms.TopicSession;
import jakarta.jms.TopicSubscriber;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** The rules of a JMS session, above one {@link Channel}. */
final class DetentSession implements QueueSession, TopicSession {
    private final DetentConnection connection;
    private final Channel channel;
    private final int mode;
    private final Domain domain;
    private final Receiver consumed = new Origin(true);
    private final Receiver browsed = new Origin(false);
    private volatile boolean closed;

    /** What a message that came through this session can ask of it. */
    private final class Origin implements Receiver {
        private final boolean acknowledges;

        Origin(boolean acknowledges) {
            this.acknowledges = acknowledges;
        }

        @Override
        public void acknowledge() throws JMSException {
            checkOpen();
            if (acknowledges && mode == CLIENT_ACKNOWLEDGE) {
                channel.commit();
            }
        }

        @Override
        public void delete(Address address) throws JMSException {
            connection.deleteTemporary(address);
        }
    }

    DetentSession(DetentConnection connection, Channel channel, int mode, Domain domain) {
        this.connection = connection;
        this.channel = channel;
        this.mode = mode;
        this.domain = domain;
    }

    @Override
    public Message createMessage() throws JMSException {
        return messages().createMessage();
    }

    @Override
    public BytesMessage createBytesMessage() throws JMSException {
        return messages().createBytes();
    }

    @Override
    public MapMessage createMapMessage() throws JMSException {
        return messages().createMap();
    }

    @Override
    public StreamMessage createStreamMessage() throws JMSException {
        return messages().createStream();
    }

    @Override
    public ObjectMessage createObjectMessage() throws JMSException {
        return createObjectMessage(null);
    }

    @Override
    public ObjectMessage createObjectMessage(@Nullable Serializable object) throws JMSException {
        return messages().createObject(object);
    }

    @Override
    public TextMessage createTextMessage() throws JMSException {
        return createTextMessage(null);
    }

    @Override
    public TextMessage createTextMessage(@Nullable String text) throws JMSException {
        return messages().createText(text);
    }

    @Override
    public boolean getTransacted() throws JMSException {
        return getAcknowledgeMode() == SESSION_TRANSACTED;
    }

    @Override
    public int getAcknowledgeMode() throws JMSException {
        checkOpen();
        return mode;
    }

    @Override
    public void commit() throws JMSException {
        checkTransacted("commit");
        channel.commit();
    }

    @Override
    public void rollback() throws JMSException {
        checkTransacted("rollback");
        channel.rollback();
    }

    @Override
    public void recover() throws JMSException {
        if (getTransacted()) {
            throw Failures.illegalState("A transacted session has rollback in place of recover");
        }
        channel.rollback();
    }

    @Override
    public void close() throws JMSException {
        if (channel.isDispatchThread()) {
            throw Failures.illegalState("A message listener may not close its own session");
        }
        halt();
        closed = true;
        channel.close();
        connection.forget(this);
    }

    @Override
    public @Nullable MessageListener getMessageListener() throws JMSException {
        checkOpen();
        return null;
    }

    @Override
    public void setMessageListener(@Nullable MessageListener listener) throws JMSException {
        checkOpen();
        throw Unsupported.checked("A session's own message listener");
    }

    @Override
    public void run() {
        throw Unsupported.unchecked("Session.run");
    }

    @Override
    public MessageProducer createProducer(@Nullable Destination destination) throws JMSException {
        return producer(destination);
    }

    @Override
    public QueueSender createSender(@Nullable Queue queue) throws JMSException {
        return producer(queue);
    }

    @Override
    public TopicPublisher createPublisher(@Nullable Topic topic) throws JMSException {
        return producer(topic);
    }

    @Override
    public MessageConsumer createConsumer(Destination destination) throws JMSException {
        return createConsumer(destination, null);
    }

    @Override
    public MessageConsumer createConsumer(Destination destination, @Nullable String selector) throws JMSException {
        return createConsumer(destination, selector, false);
    }

    @Override
    public MessageConsumer createConsumer(Destination destination, @Nullable String selector, boolean noLocal)
            throws JMSException {
        return consumer(destination, selector, noLocal, null);
    }

    @Override
    public QueueReceiver createReceiver(Queue queue) throws JMSException {
        return createReceiver(queue, null);
    }

    @Override
    public QueueReceiver createReceiver(Queue queue, @Nullable String selector) throws JMSException {
        return consumer(queue, selector, false, null);
    }

    @Override
    public TopicSubscriber createSubscriber(Topic topic) throws JMSException {
        return createSubscriber(topic, null, false);
    }

    @Override
    public TopicSubscriber createSubscriber(Topic topic, @Nullable String selector, boolean noLocal)
            throws JMSException {
        return consumer(topic, selector, noLocal, null);
    }

    @Override
    public TopicSubscriber createDurableSubscriber(Topic topic, String name) throws JMSException {
        return createDurableSubscriber(topic, name, null, false);
    }

    @Override
    public TopicSubscriber createDurableSubscriber(Topic topic, String name, @Nullable String selector, boolean noLocal)
            throws JMSException {
        checkOpen();
        domain.checkTopics("createDurableSubscriber or createDurableConsumer");
        checked(topic); // A bad topic is reported before a missing client ID.
        if (connection.getClientID() == null) {
            throw Failures.illegalState("A durable subscription needs a connection with a client ID");
        }
        return consumer(topic, selector, noLocal, given(name));
    }

    @Override
    public MessageConsumer createDurableConsumer(Topic topic, String name) throws JMSException {
        return createDurableSubscriber(topic, name);
    }

    @Override
    public MessageConsumer createDurableConsumer(Topic topic, String name, @Nullable String selector, boolean noLocal)
            throws JMSException {
        return createDurableSubscriber(topic, name, selector, noLocal);
    }

    @Override
    public MessageConsumer createSharedConsumer(Topic topic, String name) throws JMSException {
        return createSharedConsumer(topic, name, null);
    }

    @Override
    public MessageConsumer createSharedConsumer(Topic topic, String name, @Nullable String selector)
            throws JMSException {
        throw noSharedSubscription("createSharedConsumer");
    }

    @Override
    public MessageConsumer createSharedDurableConsumer(Topic topic, String name) throws JMSException {
        return createSharedDurableConsumer(topic, name, null);
    }

    @Override
    public MessageConsumer createSharedDurableConsumer(Topic topic, String name, @Nullable String selector)
            throws JMSException {
        throw noSharedSubscription("createSharedDurableConsumer");
    }

    @Override
    public void unsubscribe(String name) throws JMSException {
        checkOpen();
        domain.checkTopics("unsubscribe");
        String subscription = given(name);
        connection.link().channels().unsubscribe(subscription);
    }

    @Override
    public QueueBrowser createBrowser(Queue queue) throws JMSException {
        return createBrowser(queue, null);
    }

    @Override
    public QueueBrowser createBrowser(Queue queue, @Nullable String selector) throws JMSException {
        checkOpen();
        domain.checkQueues("createBrowser");
        return new DetentBrowser(this, connection.link().feeds(), queue, nullIfBlank(selector));
    }

    @Override
    public Queue createQueue(String name) throws JMSException {
        checkOpen();
        domain.checkQueues("createQueue");
        return checked(new DetentQueue(given(name)));
    }

    @Override
    public Topic createTopic(String name) throws JMSException {
        checkOpen();
        domain.checkTopics("createTopic");
        return checked(new DetentTopic(given(name)));
    }

    @Override
    public TemporaryQueue createTemporaryQueue() throws JMSException {
        checkOpen();
        domain.checkQueues("createTemporaryQueue");
        return new DetentTemporaryQueue(
                connection.createTemporary(Address.Kind.TEMPORARY_QUEUE), connection::deleteTemporary);
    }

    @Override
    public TemporaryTopic createTemporaryTopic() throws JMSException {
        checkOpen();
        domain.checkTopics("createTemporaryTopic");
        return new DetentTemporaryTopic(
                connection.createTemporary(Address.Kind.TEMPORARY_TOPIC), connection::deleteTemporary);
    }

    void send(
            Message message, Destination destination, Address address, int deliveryMode, int priority, long timeToLive)
            throws JMSException {
        byte[] encoded = connection
                .messages()
                .encode(
                        message,
                        destination,
                        address,
                        connection.link().mintId(),
                        deliveryMode,
                        priority,
                        timeToLive,
                        System.currentTimeMillis());
        channel.send(encoded, address, deliveryMode == DeliveryMode.PERSISTENT);
    }

    Message decodeConsumed(byte[] message, int deliveryCount) throws JMSException {
        return connection.messages().decode(message, deliveryCount, consumed);
    }

    Message decodeBrowsed(byte[] message, int deliveryCount) throws JMSException {
        return connection.messages().decode(message, deliveryCount, browsed);
    }

    /** Ends delivery, and waits for a running listener. */
    void halt() {
        channel.halt();
    }

    void checkOpen() throws JMSException {
        if (closed || connection.isClosed()) {
            throw Failures.closed("session");
        }
    }

    private DetentProducer producer(@Nullable Destination destination) throws JMSException {
        checkOpen();
        return new DetentProducer(this, destination);
    }

    private DetentConsumer consumer(
            Destination destination, @Nullable String givenSelector, boolean noLocal, @Nullable String subscription)
            throws JMSException {
        checkOpen();
        Address source = DetentDestination.addressOf(destination);
        String selector = nullIfBlank(givenSelector);
        // What a plain subscriber leaves unacknowledged is never delivered again, so its acknowledgements can wait.
        boolean outlivesConsumer = !source.isTopic() || subscription != null;
        Feed.Acks acks = switch (mode) {
            case AUTO_ACKNOWLEDGE -> outlivesConsumer ? Feed.Acks.EACH : Feed.Acks.GATHERED;
            case DUPS_OK_ACKNOWLEDGE -> Feed.Acks.GATHERED;
            default -> Feed.Acks.ON_COMMIT;
        };
        Feed feed = channel.openFeed(
                new Source(source, selector, noLocal && source.isTopic(), subscription, subscription != null, false),
                acks);
        return new DetentConsumer(this, feed, destination, selector, noLocal);
    }

    private Messages messages() throws JMSException {
        checkOpen();
        return connection.messages();
    }

    private void checkTransacted(String method) throws JMSException {
        if (!getTransacted()) {
            throw Failures.illegalState(method + " needs a transacted session");
        }
    }

    private JMSException noSharedSubscription(String method) throws JMSException {
        checkOpen();
        domain.checkTopics(method);
        return Unsupported.checked("A shared subscription");
    }

    private static <D extends Destination> D checked(D destination) throws JMSException {
        DetentDestination.addressOf(destination);
        return destination;
    }

    private static String given(@Nullable String name) throws JMSException {
        if (name == null) {
            throw Failures.refused(Refusal.Code.INVALID_DESTINATION, "The name may not be null");
        }
        return name;
    }

    private static @Nullable String nullIfBlank(@Nullable String selector) {
        return selector == null || selector.isBlank() ? null : selector;
    }
}
