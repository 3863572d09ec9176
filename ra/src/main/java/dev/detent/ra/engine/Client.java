package dev.detent.ra.engine;

import dev.detent.jms.DetentConnectionFactory;
import jakarta.jms.JMSException;
import jakarta.jms.XAConnection;
import org.jspecify.annotations.Nullable;

/**
 * Makes connections for one connection factory or activation specification. It holds nothing that needs closing, and
 * works until its adapter stops. Any thread may use it.
 */
public final class Client {
    private final DetentConnectionFactory factory;
    private final String address;
    private final @Nullable String userName;
    private final @Nullable String password;
    private final @Nullable String clientId;

    Client(
            DetentConnectionFactory factory,
            String address,
            @Nullable String userName,
            @Nullable String password,
            @Nullable String clientId) {
        this.factory = factory;
        this.address = address;
        this.userName = userName;
        this.password = password;
        this.clientId = clientId;
    }

    /** Connects with the configured login. The caller sets the {@link #clientId} if it needs it. */
    public XAConnection connect() throws JMSException {
        return connect(userName, password);
    }

    public XAConnection connect(@Nullable String user, @Nullable String secret) throws JMSException {
        return factory.createXAConnection(user, secret);
    }

    /** The URL without its options, fit for a log. */
    public String address() {
        return address;
    }

    public @Nullable String userName() {
        return userName;
    }

    public @Nullable String clientId() {
        return clientId;
    }
}
