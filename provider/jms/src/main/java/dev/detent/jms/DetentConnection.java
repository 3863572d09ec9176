package dev.detent.jms;

import dev.detent.jms.destination.DetentDestination;
import dev.detent.jms.error.Failures;
import dev.detent.jms.message.Messages;
import dev.detent.jms.protocol.ClientConnection;
import dev.detent.jms.protocol.Dialer;
import dev.detent.wire.Address;
import dev.detent.wire.Login;
import dev.detent.wire.Names;
import dev.detent.wire.Refusal;
import dev.detent.wire.Source;
import dev.detent.wire.settings.Registry;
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
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The rules of a JMS connection, above one {@link ClientConnection}. Any thread may use it. */
class DetentConnection implements QueueConnection, TopicConnection {
    private final ProblemReporter problems;
    private final Set<DetentSession> sessions = ConcurrentHashMap.newKeySet();
    private final Set<DetentConnectionConsumer> consumers = ConcurrentHashMap.newKeySet();
    private final ClientConnection clientConnection;
    private final Duration callTimeout;
    private final Messages messages;
    private final Domain domain;
    private volatile @Nullable String clientId;
    private volatile boolean used;
    private volatile boolean closed;

    DetentConnection(Dialer dialer, @Nullable Login login, Messages messages, Domain domain) throws JMSException {
        this.messages = messages;
        this.domain = domain;
        callTimeout = dialer.settings().get(Registry.CALL_TIMEOUT);
        problems = new ProblemReporter();
        clientConnection = dialer.dial(login, problems::report);
    }

    /** Makes a second face of a connection. */
    DetentConnection(DetentConnection physical) {
        messages = physical.messages;
        domain = physical.domain;
        callTimeout = physical.callTimeout;
        problems = physical.problems;
        clientConnection = physical.clientConnection;
    }

    @Override
    public Session createSession() throws JMSException {
        return createSession(Session.AUTO_ACKNOWLEDGE);
    }

    @Override
    public DetentSession createSession(int sessionMode) throws JMSException {
        return createSession(sessionMode == Session.SESSION_TRANSACTED, sessionMode);
    }

    @Override
    public DetentSession createSession(boolean transacted, int acknowledgeMode) throws JMSException {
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

    synchronized DetentSession openSession(boolean transacted, int acknowledgeMode, Domain sessionDomain)
            throws JMSException {
        use();
        int mode = DetentSession.modeOf(transacted, acknowledgeMode);
        return keep(new DetentSession(this, clientConnection.sessions().open(transacted), mode, sessionDomain));
    }

    @Override
    public @Nullable String getClientID() throws JMSException {
        checkOpen();
        return clientId;
    }

    @Override
    public synchronized void setClientID(@Nullable String id) throws JMSException {
        checkOpen();
        checkUnmanaged("setClientID");
        if (clientId != null) {
            throw Failures.illegalState("The connection already has the client ID " + clientId);
        }
        if (used) {
            throw Failures.illegalState("The client ID must be set before the connection is used");
        }
        if (id == null || id.isEmpty()) {
            throw Failures.refused(Refusal.Code.INVALID_CLIENT_ID, "A client ID may not be null or empty");
        }
        clientConnection.setClientId(id);
        clientId = id;
    }

    @Override
    public ConnectionMetaData getMetaData() throws JMSException {
        checkOpen();
        return new DetentMetaData();
    }

    @Override
    public String toString() {
        return "A connection to " + clientConnection.describe();
    }

    @Override
    public @Nullable ExceptionListener getExceptionListener() throws JMSException {
        checkOpen();
        return problems.listener();
    }

    @Override
    public void setExceptionListener(@Nullable ExceptionListener listener) throws JMSException {
        checkOpen();
        checkUnmanaged("setExceptionListener");
        problems.setListener(listener);
    }

    @Override
    public void start() throws JMSException {
        use();
        clientConnection.checkAlive();
        clientConnection.consumers().start();
    }

    @Override
    public void stop() throws JMSException {
        use();
        checkUnmanaged("stop");
        refuseFromListener("stop");
        clientConnection.consumers().stop();
    }

    @Override
    public void close() throws JMSException {
        refuseFromListener("close");
        if (sessions.stream().anyMatch(session -> session.asyncSends().isCallbackThread())) {
            throw Failures.illegalState("A CompletionListener may not close its own connection");
        }
        // Running listeners may use the connection until they return, so it is not closed or locked meanwhile.
        clientConnection.consumers().stop();
        for (DetentConnectionConsumer consumer : consumers) {
            consumer.close();
        }
        for (DetentSession session : sessions) {
            session.halt();
        }
        synchronized (this) {
            closed = true;
            clientConnection.close();
            sessions.clear();
        }
    }

    @Override
    public ConnectionConsumer createConnectionConsumer(
            Destination destination, @Nullable String selector, ServerSessionPool pool, int maxMessages)
            throws JMSException {
        checkOpen();
        // The pool's sessions must all read one subscription, so it is a shared one with a name that nobody else has.
        Source source = DetentDestination.addressOf(destination).isTopic()
                ? Sources.shared((Topic) destination, clientConnection.mintId().toString(), selector, false)
                : Sources.plain(destination, selector, false);
        return serve(source, pool, maxMessages);
    }

    @Override
    public ConnectionConsumer createConnectionConsumer(
            Queue queue, @Nullable String selector, ServerSessionPool pool, int maxMessages) throws JMSException {
        return createConnectionConsumer((Destination) queue, selector, pool, maxMessages);
    }

    @Override
    public ConnectionConsumer createConnectionConsumer(
            Topic topic, @Nullable String selector, ServerSessionPool pool, int maxMessages) throws JMSException {
        return createConnectionConsumer((Destination) topic, selector, pool, maxMessages);
    }

    @Override
    public ConnectionConsumer createSharedConnectionConsumer(
            Topic topic, String name, @Nullable String selector, ServerSessionPool pool, int maxMessages)
            throws JMSException {
        domain.checkTopics("createSharedConnectionConsumer");
        return serve(Sources.shared(topic, name, selector, false), pool, maxMessages);
    }

    @Override
    public ConnectionConsumer createDurableConnectionConsumer(
            Topic topic, String name, @Nullable String selector, ServerSessionPool pool, int maxMessages)
            throws JMSException {
        domain.checkTopics("createDurableConnectionConsumer");
        return serve(Sources.durable(topic, name, selector, false), pool, maxMessages);
    }

    @Override
    public ConnectionConsumer createSharedDurableConnectionConsumer(
            Topic topic, String name, @Nullable String selector, ServerSessionPool pool, int maxMessages)
            throws JMSException {
        domain.checkTopics("createSharedDurableConnectionConsumer");
        return serve(Sources.shared(topic, name, selector, true), pool, maxMessages);
    }

    ClientConnection clientConnection() {
        return clientConnection;
    }

    Messages messages() {
        return messages;
    }

    Address createTemporary(Address.Kind kind) throws JMSException {
        Address address = new Address(
                kind,
                Names.ofTemporary(
                        clientConnection().mintId().digits(),
                        clientConnection().user().user()));
        clientConnection().sessions().createTemporary(address);
        return address;
    }

    void deleteTemporary(Address address) throws JMSException {
        checkOpen();
        clientConnection().sessions().deleteTemporary(address);
    }

    Duration callTimeout() {
        return callTimeout;
    }

    void report(JMSException problem) {
        problems.report(problem);
    }

    <S extends DetentSession> S keep(S session) {
        sessions.add(session);
        return session;
    }

    void forget(DetentConnectionConsumer consumer) {
        consumers.remove(consumer);
    }

    void forget(DetentSession session) {
        sessions.remove(session);
    }

    boolean isClosed() {
        return closed;
    }

    private ConnectionConsumer serve(Source source, @Nullable ServerSessionPool pool, int maxMessages)
            throws JMSException {
        checkUnmanaged("A ConnectionConsumer");
        if (pool == null || maxMessages < 1) {
            throw Failures.refused(
                    Refusal.Code.INVALID_REQUEST, "A ConnectionConsumer needs a pool, and maxMessages of 1 or more");
        }
        DetentConnectionConsumer consumer = new DetentConnectionConsumer(this, source, pool, maxMessages);
        consumers.add(consumer);
        consumer.start();
        return consumer;
    }

    private void refuseFromListener(String verb) throws JMSException {
        if (clientConnection.sessions().isDispatchThread()
                || sessions.stream().anyMatch(DetentSession::isRunByCurrentThread)) {
            throw Failures.illegalState("A message listener may not " + verb + " its own connection");
        }
    }

    /** Precedes what Jakarta EE forbids on a connection that an application server manages. */
    void checkUnmanaged(String what) throws JMSException {}

    void use() throws JMSException {
        checkOpen();
        used = true;
    }

    final void checkOpen() throws JMSException {
        if (isClosed()) {
            throw Failures.closed("connection");
        }
    }
}
