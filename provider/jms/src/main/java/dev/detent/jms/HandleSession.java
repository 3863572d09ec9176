package dev.detent.jms;

import dev.detent.jms.error.Failures;
import dev.detent.jms.protocol.ClientConsumer;
import dev.detent.jms.protocol.ClientSession;
import dev.detent.wire.Logbook;
import dev.detent.wire.Source;
import jakarta.jms.Destination;
import jakarta.jms.JMSException;
import java.lang.System.Logger.Level;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * A {@link ConnectionHandle}'s session. Whatever its mode, it works in the container's transaction while there is one.
 */
final class HandleSession extends DetentSession {
    private static final Logbook LOG = Logbook.of(HandleSession.class);

    private final ConnectionHandle handle;
    private final int mode;
    private final Set<DetentConsumer> consumers = ConcurrentHashMap.newKeySet();
    private final AtomicBoolean closed = new AtomicBoolean();
    private volatile boolean hasConsumed;

    HandleSession(ConnectionHandle handle, int mode, Domain domain) {
        super(handle, handle.pooled().clientSession(), mode, domain);
        this.handle = handle;
        this.mode = mode;
    }

    /** The mode that stands for another where an application may neither commit nor acknowledge. */
    static int automatic(int mode) {
        return mode == DUPS_OK_ACKNOWLEDGE ? mode : AUTO_ACKNOWLEDGE;
    }

    @Override
    public int getAcknowledgeMode() throws JMSException {
        checkOpen();
        return pooled().isEnlisted() ? automatic(mode) : mode;
    }

    @Override
    public void commit() throws JMSException {
        checkNotEnlisted("commit");
        checkTransacted("commit");
        if (pooled().isInTransactionOf(this)) {
            pooled().commit();
        }
    }

    @Override
    public void rollback() throws JMSException {
        checkNotEnlisted("rollback");
        checkTransacted("rollback");
        if (pooled().isInTransactionOf(this)) {
            pooled().rollBack();
        }
    }

    @Override
    public void recover() throws JMSException {
        checkNotEnlisted("recover");
        if (mode == SESSION_TRANSACTED || !clientSession().isInBranch()) {
            super.recover();
        }
    }

    @Override
    void acknowledge() throws JMSException {
        checkOpen();
        if (!clientSession().isInBranch()) {
            super.acknowledge();
        }
    }

    @Override
    public void run() {
        Unchecked.run(() -> checkUnmanaged("run"));
    }

    @Override
    public void unsubscribe(String name) throws JMSException {
        checkOpen();
        pooled().claimClientId();
        super.unsubscribe(name);
    }

    /** The client session stays open, and with it the session's work in the container's transaction. */
    @Override
    public void close() {
        if (closed.compareAndSet(false, true)) {
            leaveClientSession();
            consumers.clear();
        }
    }

    /** Closes its client consumers, and undoes what only this session could have committed or acknowledged. */
    void leaveClientSession() {
        consumers.forEach(DetentConsumer::closeClientConsumer);
        if (pooled().isInTransactionOf(this)) {
            pooled().rollBack();
        } else if (mode == CLIENT_ACKNOWLEDGE && hasConsumed && !clientSession().isInBranch()) {
            try {
                clientSession().rollback();
            } catch (JMSException e) {
                LOG.log(Level.DEBUG, "The loss of the connection has returned the unacknowledged messages", e);
            }
        }
    }

    void reopenConsumers() {
        for (DetentConsumer consumer : consumers) {
            try {
                consumer.reopen();
            } catch (JMSException e) {
                consumer.close();
                LOG.write("DET1010W", "A consumer was closed as the server moved it to another connection", e);
            }
        }
    }

    @Override
    DetentConsumer consumer(Destination destination, Source source) throws JMSException {
        DetentConsumer consumer = super.consumer(destination, source);
        hasConsumed = true;
        consumers.add(consumer);
        if (isClosed()) {
            consumer.close(); // Another thread closed the session meanwhile, and the client session outlives it.
        }
        return consumer;
    }

    @Override
    ClientConsumer openConsumer(Source source) throws JMSException {
        if (source.subscription() != null) {
            pooled().claimClientId();
        }
        return super.openConsumer(source);
    }

    @Override
    void forget(DetentConsumer consumer) {
        consumers.remove(consumer);
    }

    @Override
    void beginWork() throws JMSException {
        pooled().beginWork(this, mode == SESSION_TRANSACTED);
    }

    @Override
    ClientSession clientSession() {
        return pooled().clientSession();
    }

    @Override
    boolean isClosed() {
        return closed.get();
    }

    private PooledConnection pooled() {
        return handle.pooled();
    }

    private void checkNotEnlisted(String method) throws JMSException {
        checkOpen();
        if (pooled().isEnlisted()) {
            throw Failures.illegalState(method + " is not allowed in a transaction that the container manages");
        }
    }
}
