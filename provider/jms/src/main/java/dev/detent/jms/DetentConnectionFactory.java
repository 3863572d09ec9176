package dev.detent.jms;

import dev.detent.jms.message.Messages;
import dev.detent.jms.protocol.Dialer;
import dev.detent.jms.transport.ClientSettings;
import dev.detent.wire.Login;
import dev.detent.wire.settings.Registry;
import dev.detent.wire.settings.Settings;
import jakarta.jms.Connection;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.QueueConnection;
import jakarta.jms.TopicConnection;
import jakarta.jms.XAConnection;
import jakarta.jms.XAJMSContext;
import jakarta.jms.XAQueueConnection;
import jakarta.jms.XAQueueConnectionFactory;
import jakarta.jms.XATopicConnection;
import jakarta.jms.XATopicConnectionFactory;
import java.io.Serializable;
import java.util.Map;
import java.util.Objects;
import javax.naming.Reference;
import javax.naming.Referenceable;
import javax.naming.StringRefAddr;
import org.jspecify.annotations.Nullable;

/**
 * Makes connections to the engine that a URL names: {@code detent://HOST:PORT,HOST:PORT?OPTION=VALUE}, {@code
 * detent:embedded:DIR} or {@code detent:embedded:memory}. The URL is checked at the first connection. An embedded
 * engine runs from then until the factory is closed.
 */
public final class DetentConnectionFactory
        implements XAQueueConnectionFactory, XATopicConnectionFactory, Referenceable, Serializable, AutoCloseable {
    private static final long serialVersionUID = 1L;

    private @Nullable String url;

    @SuppressWarnings("serial") // Such a factory refuses to be serialised, rather than lose them.
    private @Nullable Settings given;

    private transient @Nullable Prepared prepared;

    /** What all connections share, so that each need not read the settings again. */
    private record Prepared(Dialer dialer, Messages messages, String clientId) {}

    private interface Kind<C extends DetentConnection> {
        C open(Dialer dialer, @Nullable Login login, Messages messages, Domain domain) throws JMSException;
    }

    /** Takes its URL from the setting {@code url}, or else uses {@code detent://127.0.0.1:7414}. */
    public DetentConnectionFactory() {}

    public DetentConnectionFactory(String url) {
        this.url = Objects.requireNonNull(url, "url");
    }

    /**
     * Makes a factory for a container, whose own configuration beats {@code sib.properties} and the system properties. It
     * cannot be serialised, and its JNDI reference holds only the URL.
     */
    public static DetentConnectionFactory of(Settings given) {
        DetentConnectionFactory factory = new DetentConnectionFactory();
        factory.given = given;
        return factory;
    }

    public synchronized String getUrl() {
        return url == null ? ClientSettings.urlOf(given().withUrl()) : url;
    }

    /** Reads and checks the URL and the settings, if no connection has done so yet. It starts no engine. */
    public Settings settings() throws JMSException {
        return prepare().dialer().settings();
    }

    /** For a container, which must host the embedded engine and end the connections itself. It checks the settings. */
    public Dialer dialer() throws JMSException {
        return prepare().dialer();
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
        return createConnection(null, null);
    }

    @Override
    public Connection createConnection(@Nullable String user, @Nullable String password) throws JMSException {
        return connect(DetentConnection::new, user, password, Domain.BOTH);
    }

    @Override
    public QueueConnection createQueueConnection() throws JMSException {
        return createQueueConnection(null, null);
    }

    @Override
    public QueueConnection createQueueConnection(@Nullable String user, @Nullable String password) throws JMSException {
        return connect(DetentConnection::new, user, password, Domain.QUEUES);
    }

    @Override
    public TopicConnection createTopicConnection() throws JMSException {
        return createTopicConnection(null, null);
    }

    @Override
    public TopicConnection createTopicConnection(@Nullable String user, @Nullable String password) throws JMSException {
        return connect(DetentConnection::new, user, password, Domain.TOPICS);
    }

    @Override
    public XAConnection createXAConnection() throws JMSException {
        return createXAConnection(null, null);
    }

    @Override
    public XAConnection createXAConnection(@Nullable String user, @Nullable String password) throws JMSException {
        return connect(DetentXaConnection::new, user, password, Domain.BOTH);
    }

    @Override
    public XAQueueConnection createXAQueueConnection() throws JMSException {
        return createXAQueueConnection(null, null);
    }

    @Override
    public XAQueueConnection createXAQueueConnection(@Nullable String user, @Nullable String password)
            throws JMSException {
        return connect(DetentXaConnection::new, user, password, Domain.QUEUES);
    }

    @Override
    public XATopicConnection createXATopicConnection() throws JMSException {
        return createXATopicConnection(null, null);
    }

    @Override
    public XATopicConnection createXATopicConnection(@Nullable String user, @Nullable String password)
            throws JMSException {
        return connect(DetentXaConnection::new, user, password, Domain.TOPICS);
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
        return Unchecked.call(() -> {
            int mode = DetentSession.checkedMode(sessionMode);
            return new DetentContext(connect(DetentConnection::new, user, password, Domain.BOTH), mode);
        });
    }

    @Override
    public XAJMSContext createXAContext() {
        return createXAContext(null, null);
    }

    @Override
    public XAJMSContext createXAContext(@Nullable String user, @Nullable String password) {
        return Unchecked.call(() -> new DetentXaContext(connect(DetentXaConnection::new, user, password, Domain.BOTH)));
    }

    @Override
    public Reference getReference() {
        return new Reference(
                getClass().getName(), new StringRefAddr("url", getUrl()), DetentObjectFactory.class.getName(), null);
    }

    /** Lets go of an embedded engine, which stops unless another factory uses it. A later connection starts it again. */
    @Override
    public synchronized void close() {
        if (prepared != null) {
            prepared.dialer().close();
        }
    }

    private <C extends DetentConnection> C connect(
            Kind<C> kind, @Nullable String user, @Nullable String password, Domain domain) throws JMSException {
        Prepared shared = prepare();
        // Frameworks pass empty strings for a login that was never configured.
        Login login = new Login(Objects.requireNonNullElse(user, ""), Objects.requireNonNullElse(password, ""));
        boolean anonymous = login.user().isEmpty() && login.password().isEmpty();
        C connection =
                kind.open(shared.dialer(), anonymous ? shared.dialer().login() : login, shared.messages(), domain);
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
            Dialer dialer = new Dialer(given());
            prepared = new Prepared(
                    dialer, new Messages(dialer.settings()), dialer.settings().get(Registry.CLIENT_ID));
        }
        return prepared;
    }

    private Settings given() {
        Settings others = Objects.requireNonNullElse(given, Settings.DEFAULTS);
        return url == null
                ? others
                : Settings.of(Map.of(Registry.URL.name(), url), "the factory").over(others);
    }
}
