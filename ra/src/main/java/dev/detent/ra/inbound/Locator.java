package dev.detent.ra.inbound;

import dev.detent.ra.engine.Client;
import dev.detent.ra.inbound.SubscriptionChoice.Target;
import jakarta.jms.JMSException;
import jakarta.resource.ResourceException;
import javax.naming.NamingException;
import org.jspecify.annotations.Nullable;

/** Finds an endpoint's engine and destination, and connects to them. What JNDI has once answered is kept. */
final class Locator {
    private final EndpointSettings settings;
    private final ClientLookup clientLookup;
    private final Connections connections;
    private final String activation;
    private volatile @Nullable Target target;

    Locator(EndpointSettings settings, ClientLookup clientLookup, Connections connections, String activation) {
        this.settings = settings;
        this.clientLookup = clientLookup;
        this.connections = connections;
        this.activation = activation;
    }

    /** Touches no network. The naming exception means that a name is not bound, which may yet change. */
    Target resolve() throws NamingException, ResourceException {
        Target known = target;
        if (known == null) {
            String clientId = clientLookup.client().clientId();
            known = settings.subscription()
                    .target(settings.destination().resolve(), settings.selector(), clientId, activation);
            target = known;
        }
        return known;
    }

    Attachment attach() throws NamingException, ResourceException, JMSException {
        Target found = resolve();
        Client client = clientLookup.client();
        return new Attachment(connections.acquire(client, found.clientId()), found.source(), client.messages());
    }

    String describe() {
        Target known = target;
        return known == null
                ? String.valueOf(
                        settings.destination().lookup() == null
                                ? settings.destination().named()
                                : settings.destination().lookup())
                : known.source().address().toString();
    }
}
