package dev.detent.ra.outbound;

import dev.detent.jms.PooledConnection;
import dev.detent.ra.engine.Client;
import dev.detent.ra.engine.ClientSource;
import dev.detent.ra.property.Values;
import jakarta.jms.Connection;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.QueueConnection;
import jakarta.jms.QueueConnectionFactory;
import jakarta.jms.TopicConnection;
import jakarta.jms.TopicConnectionFactory;
import jakarta.resource.Referenceable;
import jakarta.resource.ResourceException;
import jakarta.resource.spi.ConnectionManager;
import java.io.Serializable;
import java.util.List;
import javax.naming.Reference;
import org.jspecify.annotations.Nullable;

/** The factory that applications look up. Its connections come from the server's pool. */
public class ContainerConnectionFactory
        implements QueueConnectionFactory, TopicConnectionFactory, ClientSource, Referenceable, Serializable {
    private static final long serialVersionUID = 1L;

    private final DetentManagedConnectionFactory factory;
    private final ConnectionManager manager;
    private @Nullable Reference reference;

    ContainerConnectionFactory(DetentManagedConnectionFactory factory, ConnectionManager manager) {
        this.factory = factory;
        this.manager = manager;
    }

    @Override
    public Connection createConnection() throws JMSException {
        return createConnection(null, null);
    }

    @Override
    public Connection createConnection(@Nullable String user, @Nullable String password) throws JMSException {
        try {
            return (Connection) manager.allocateConnection(factory, SignOn.of(user, password));
        } catch (ResourceException e) {
            throw Errors.forApplication(e);
        }
    }

    @Override
    public QueueConnection createQueueConnection() throws JMSException {
        return createQueueConnection(null, null);
    }

    @Override
    public QueueConnection createQueueConnection(@Nullable String user, @Nullable String password) throws JMSException {
        return (QueueConnection) createConnection(user, password);
    }

    @Override
    public TopicConnection createTopicConnection() throws JMSException {
        return createTopicConnection(null, null);
    }

    @Override
    public TopicConnection createTopicConnection(@Nullable String user, @Nullable String password) throws JMSException {
        return (TopicConnection) createConnection(user, password);
    }

    @Override
    public JMSContext createContext() {
        return createContext(null, null);
    }

    @Override
    public JMSContext createContext(int sessionMode) {
        return createContext(null, null, sessionMode);
    }

    @Override
    public JMSContext createContext(@Nullable String user, @Nullable String password) {
        return createContext(user, password, JMSContext.AUTO_ACKNOWLEDGE);
    }

    @Override
    public JMSContext createContext(@Nullable String user, @Nullable String password, int sessionMode) {
        return PooledConnection.newContext(sessionMode, () -> createConnection(user, password));
    }

    @Override
    public Client client(Values specification) throws ResourceException {
        return factory.client(List.of(specification));
    }

    @Override
    public @Nullable Reference getReference() {
        return reference;
    }

    @Override
    public void setReference(Reference reference) {
        this.reference = reference;
    }
}
