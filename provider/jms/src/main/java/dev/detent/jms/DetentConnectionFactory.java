package dev.detent.jms;

import dev.detent.jms.link.Dialer;
import dev.detent.jms.link.Unsupported;
import dev.detent.jms.message.Messages;
import dev.detent.wire.settings.Registry;
import jakarta.jms.Connection;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.QueueConnection;
import jakarta.jms.QueueConnectionFactory;
import jakarta.jms.TopicConnection;
import jakarta.jms.TopicConnectionFactory;
import java.io.Serializable;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Makes connections to the engine that a URL names: {@code detent://HOST:PORT,HOST:PORT?OPTION=VALUE}, {@code
 * detent:embedded:DIR} or {@code detent:embedded:memory}. The URL is checked at the first connection. An embedded
 * engine runs from then until the factory is closed. A user and password are accepted, and not used.
 */
public final class DetentConnectionFactory
        implements QueueConnectionFactory, TopicConnectionFactory, Serializable, AutoCloseable {
    private static final long serialVersionUID = 1L;

    private String url;
    private transient @Nullable Prepared prepared;

    /** What all connections share, so that each need not read the settings again. */
    private record Prepared(Dialer dialer, Messages messages, String clientId) {}

    public DetentConnectionFactory() {
        this("detent://127.0.0.1:7414");
    }

    public DetentConnectionFactory(String url) {
        this.url = Objects.requireNonNull(url, "url");
    }

    public synchronized String getUrl() {
        return url;
    }

    /** A new URL lets go of the old one's embedded engine, as {@link #close} does. */
    public synchronized void setUrl(String url) {
        if (!Objects.requireNonNull(url, "url").equals(this.url)) {
            close();
            prepared = null;
            this.url = url;
        }
    }

    @Override
    public Connection createConnection() throws JMSException {
        return connect(Domain.BOTH);
    }

    @Override
    public Connection createConnection(@Nullable String user, @Nullable String password) throws JMSException {
        return createConnection();
    }

    @Override
    public QueueConnection createQueueConnection() throws JMSException {
        return connect(Domain.QUEUES);
    }

    @Override
    public QueueConnection createQueueConnection(@Nullable String user, @Nullable String password) throws JMSException {
        return createQueueConnection();
    }

    @Override
    public TopicConnection createTopicConnection() throws JMSException {
        return connect(Domain.TOPICS);
    }

    @Override
    public TopicConnection createTopicConnection(@Nullable String user, @Nullable String password) throws JMSException {
        return createTopicConnection();
    }

    @Override
    public JMSContext createContext() {
        return createContext(JMSContext.AUTO_ACKNOWLEDGE);
    }

    @Override
    public JMSContext createContext(@Nullable String user, @Nullable String password) {
        return createContext();
    }

    @Override
    public JMSContext createContext(@Nullable String user, @Nullable String password, int sessionMode) {
        return createContext(sessionMode);
    }

    @Override
    public JMSContext createContext(int sessionMode) {
        throw Unsupported.unchecked("JMSContext");
    }

    /** Lets go of an embedded engine, which stops unless another factory uses it. A later connection starts it again. */
    @Override
    public synchronized void close() {
        if (prepared != null) {
            prepared.dialer().close();
        }
    }

    private DetentConnection connect(Domain domain) throws JMSException {
        Prepared shared = prepare();
        DetentConnection connection = new DetentConnection(shared.dialer(), shared.messages(), domain);
        if (!shared.clientId().isEmpty()) {
            try {
                connection.setClientID(shared.clientId());
            } catch (JMSException e) {
                connection.close();
                throw e;
            }
        }
        return connection;
    }

    private synchronized Prepared prepare() throws JMSException {
        if (prepared == null) {
            Dialer dialer = new Dialer(url);
            prepared = new Prepared(
                    dialer, new Messages(dialer.settings()), dialer.settings().get(Registry.CLIENT_ID));
        }
        return prepared;
    }
}
