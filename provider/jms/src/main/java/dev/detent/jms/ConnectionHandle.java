package dev.detent.jms;

import dev.detent.jms.error.Failures;
import dev.detent.jms.protocol.ClientConnection;
import dev.detent.wire.Address;
import jakarta.jms.ExceptionListener;
import jakarta.jms.JMSException;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An application's share in a {@link PooledConnection}. What it opens or creates ends with it. */
final class ConnectionHandle extends DetentConnection {
    private final Set<Address> temporaries = new HashSet<>();
    private volatile PooledConnection pooled;
    private volatile boolean closed;
    private @Nullable HandleSession session;
    private boolean started;

    ConnectionHandle(PooledConnection pooled, DetentConnection physical) {
        super(physical);
        this.pooled = pooled;
    }

    @Override
    synchronized DetentSession openSession(boolean transacted, int acknowledgeMode, Domain domain) throws JMSException {
        checkOpen();
        if (session != null && !session.isClosed()) {
            throw Failures.illegalState("In an application server, a connection may have only one open session");
        }
        int mode = pooled.isEnlisted()
                ? HandleSession.automatic(acknowledgeMode)
                : DetentSession.modeOf(transacted, acknowledgeMode);
        session = new HandleSession(this, mode, domain);
        return session;
    }

    @Override
    public @Nullable String getClientID() throws JMSException {
        checkOpen();
        return pooled.clientId();
    }

    /** The connection's real listener is the pool. */
    @Override
    public @Nullable ExceptionListener getExceptionListener() throws JMSException {
        checkOpen();
        return null;
    }

    @Override
    public synchronized void start() throws JMSException {
        checkOpen();
        pooled.start();
        started = true;
    }

    @Override
    public void close() {
        if (invalidate()) {
            pooled.tellClosed(this);
        }
    }

    /** Closes it without telling the pool. Returns whether it was open. */
    synchronized boolean invalidate() {
        if (closed) {
            return false;
        }
        if (session != null) {
            session.close();
        }
        closed = true;
        pooled.remove(this, temporaries);
        return true;
    }

    /** Its temporary destinations stay behind, since they belong to the connection that created them. */
    synchronized void moveTo(PooledConnection other) throws JMSException {
        if (closed || other.equals(pooled)) {
            return;
        }
        if (session != null) {
            session.leaveClientSession();
        }
        pooled.remove(this, temporaries);
        temporaries.clear();
        pooled = other;
        other.add(this);
        if (session != null) {
            session.reopenConsumers();
        }
        if (started) {
            other.start();
        }
    }

    PooledConnection pooled() {
        return pooled;
    }

    @Override
    ClientConnection clientConnection() {
        return pooled.clientConnection();
    }

    @Override
    synchronized Address createTemporary(Address.Kind kind) throws JMSException {
        checkOpen();
        Address address = super.createTemporary(kind);
        temporaries.add(address);
        return address;
    }

    @Override
    synchronized void deleteTemporary(Address address) throws JMSException {
        super.deleteTemporary(address);
        temporaries.remove(address);
    }

    @Override
    boolean isClosed() {
        return closed;
    }

    @Override
    void checkUnmanaged(String what) throws JMSException {
        throw Failures.illegalState(what + " is not allowed in an application server's web or EJB container");
    }
}
