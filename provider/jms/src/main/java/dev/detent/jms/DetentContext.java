package dev.detent.jms;

import static dev.detent.jms.Unchecked.call;
import static dev.detent.jms.Unchecked.run;

import dev.detent.jms.error.Failures;
import jakarta.jms.BytesMessage;
import jakarta.jms.ConnectionMetaData;
import jakarta.jms.Destination;
import jakarta.jms.ExceptionListener;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.JMSProducer;
import jakarta.jms.MapMessage;
import jakarta.jms.Message;
import jakarta.jms.ObjectMessage;
import jakarta.jms.Queue;
import jakarta.jms.QueueBrowser;
import jakarta.jms.StreamMessage;
import jakarta.jms.TemporaryQueue;
import jakarta.jms.TemporaryTopic;
import jakarta.jms.TextMessage;
import jakarta.jms.Topic;
import java.io.Serializable;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** A session, and a share in a connection that closes with its last context. */
class DetentContext implements JMSContext {
    private final DetentConnection connection;
    private final AtomicInteger sharers;
    private final int mode;

    /** Opened at first use, so that the client ID can be set before. */
    private volatile @Nullable DetentSession session;

    private volatile boolean closed;
    private boolean autoStart = true;

    /** Takes over a new connection. The caller has checked the mode. */
    DetentContext(DetentConnection connection, int mode) {
        this(connection, new AtomicInteger(), mode);
    }

    private DetentContext(DetentConnection connection, AtomicInteger sharers, int mode) {
        this.connection = connection;
        this.sharers = sharers;
        this.mode = mode;
        sharers.incrementAndGet();
    }

    @Override
    public synchronized JMSContext createContext(int sessionMode) {
        run(() -> connection().checkUnmanaged("createContext on a JMSContext"));
        return call(() -> new DetentContext(connection(), sharers, DetentSession.checkedMode(sessionMode)));
    }

    @Override
    public JMSProducer createProducer() {
        return call(() -> new ContextProducer(session()));
    }

    @Override
    public @Nullable String getClientID() {
        return Unchecked.callNullable(() -> connection().getClientID());
    }

    @Override
    public void setClientID(@Nullable String id) {
        run(() -> connection().setClientID(id));
    }

    @Override
    public ConnectionMetaData getMetaData() {
        return call(() -> connection().getMetaData());
    }

    @Override
    public @Nullable ExceptionListener getExceptionListener() {
        return Unchecked.callNullable(() -> connection().getExceptionListener());
    }

    @Override
    public void setExceptionListener(@Nullable ExceptionListener listener) {
        run(() -> connection().setExceptionListener(listener));
    }

    @Override
    public void start() {
        run(() -> connection().start());
    }

    @Override
    public void stop() {
        run(() -> connection().stop());
    }

    @Override
    public void setAutoStart(boolean autoStart) {
        run(this::checkOpen);
        this.autoStart = autoStart;
    }

    @Override
    public boolean getAutoStart() {
        run(this::checkOpen);
        return autoStart;
    }

    @Override
    public void close() {
        // Running listeners may use the context until they return, so it is not closed or locked meanwhile.
        DetentSession opened = session;
        if (opened != null) {
            run(opened::close);
        }
        if (leave()) {
            run(connection::close);
        }
    }

    /** Returns whether this call ended the last share in the connection. */
    private synchronized boolean leave() {
        boolean wasOpen = !closed;
        closed = true;
        return wasOpen && sharers.decrementAndGet() == 0;
    }

    @Override
    public Message createMessage() {
        return call(() -> session().createMessage());
    }

    @Override
    public BytesMessage createBytesMessage() {
        return call(() -> session().createBytesMessage());
    }

    @Override
    public MapMessage createMapMessage() {
        return call(() -> session().createMapMessage());
    }

    @Override
    public StreamMessage createStreamMessage() {
        return call(() -> session().createStreamMessage());
    }

    @Override
    public ObjectMessage createObjectMessage() {
        return createObjectMessage(null);
    }

    @Override
    public ObjectMessage createObjectMessage(@Nullable Serializable object) {
        return call(() -> session().createObjectMessage(object));
    }

    @Override
    public TextMessage createTextMessage() {
        return createTextMessage(null);
    }

    @Override
    public TextMessage createTextMessage(@Nullable String text) {
        return call(() -> session().createTextMessage(text));
    }

    @Override
    public boolean getTransacted() {
        return getSessionMode() == SESSION_TRANSACTED;
    }

    @Override
    public int getSessionMode() {
        run(this::checkOpen);
        return mode;
    }

    @Override
    public void commit() {
        run(() -> session().commit());
    }

    @Override
    public void rollback() {
        run(() -> session().rollback());
    }

    @Override
    public void recover() {
        run(() -> session().recover());
    }

    @Override
    public void acknowledge() {
        run(() -> session().acknowledge());
    }

    @Override
    public JMSConsumer createConsumer(Destination destination) {
        return createConsumer(destination, null);
    }

    @Override
    public JMSConsumer createConsumer(Destination destination, @Nullable String selector) {
        return createConsumer(destination, selector, false);
    }

    @Override
    public JMSConsumer createConsumer(Destination destination, @Nullable String selector, boolean noLocal) {
        return consumer(() -> session().createConsumer(destination, selector, noLocal));
    }

    @Override
    public JMSConsumer createDurableConsumer(Topic topic, String name) {
        return createDurableConsumer(topic, name, null, false);
    }

    @Override
    public JMSConsumer createDurableConsumer(Topic topic, String name, @Nullable String selector, boolean noLocal) {
        return consumer(() -> session().createDurableSubscriber(topic, name, selector, noLocal));
    }

    @Override
    public JMSConsumer createSharedConsumer(Topic topic, String name) {
        return createSharedConsumer(topic, name, null);
    }

    @Override
    public JMSConsumer createSharedConsumer(Topic topic, String name, @Nullable String selector) {
        return consumer(() -> session().createSharedConsumer(topic, name, selector));
    }

    @Override
    public JMSConsumer createSharedDurableConsumer(Topic topic, String name) {
        return createSharedDurableConsumer(topic, name, null);
    }

    @Override
    public JMSConsumer createSharedDurableConsumer(Topic topic, String name, @Nullable String selector) {
        return consumer(() -> session().createSharedDurableConsumer(topic, name, selector));
    }

    @Override
    public void unsubscribe(String name) {
        run(() -> session().unsubscribe(name));
    }

    @Override
    public QueueBrowser createBrowser(Queue queue) {
        return createBrowser(queue, null);
    }

    @Override
    public QueueBrowser createBrowser(Queue queue, @Nullable String selector) {
        return call(() -> session().createBrowser(queue, selector));
    }

    @Override
    public Queue createQueue(String name) {
        return call(() -> session().createQueue(name));
    }

    @Override
    public Topic createTopic(String name) {
        return call(() -> session().createTopic(name));
    }

    @Override
    public TemporaryQueue createTemporaryQueue() {
        return call(() -> session().createTemporaryQueue());
    }

    @Override
    public TemporaryTopic createTemporaryTopic() {
        return call(() -> session().createTemporaryTopic());
    }

    DetentSession openSession() throws JMSException {
        return connection.createSession(mode);
    }

    final DetentSession session() throws JMSException {
        DetentSession opened = session;
        return opened == null ? firstSession() : opened;
    }

    private synchronized DetentSession firstSession() throws JMSException {
        checkOpen();
        DetentSession opened = session;
        if (opened == null) {
            opened = openSession();
            session = opened;
        }
        return opened;
    }

    private JMSConsumer consumer(Unchecked.Call<DetentConsumer> opening) {
        JMSConsumer consumer = new ContextConsumer(call(opening));
        if (autoStart) {
            start();
        }
        return consumer;
    }

    private DetentConnection connection() throws JMSException {
        checkOpen();
        return connection;
    }

    private void checkOpen() throws JMSException {
        if (closed) {
            throw Failures.closed("context");
        }
    }
}
