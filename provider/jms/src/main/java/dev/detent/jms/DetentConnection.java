package dev.detent.jms;

import dev.detent.jms.link.Dialer;
import dev.detent.jms.link.Failures;
import dev.detent.jms.link.Link;
import dev.detent.jms.link.Unsupported;
import dev.detent.jms.message.Messages;
import dev.detent.wire.Address;
import dev.detent.wire.Refusal;
import jakarta.jms.ConnectionConsumer;
import jakarta.jms.ConnectionMetaData;
import jakarta.jms.Destination;
import jakarta.jms.ExceptionListener;
import jakarta.jms.JMSException;
import jakarta.jms.Queue;
import jakarta.jms.QueueConnection;
import jakarta.jms.QueueSession;
import jakarta.jms.ServerSessionPool;
import jakarta.jms.Session;
import jakarta.jms.Topic;
import jakarta.jms.TopicConnection;
import jakarta.jms.TopicSession;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The rules of a JMS connection, above one {@link Link}. Any thread may use it. */
final class DetentConnection implements QueueConnection, TopicConnection {
    private final ProblemReporter problems = new ProblemReporter();
    private final Set<DetentSession> sessions = ConcurrentHashMap.newKeySet();
    private final Link link;
    private final Messages messages;
    private final Domain domain;
    private volatile @Nullable String clientId;
    private volatile boolean used;
    private volatile boolean closed;

    DetentConnection(Dialer dialer, Messages messages, Domain domain) throws JMSException {
        this.messages = messages;
        this.domain = domain;
        link = dialer.dial(null, problems::report);
    }

    @Override
    public Session createSession() throws JMSException {
        return createSession(Session.AUTO_ACKNOWLEDGE);
    }

    @Override
    public Session createSession(int sessionMode) throws JMSException {
        return createSession(sessionMode == Session.SESSION_TRANSACTED, sessionMode);
    }

    @Override
    public Session createSession(boolean transacted, int acknowledgeMode) throws JMSException {
        return openSession(transacted, acknowledgeMode, Domain.BOTH);
    }

    @Override
    public QueueSession createQueueSession(boolean transacted, int acknowledgeMode) throws JMSException {
        return openSession(transacted, acknowledgeMode, Domain.QUEUES);
    }

    @Override
    public TopicSession createTopicSession(boolean transacted, int acknowledgeMode) throws JMSException {
        return openSession(transacted, acknowledgeMode, Domain.TOPICS);
    }

    private synchronized DetentSession openSession(boolean transacted, int acknowledgeMode, Domain sessionDomain)
            throws JMSException {
        use();
        if (!transacted
                && acknowledgeMode != Session.AUTO_ACKNOWLEDGE
                && acknowledgeMode != Session.CLIENT_ACKNOWLEDGE
                && acknowledgeMode != Session.DUPS_OK_ACKNOWLEDGE) {
            throw Failures.refused(
                    Refusal.Code.INVALID_REQUEST,
                    acknowledgeMode + " is not an acknowledgement mode for a session that is not transacted");
        }
        int mode = transacted ? Session.SESSION_TRANSACTED : acknowledgeMode;
        DetentSession session = new DetentSession(this, link.channels().open(transacted), mode, sessionDomain);
        sessions.add(session);
        return session;
    }

    @Override
    public @Nullable String getClientID() throws JMSException {
        checkOpen();
        return clientId;
    }

    @Override
    public synchronized void setClientID(@Nullable String id) throws JMSException {
        checkOpen();
        if (clientId != null) {
            throw Failures.illegalState("The connection already has the client ID " + clientId);
        }
        if (used) {
            throw Failures.illegalState("The client ID must be set before the connection is used");
        }
        if (id == null || id.isEmpty()) {
            throw Failures.refused(Refusal.Code.INVALID_CLIENT_ID, "A client ID may not be null or empty");
        }
        link.setClientId(id);
        clientId = id;
    }

    @Override
    public ConnectionMetaData getMetaData() throws JMSException {
        checkOpen();
        return new DetentMetaData();
    }

    @Override
    public @Nullable ExceptionListener getExceptionListener() throws JMSException {
        checkOpen();
        return problems.listener();
    }

    @Override
    public void setExceptionListener(@Nullable ExceptionListener listener) throws JMSException {
        checkOpen();
        problems.setListener(listener);
    }

    @Override
    public void start() throws JMSException {
        use();
        link.checkAlive();
        link.feeds().start();
    }

    @Override
    public void stop() throws JMSException {
        use();
        refuseFromListener("stop");
        link.feeds().stop();
    }

    @Override
    public void close() throws JMSException {
        refuseFromListener("close");
        // Running listeners may use the connection until they return, so it is not closed or locked meanwhile.
        link.feeds().stop();
        sessions.forEach(DetentSession::halt);
        synchronized (this) {
            closed = true;
            link.close();
            sessions.clear();
        }
    }

    @Override
    public ConnectionConsumer createConnectionConsumer(
            Destination destination, String selector, ServerSessionPool pool, int maxMessages) throws JMSException {
        throw noConnectionConsumer();
    }

    @Override
    public ConnectionConsumer createConnectionConsumer(
            Queue queue, String selector, ServerSessionPool pool, int maxMessages) throws JMSException {
        throw noConnectionConsumer();
    }

    @Override
    public ConnectionConsumer createConnectionConsumer(
            Topic topic, String selector, ServerSessionPool pool, int maxMessages) throws JMSException {
        throw noConnectionConsumer();
    }

    @Override
    public ConnectionConsumer createSharedConnectionConsumer(
            Topic topic, String name, String selector, ServerSessionPool pool, int maxMessages) throws JMSException {
        domain.checkTopics("createSharedConnectionConsumer");
        throw noConnectionConsumer();
    }

    @Override
    public ConnectionConsumer createDurableConnectionConsumer(
            Topic topic, String name, String selector, ServerSessionPool pool, int maxMessages) throws JMSException {
        domain.checkTopics("createDurableConnectionConsumer");
        throw noConnectionConsumer();
    }

    @Override
    public ConnectionConsumer createSharedDurableConnectionConsumer(
            Topic topic, String name, String selector, ServerSessionPool pool, int maxMessages) throws JMSException {
        domain.checkTopics("createSharedDurableConnectionConsumer");
        throw noConnectionConsumer();
    }

    Link link() {
        return link;
    }

    Messages messages() {
        return messages;
    }

    Address createTemporary(Address.Kind kind) throws JMSException {
        Address address = new Address(kind, link.mintId().toString().substring("ID:".length()));
        link.channels().createTemporary(address);
        return address;
    }

    void deleteTemporary(Address address) throws JMSException {
        checkOpen();
        link.channels().deleteTemporary(address);
    }

    void forget(DetentSession session) {
        sessions.remove(session);
    }

    boolean isClosed() {
        return closed;
    }

    private JMSException noConnectionConsumer() throws JMSException {
        checkOpen();
        return Unsupported.checked("ConnectionConsumer");
    }

    private void refuseFromListener(String verb) throws JMSException {
        if (link.channels().isDispatchThread()) {
            throw Failures.illegalState("A message listener may not " + verb + " its own connection");
        }
    }

    private void use() throws JMSException {
        checkOpen();
        used = true;
    }

    private void checkOpen() throws JMSException {
        if (closed) {
            throw Failures.closed("connection");
        }
    }
}
