package dev.detent.ra.outbound;

import dev.detent.jms.PooledConnection;
import dev.detent.ra.engine.Client;
import dev.detent.ra.engine.Engines;
import jakarta.jms.Connection;
import jakarta.jms.JMSException;
import jakarta.resource.ResourceException;
import jakarta.resource.spi.ConnectionEvent;
import jakarta.resource.spi.ConnectionEventListener;
import jakarta.resource.spi.ConnectionRequestInfo;
import jakarta.resource.spi.LocalTransaction;
import jakarta.resource.spi.ManagedConnection;
import jakarta.resource.spi.ManagedConnectionMetaData;
import java.io.PrintWriter;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.security.auth.Subject;
import javax.transaction.xa.XAResource;
import org.jspecify.annotations.Nullable;

/** A {@link PooledConnection} as the container sees it. */
final class DetentManagedConnection implements ManagedConnection {
    private final DetentManagedConnectionFactory factory;
    private final SignOn signOn;
    private final String userName;
    private final List<ConnectionEventListener> listeners = new CopyOnWriteArrayList<>();
    private final PooledConnection pooled;
    private @Nullable PrintWriter logWriter;

    DetentManagedConnection(DetentManagedConnectionFactory factory, Client client, SignOn signOn)
            throws ResourceException {
        this.factory = factory;
        this.signOn = signOn;
        userName = signOn.equals(SignOn.CONFIGURED) ? client.userName() : signOn.user();
        logWriter = factory.getLogWriter();
        try {
            pooled = new PooledConnection(
                    client.connect(signOn.user(), signOn.password()), client.clientId(), new Events());
        } catch (JMSException e) {
            throw Errors.forContainer(e);
        }
    }

    @Override
    public Object getConnection(@Nullable Subject subject, @Nullable ConnectionRequestInfo request)
            throws ResourceException {
        if (!signOn.equals(SignOn.choose(factory, subject, request))) {
            throw new jakarta.resource.spi.SecurityException("A pooled connection cannot change its login");
        }
        try {
            return pooled.newHandle();
        } catch (JMSException e) {
            throw Errors.forContainer(e);
        }
    }

    @Override
    public void associateConnection(Object handle) throws ResourceException {
        Errors.run(() -> pooled.adopt(handle));
    }

    @Override
    public void cleanup() throws ResourceException {
        Errors.run(pooled::cleanUp);
    }

    @Override
    public void destroy() {
        pooled.close(Engines.CLOSE_TIMEOUT);
    }

    /** It is the client's own, so that a transaction manager can join it to a message-driven bean's branch. */
    @Override
    public XAResource getXAResource() {
        return pooled.xaResource();
    }

    @Override
    public LocalTransaction getLocalTransaction() {
        return new LocalTransaction() {
            @Override
            public void begin() throws ResourceException {
                Errors.run(pooled::begin);
            }

            @Override
            public void commit() throws ResourceException {
                Errors.run(pooled::commit);
            }

            @Override
            public void rollback() {
                pooled.rollBack();
            }
        };
    }

    @Override
    public ManagedConnectionMetaData getMetaData() throws ResourceException {
        try {
            return new Description(
                    pooled.metaData().getJMSProviderName(), pooled.metaData().getProviderVersion(), 0, userName);
        } catch (JMSException e) {
            throw Errors.forContainer(e);
        }
    }

    @Override
    public void addConnectionEventListener(ConnectionEventListener listener) {
        listeners.add(listener);
    }

    @Override
    public void removeConnectionEventListener(ConnectionEventListener listener) {
        listeners.remove(listener);
    }

    @Override
    public @Nullable PrintWriter getLogWriter() {
        return logWriter;
    }

    @Override
    public void setLogWriter(@Nullable PrintWriter logWriter) {
        this.logWriter = logWriter;
    }

    boolean serves(DetentManagedConnectionFactory asker, SignOn wanted) {
        return signOn.equals(wanted) && factory.equals(asker);
    }

    boolean isUp() {
        return pooled.isUp();
    }

    /** A maximum of 0 says that the adapter knows of none. */
    private record Description(
            String getEISProductName, String getEISProductVersion, int getMaxConnections, String getUserName)
            implements ManagedConnectionMetaData {}

    private final class Events implements PooledConnection.Pool {
        @Override
        public void closed(Connection handle) {
            ConnectionEvent event =
                    new ConnectionEvent(DetentManagedConnection.this, ConnectionEvent.CONNECTION_CLOSED);
            event.setConnectionHandle(handle);
            listeners.forEach(listener -> listener.connectionClosed(event));
        }

        @Override
        public void lost(JMSException cause) {
            ConnectionEvent event =
                    new ConnectionEvent(DetentManagedConnection.this, ConnectionEvent.CONNECTION_ERROR_OCCURRED, cause);
            listeners.forEach(listener -> listener.connectionErrorOccurred(event));
        }
    }
}
