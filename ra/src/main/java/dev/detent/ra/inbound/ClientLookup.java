package dev.detent.ra.inbound;

import dev.detent.ra.engine.Client;
import dev.detent.ra.engine.ClientSource;
import dev.detent.ra.property.Values;
import jakarta.resource.ResourceException;
import javax.naming.NamingException;
import org.jspecify.annotations.Nullable;

/** Finds an activation specification's engine and login: in its own properties, or a connection factory in JNDI. */
final class ClientLookup {
    private final Values values;
    private final Endpoints.Clients clients;
    private volatile @Nullable Client client;

    ClientLookup(Values values, Endpoints.Clients clients) {
        this.values = values;
        this.clients = clients;
    }

    /** The naming exception means that the factory is not bound, which may yet change. */
    Client client() throws NamingException, ResourceException {
        Client known = client;
        if (known == null) {
            String lookup = values.text("connectionFactoryLookup");
            known = lookup == null ? clients.of(values) : ofFactory(lookup);
            client = known;
        }
        return known;
    }

    private Client ofFactory(String lookup) throws NamingException, ResourceException {
        Object bound = Jndi.lookUp(lookup);
        if (bound instanceof ClientSource factory) {
            return factory.client(values);
        }
        throw EndpointSettings.wrong(
                "connectionFactoryLookup",
                "is " + lookup + ", where JNDI has a " + bound.getClass().getName()
                        + " and not a connection factory of this resource adapter.");
    }
}
