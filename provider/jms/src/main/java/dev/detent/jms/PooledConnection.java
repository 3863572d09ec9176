package dev.detent.jms;

import dev.detent.jms.error.Failures;
import dev.detent.jms.protocol.ClientConnection;
import dev.detent.jms.protocol.ClientSession;
import dev.detent.wire.Address;
import dev.detent.wire.BranchId;
import dev.detent.wire.Logbook;
import jakarta.jms.Connection;
import jakarta.jms.ConnectionMetaData;
import jakarta.jms.InvalidDestinationException;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.XAConnection;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import javax.transaction.xa.XAResource;
import org.jspecify.annotations.Nullable;

/**
 * A connection in an application server's pool; not for applications. They get handles, which follow the rules of
 * Jakarta EE and all work on one client session, so opening and closing one takes no round trip.
 */
public final class PooledConnection {
    private static final Logbook LOG = Logbook.of(PooledConnection.class);

    /** Whoever keeps the connection. */
    public interface Pool {
        /** The application has closed a handle. */
        void closed(Connection handle);

        /** The connection has ended, and will not be restored. */
        void lost(JMSException cause);
    }

    /** Opens a handle. */
    public interface Opener {
        Connection open() throws JMSException;
    }

    /** A local transaction, and the session that began it; none if the container did. */
    private record Local(LocalBranch branch, @Nullable HandleSession session) {}

    private final DetentConnection physical;
    private final ClientSession clientSession;
    private final @Nullable String clientId;
    private final Pool pool;
    private final Set<ConnectionHandle> handles = ConcurrentHashMap.newKeySet();

    /** Temporary destinations of closed handles. */
    private final List<Address> leftovers = new ArrayList<>();

    private volatile @Nullable Local local;
    private volatile boolean closed;

    /** A branch that the container had not ended when it took the connection back. */
    private volatile @Nullable BranchId unfinished;

    private boolean started;
    private boolean hasClientId;

    /**
     * Takes over a new connection.
     *
     * @param clientId held only while handles use subscriptions, since one connection of a pool at most can have it
     */
    public PooledConnection(XAConnection connection, @Nullable String clientId, Pool pool) throws JMSException {
        physical = (DetentConnection) connection;
        this.clientId = clientId;
        this.pool = pool;
        physical.setExceptionListener(this::hear);
        clientSession = clientConnection().sessions().openXa();
        // A server repeats its scans anyway, and WildFly undeploys no bean while one is under way.
        clientSession.hurryScans();
    }

    /** Gives a handle the simplified API, which in Jakarta EE has no local transactions or client acknowledgement. */
    public static JMSContext newContext(int sessionMode, Opener opener) {
        return Unchecked.call(() -> {
            int mode = HandleSession.automatic(DetentSession.checkedMode(sessionMode));
            return new DetentContext((ConnectionHandle) opener.open(), mode);
        });
    }

    public Connection newHandle() throws JMSException {
        clientConnection().checkAlive();
        if (isInUnfinishedBranch()) {
            throw Failures.illegalState("The pooled connection is still in the transaction of its last user");
        }
        ConnectionHandle handle = new ConnectionHandle(this, physical);
        handles.add(handle);
        return handle;
    }

    /** Takes over another pooled connection's handle, with its session, producers and consumers. */
    public void adopt(Object connection) throws JMSException {
        if (!(connection instanceof ConnectionHandle handle)) {
            throw Failures.illegalState("A " + connection.getClass().getName() + " is not a handle of this adapter");
        }
        handle.moveTo(this);
    }

    /** Ends the handles that are still open, and leaves nothing of them for the next application. */
    public void cleanUp() throws JMSException {
        for (ConnectionHandle handle : handles) {
            handle.invalidate();
        }
        rollBack();
        clientSession.forgetWorker();
        tidy();
        unfinished = clientSession.branch();
        if (keepsAnything()) {
            close(Duration.ZERO); // A reconnection would take it all up again, and keep it while idle.
        }
    }

    public XAResource xaResource() {
        return clientSession.xaResource();
    }

    /** Begins a local transaction for the container. */
    public void begin() throws JMSException {
        if (clientSession.isInBranch()) {
            throw Failures.illegalState("The connection is already in a transaction");
        }
        local = new Local(new LocalBranch(xaResource(), clientConnection().mintId()), null);
    }

    /** Commits the local transaction, if there is one. */
    public void commit() throws JMSException {
        LocalBranch branch = takeLocal();
        if (branch != null) {
            branch.commit();
        }
    }

    /** Rolls back the local transaction, if there is one. */
    public void rollBack() {
        LocalBranch branch = takeLocal();
        if (branch != null) {
            branch.rollBack();
        }
    }

    /** False once it has ended, while it is reconnecting, and while its last user's branch holds it. No round trip. */
    public boolean isUp() {
        return !closed && clientConnection().isUp() && !isInUnfinishedBranch();
    }

    private boolean isInUnfinishedBranch() {
        BranchId left = unfinished;
        return left != null && left.equals(clientSession.branch());
    }

    private synchronized boolean keepsAnything() {
        return hasClientId || !leftovers.isEmpty();
    }

    public ConnectionMetaData metaData() {
        return new DetentMetaData();
    }

    /** Returns at once. The engine has until the limit to confirm what was sent. */
    @SuppressWarnings("FutureReturnValueIgnored") // Only a factory that shuts down waits for its client connections.
    public void close(Duration limit) {
        closed = true;
        clientConnection().leave(limit);
    }

    ClientConnection clientConnection() {
        return physical.clientConnection();
    }

    ClientSession clientSession() {
        return clientSession;
    }

    @Nullable
    String clientId() throws JMSException {
        return clientId == null ? physical.getClientID() : clientId;
    }

    synchronized void claimClientId() throws JMSException {
        if (clientId != null && !hasClientId) {
            clientConnection().setClientId(clientId);
            hasClientId = true;
        }
    }

    synchronized void start() throws JMSException {
        physical.start();
        started = true;
    }

    /** Whether the container, and not a session, has begun a transaction. */
    boolean isEnlisted() {
        Local now = local;
        return clientSession.isInBranch() && (now == null || now.session() == null);
    }

    boolean isInTransactionOf(HandleSession session) {
        Local now = local;
        return now != null && session.equals(now.session());
    }

    /** Puts a session's next send or receive into the transaction to which it belongs. */
    void beginWork(HandleSession session, boolean transacted) throws JMSException {
        Local now = local;
        if (now != null && now.session() != null && !session.equals(now.session())) {
            throw Failures.illegalState("Another session has a local transaction on the connection that both share");
        }
        if (transacted && !clientSession.isInBranch()) {
            local = new Local(new LocalBranch(xaResource(), clientConnection().mintId()), session);
        }
    }

    void add(ConnectionHandle handle) {
        handles.add(handle);
    }

    /** Forgets a handle, and deletes its temporary destinations, now or after the transaction that may need them. */
    synchronized void remove(ConnectionHandle handle, Collection<Address> temporaries) {
        handles.remove(handle);
        leftovers.addAll(temporaries);
        try {
            if (!clientSession.isInBranch()) {
                tidy();
            }
        } catch (JMSException e) {
            LOG.log(Level.DEBUG, "What a handle left behind must wait until its connection is cleaned up", e);
        }
    }

    void tellClosed(ConnectionHandle handle) {
        if (!closed) {
            pool.closed(handle);
        }
    }

    /** A client connection that is down would keep the caller waiting, so then something may remain. */
    private synchronized void tidy() throws JMSException {
        if (handles.isEmpty() && started) {
            started = false;
            clientConnection().consumers().stop();
        }
        while (!leftovers.isEmpty() && isUp()) {
            try {
                clientConnection().sessions().deleteTemporary(leftovers.get(leftovers.size() - 1));
            } catch (InvalidDestinationException e) {
                LOG.log(Level.DEBUG, "A temporary destination was already gone", e);
            }
            leftovers.remove(leftovers.size() - 1);
        }
        if (handles.isEmpty() && hasClientId && isUp()) {
            clientConnection().giveUpClientId();
            hasClientId = false;
        }
    }

    private synchronized @Nullable LocalBranch takeLocal() {
        Local taken = local;
        local = null;
        return taken == null ? null : taken.branch();
    }

    private void hear(JMSException problem) {
        if (clientConnection().isAlive()) {
            LOG.write("DET1005W", "A pooled connection had a problem: " + problem.getMessage());
        } else if (!closed) {
            pool.lost(problem);
        }
    }
}
