package dev.detent.ra.engine;

import dev.detent.jms.DetentConnectionFactory;
import dev.detent.wire.settings.Registry;
import dev.detent.wire.settings.Settings;
import jakarta.jms.JMSException;
import jakarta.jms.XAConnection;
import org.jspecify.annotations.Nullable;

/**
 * Makes connections for one connection factory or activation specification. It holds nothing that needs closing, and
 * works until its adapter stops, which also ends its connections. Any thread may use it.
 */
public final class Client {
    private final DetentConnectionFactory factory;
    private final Settings settings;
    private final @Nullable String clientId;

    Client(DetentConnectionFactory factory, Settings settings, @Nullable String clientId) {
        this.factory = factory;
        this.settings = settings;
        this.clientId = clientId;
    }

    /** Connects with the configured login. The caller sets the {@link #clientId} if it needs it. */
    public XAConnection connect() throws JMSException {
        return factory.createXAConnection();
    }

    public XAConnection connect(String user, String password) throws JMSException {
        return factory.createXAConnection(user, password);
    }

    /** The URL without its options, fit for a log. */
    public String address() {
        return Registry.URL.show(settings.get(Registry.URL));
    }

    /** Empty if no login is configured. */
    public String userName() {
        return settings.get(Registry.USER);
    }

    public @Nullable String clientId() {
        return clientId;
    }
}
