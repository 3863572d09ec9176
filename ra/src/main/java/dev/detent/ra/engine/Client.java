package dev.detent.ra.engine;

import dev.detent.jms.DetentConnectionFactory;
import dev.detent.jms.message.Messages;
import dev.detent.jms.protocol.Dialer;
import dev.detent.wire.Login;
import dev.detent.wire.settings.Registry;
import jakarta.jms.JMSException;
import jakarta.jms.XAConnection;
import org.jspecify.annotations.Nullable;

/**
 * Makes connections for one connection factory or activation specification. It holds nothing that needs closing, and
 * works until its adapter stops, which also ends its connections. Any thread may use it.
 */
public final class Client {
    private final DetentConnectionFactory factory;
    private final Dialer dialer;
    private final @Nullable String clientId;

    Client(DetentConnectionFactory factory, Dialer dialer, @Nullable String clientId) {
        this.factory = factory;
        this.dialer = dialer;
        this.clientId = clientId;
    }

    /** Connects with the configured login. The caller sets the {@link #clientId} if it needs it. */
    public XAConnection connect() throws JMSException {
        return factory.createXAConnection();
    }

    public XAConnection connect(String user, String password) throws JMSException {
        return factory.createXAConnection(user, password);
    }

    /** The URL without its options. */
    public String address() {
        return dialer.place();
    }

    /** Empty if no login is configured. */
    public String userName() {
        return dialer.settings().get(Registry.USER);
    }

    /** The configured login, if any. */
    public @Nullable Login login() throws JMSException {
        return dialer.login();
    }

    /** Reads messages by this client's list of allowed classes. */
    public Messages messages() {
        return new Messages(dialer.settings());
    }

    public @Nullable String clientId() {
        return clientId;
    }
}
