package dev.detent.jms;

import dev.detent.jms.destination.Deleter;
import dev.detent.jms.destination.DetentDestination;
import dev.detent.jms.destination.DetentQueue;
import dev.detent.jms.destination.DetentTemporaryQueue;
import dev.detent.jms.destination.DetentTemporaryTopic;
import dev.detent.jms.destination.DetentTopic;
import dev.detent.jms.error.Failures;
import dev.detent.jms.message.DetentMessage;
import dev.detent.jms.message.Messages;
import dev.detent.jms.message.Receiver;
import dev.detent.jms.message.SendOptions;
import dev.detent.jms.protocol.AckMode;
import dev.detent.jms.protocol.ClientConsumer;
import dev.detent.jms.protocol.ClientSession;
import dev.detent.wire.Address;
import dev.detent.wire.Id;
import dev.detent.wire.Parcel;
import dev.detent.wire.Refusal;
import dev.detent.wire.Source;
import jakarta.jms.BytesMessage;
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
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** The rules of a JMS session, above one {@link ClientSession}. */
class DetentSession implements QueueSession, TopicSession {
    private final DetentConnection connection;
    private final ClientSession clientSession;
    private final int mode;
    private final Domain domain;
    private final Receiver consumed = new Origin(true);
    private final Receiver browsed = new Origin(false);
    private final AsyncSends asyncSends;
    private final AtomicReference<@Nullable ServerSessionBatch> loaded = new AtomicReference<>();
    private volatile @Nullable MessageListener listener;
    private volatile @Nullable Thread runner;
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
            if (acknowledges) {
                DetentSession.this.acknowledge();
            }
        }

        @Override
        public void delete(Address address) throws JMSException {
            connection.deleteTemporary(address);
        }
    }

    DetentSession(DetentConnection connection, ClientSession clientSession, int mode, Domain domain) {
        this.connection = connection;
        this.clientSession = clientSession;
        this.mode = mode;
        this.domain = domain;
        asyncSends = new AsyncSends(clientSession, connection.callTimeout());
    }

    static int checkedMode(int mode) throws JMSException {
        return switch (mode) {
            case SESSION_TRANSACTED, AUTO_ACKNOWLEDGE, CLIENT_ACKNOWLEDGE, DUPS_OK_ACKNOWLEDGE -> mode;
            default -> throw Failures.refused(Refusal.Code.INVALID_REQUEST, mode + " is not a session mode");
        };
    }

    static int modeOf(boolean transacted, int acknowledgeMode) throws JMSException {
        if (!transacted && checkedMode(acknowledgeMode) == SESSION_TRANSACTED) {
            throw Failures.refused(
                    Refusal.Code.INVALID_REQUEST,
                    "SESSION_TRANSACTED is not an acknowledgement mode for a session that is not transacted");
        }
        return transacted ? SESSION_TRANSACTED : acknowledgeMode;
    }

    @Override
    public DetentMessage createMessage() throws JMSException {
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
        asyncSends.awaitAll("commit its own session");
        clientSession().commit();
    }

    @Override
    public void rollback() throws JMSException {
        checkTransacted("rollback");
        asyncSends.awaitAll("roll back its own session");
        clientSession().rollback();
    }

    @Override
    public void recover() throws JMSException {
        if (getTransacted()) {
            throw Failures.illegalState("A transacted session has rollback in place of recover");
        }
        clientSession().rollback();
    }

    @Override
    public void close() throws JMSException {
        if (clientSession.isDispatchThread() || isRunByCurrentThread() || asyncSends.isCallbackThread()) {
            throw Failures.illegalState("A listener may not close its own session");
        }
        halt();
        closed = true;
        clientSession.close();
        connection.forget(this);
    }

    @Override
    public @Nullable MessageListener getMessageListener() throws JMSException {
        checkUnmanaged("getMessageListener");
        return listener;
    }

    @Override
    public void setMessageListener(@Nullable MessageListener listener) throws JMSException {
        checkUnmanaged("setMessageListener");
        this.listener = listener;
    }

    /** Gives the listener the messages of the connection consumer that last chose this session, if there is one. */
    @Override
    public void run() {
        ServerSessionBatch batch = loaded.getAndSet(null);
        if (batch != null) {
            runner = Thread.currentThread();
            try {
                batch.run(this, listener);
            } finally {
                runner = null;
            }
        }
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
    public DetentConsumer createConsumer(Destination destination, @Nullable String selector, boolean noLocal)
            throws JMSException {
        checkOpen();
        return consumer(destination, Sources.plain(destination, selector, noLocal));
    }

    @Override
    public QueueReceiver createReceiver(Queue queue) throws JMSException {
        return createReceiver(queue, null);
    }

    @Override
    public QueueReceiver createReceiver(Queue queue, @Nullable String selector) throws JMSException {
        return createConsumer(queue, selector, false);
    }

    @Override
    public TopicSubscriber createSubscriber(Topic topic) throws JMSException {
        return createSubscriber(topic, null, false);
    }

    @Override
    public TopicSubscriber createSubscriber(Topic topic, @Nullable String selector, boolean noLocal)
            throws JMSException {
        return createConsumer(topic, selector, noLocal);
    }

    @Override
    public TopicSubscriber createDurableSubscriber(Topic topic, String name) throws JMSException {
        return createDurableSubscriber(topic, name, null, false);
    }

    @Override
    public DetentConsumer createDurableSubscriber(Topic topic, String name, @Nullable String selector, boolean noLocal)
            throws JMSException {
        checkOpen();
        domain.checkTopics("createDurableSubscriber or createDurableConsumer");
        return consumer(topic, Sources.durable(topic, name, selector, noLocal));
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
    public DetentConsumer createSharedConsumer(Topic topic, String name, @Nullable String selector)
            throws JMSException {
        checkOpen();
        domain.checkTopics("createSharedConsumer");
        return consumer(topic, Sources.shared(topic, name, selector, false));
    }

    @Override
    public MessageConsumer createSharedDurableConsumer(Topic topic, String name) throws JMSException {
        return createSharedDurableConsumer(topic, name, null);
    }

    @Override
    public DetentConsumer createSharedDurableConsumer(Topic topic, String name, @Nullable String selector)
            throws JMSException {
        checkOpen();
        domain.checkTopics("createSharedDurableConsumer");
        return consumer(topic, Sources.shared(topic, name, selector, true));
    }

    @Override
    public void unsubscribe(String name) throws JMSException {
        checkOpen();
        domain.checkTopics("unsubscribe");
        connection.clientConnection().sessions().unsubscribe(Sources.name(name));
    }

    @Override
    public QueueBrowser createBrowser(Queue queue) throws JMSException {
        return createBrowser(queue, null);
    }

    @Override
    public QueueBrowser createBrowser(Queue queue, @Nullable String selector) throws JMSException {
        checkOpen();
        domain.checkQueues("createBrowser");
        return new DetentBrowser(this, connection.clientConnection().consumers(), queue, Sources.selector(selector));
    }

    @Override
    public Queue createQueue(String name) throws JMSException {
        checkOpen();
        domain.checkQueues("createQueue");
        return DetentDestination.named(Sources.name(name), DetentQueue::new);
    }

    @Override
    public Topic createTopic(String name) throws JMSException {
        checkOpen();
        domain.checkTopics("createTopic");
        return DetentDestination.named(Sources.name(name), DetentTopic::new);
    }

    @Override
    public TemporaryQueue createTemporaryQueue() throws JMSException {
        checkOpen();
        domain.checkQueues("createTemporaryQueue");
        return new DetentTemporaryQueue(
                connection.createTemporary(Address.Kind.TEMPORARY_QUEUE), Deleter.once(connection::deleteTemporary));
    }

    @Override
    public TemporaryTopic createTemporaryTopic() throws JMSException {
        checkOpen();
        domain.checkTopics("createTemporaryTopic");
        return new DetentTemporaryTopic(
                connection.createTemporary(Address.Kind.TEMPORARY_TOPIC), Deleter.once(connection::deleteTemporary));
    }

    byte[] encode(Message message, Destination to, Address address, SendOptions options) throws JMSException {
        Id id = connection.clientConnection().mintId();
        return connection
                .messages()
                .encode(
                        message,
                        to,
                        address,
                        id,
                        options,
                        System.currentTimeMillis(),
                        connection.clientConnection().user());
    }

    void send(byte[] encoded, Address to, SendOptions options) throws JMSException {
        beginWork();
        // The engine will refuse it, and the caller should hear of that.
        boolean expiresInDelay = options.timeToLive() > 0 && options.delay() > options.timeToLive();
        clientSession().send(encoded, to, options.isPersistent(), expiresInDelay ? Long.MAX_VALUE : options.delay());
    }

    void checkNoListener() throws JMSException {
        if (listener != null) {
            throw Failures.illegalState("A session with a message listener of its own cannot receive in any other way");
        }
    }

    /** Precedes each receive, and each send that is not asynchronous. */
    void beginWork() throws JMSException {}

    ClientSession clientSession() {
        return clientSession;
    }

    void checkUnmanaged(String what) throws JMSException {
        checkOpen();
        connection.checkUnmanaged(what);
    }

    /** Hears that one of its consumers was closed. */
    void forget(DetentConsumer consumer) {}

    AsyncSends asyncSends() {
        return asyncSends;
    }

    Message decodeConsumed(Parcel parcel) {
        return connection
                .messages()
                .decode(parcel, connection.clientConnection().store(), consumed);
    }

    Message decodeBrowsed(Parcel parcel) {
        return connection.messages().decode(parcel.message(), parcel.deliveryCount(), browsed);
    }

    void acknowledge() throws JMSException {
        checkOpen();
        if (mode == CLIENT_ACKNOWLEDGE) {
            clientSession().commit();
        }
    }

    ClientConsumer openConsumer(Source source) throws JMSException {
        // What a plain subscriber leaves unacknowledged is never delivered again, so its acknowledgements can wait.
        boolean outlivesConsumer = !source.address().isTopic() || source.subscription() != null;
        AckMode acks = switch (mode) {
            case AUTO_ACKNOWLEDGE -> outlivesConsumer ? AckMode.EACH : AckMode.GATHERED;
            case DUPS_OK_ACKNOWLEDGE -> AckMode.GATHERED;
            default -> AckMode.ON_COMMIT;
        };
        return clientSession().openConsumer(source, acks);
    }

    /** Sets what the next {@link #run} delivers. A batch that never ran has taken nothing, and is dropped. */
    void load(ServerSessionBatch batch) {
        ServerSessionBatch dropped = loaded.getAndSet(batch);
        if (dropped != null) {
            dropped.makeWay();
        }
    }

    boolean isOf(DetentConnection owner) {
        return connection.equals(owner);
    }

    boolean isRunByCurrentThread() {
        return Thread.currentThread().equals(runner);
    }

    /** Ends delivery, and waits for a running message listener and then for all completion listeners. */
    void halt() throws JMSException {
        clientSession.halt();
        asyncSends.awaitAll("close its own session");
    }

    boolean isClosed() {
        return closed || connection.isClosed();
    }

    void checkOpen() throws JMSException {
        if (isClosed()) {
            throw Failures.closed("session");
        }
    }

    private DetentProducer producer(@Nullable Destination destination) throws JMSException {
        checkOpen();
        return new DetentProducer(this, destination);
    }

    DetentConsumer consumer(Destination destination, Source source) throws JMSException {
        return new DetentConsumer(this, destination, source);
    }

    private Messages messages() throws JMSException {
        checkOpen();
        return connection.messages();
    }

    final void checkTransacted(String method) throws JMSException {
        if (!getTransacted()) {
            throw Failures.illegalState(method + " needs a transacted session");
        }
    }
}
