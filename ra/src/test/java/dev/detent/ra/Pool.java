package dev.detent.ra;

import dev.detent.wire.BranchId;
import jakarta.jms.ConnectionFactory;
import jakarta.resource.ResourceException;
import jakarta.resource.spi.ConnectionEvent;
import jakarta.resource.spi.ConnectionEventListener;
import jakarta.resource.spi.ConnectionManager;
import jakarta.resource.spi.ConnectionRequestInfo;
import jakarta.resource.spi.ManagedConnection;
import jakarta.resource.spi.ManagedConnectionFactory;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.security.auth.Subject;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;

/** A server's pool for one thread. Inside a transaction, all handles share the connection that it enlisted. */
public final class Pool implements ConnectionManager, ConnectionEventListener {
    private static final long serialVersionUID = 1L;

    public enum Kind {
        XA,
        LOCAL
    }

    final ManagedConnectionFactory managed;
    final List<ManagedConnection> made = new CopyOnWriteArrayList<>();
    final List<ConnectionEvent> errors = new CopyOnWriteArrayList<>();
    final Set<ManagedConnection> free = new LinkedHashSet<>();
    private final Map<ManagedConnection, Integer> openHandles = new HashMap<>();
    final ConnectionFactory factory;
    Subject subject;
    int closeEvents;
    ManagedConnection enlisted;
    Xid xid;
    private Kind transaction;

    public Pool(ManagedConnectionFactory managed) throws ResourceException {
        this.managed = managed;
        factory = (ConnectionFactory) managed.createConnectionFactory(this);
    }

    @Override
    public Object allocateConnection(ManagedConnectionFactory asker, ConnectionRequestInfo request)
            throws ResourceException {
        ManagedConnection connection = enlisted;
        if (connection == null) {
            connection = asker.matchManagedConnections(free, subject, request);
            if (connection == null) {
                connection = create(request);
            }
            free.remove(connection);
        }
        Object handle = connection.getConnection(subject, request);
        openHandles.merge(connection, 1, Integer::sum);
        if (transaction != null && enlisted == null) {
            enlist(connection);
        }
        return handle;
    }

    ManagedConnection create(ConnectionRequestInfo request) throws ResourceException {
        try {
            ManagedConnection connection = managed.createManagedConnection(subject, request);
            connection.addConnectionEventListener(this);
            made.add(connection);
            return connection;
        } catch (ResourceException e) {
            throw new ResourceException("The pool cannot make a connection", e);
        }
    }

    /** Also enlists a connection that the application already has open. */
    void begin(Kind kind) throws ResourceException {
        transaction = kind;
        xid = new BranchId(1, UUID.randomUUID().toString().replace("-", ""), "01");
        for (ManagedConnection open : openHandles.keySet()) {
            enlist(open);
        }
    }

    void end(boolean commit) throws ResourceException, XAException {
        ManagedConnection connection = enlisted;
        try {
            if (transaction == Kind.LOCAL && commit) {
                connection.getLocalTransaction().commit();
            } else if (transaction == Kind.LOCAL) {
                connection.getLocalTransaction().rollback();
            } else {
                complete(connection.getXAResource(), commit);
            }
        } finally {
            release();
        }
    }

    /** The transaction is over, whoever ended it. */
    void release() throws ResourceException {
        ManagedConnection connection = enlisted;
        transaction = null;
        enlisted = null;
        takeBackIfIdle(connection);
    }

    private void complete(XAResource resource, boolean commit) throws XAException {
        resource.end(xid, XAResource.TMSUCCESS);
        if (!commit) {
            resource.rollback(xid);
        } else if (resource.prepare(xid) == XAResource.XA_OK) {
            resource.commit(xid, false);
        }
    }

    private void enlist(ManagedConnection connection) throws ResourceException {
        enlisted = connection;
        if (transaction == Kind.LOCAL) {
            connection.getLocalTransaction().begin();
            return;
        }
        try {
            connection.getXAResource().start(xid, XAResource.TMNOFLAGS);
        } catch (XAException e) {
            throw new ResourceException(e);
        }
    }

    private void takeBackIfIdle(ManagedConnection connection) throws ResourceException {
        if (!openHandles.containsKey(connection) && !connection.equals(enlisted)) {
            connection.cleanup();
            free.add(connection);
        }
    }

    @Override
    public void connectionClosed(ConnectionEvent event) {
        closeEvents++;
        ManagedConnection connection = (ManagedConnection) event.getSource();
        openHandles.computeIfPresent(connection, (same, count) -> count == 1 ? null : count - 1);
        try {
            takeBackIfIdle(connection);
        } catch (ResourceException e) {
            throw new AssertionError(e);
        }
    }

    @Override
    public void connectionErrorOccurred(ConnectionEvent event) {
        errors.add(event);
    }

    @Override
    public void localTransactionStarted(ConnectionEvent event) {}

    @Override
    public void localTransactionCommitted(ConnectionEvent event) {}

    @Override
    public void localTransactionRolledback(ConnectionEvent event) {}
}
