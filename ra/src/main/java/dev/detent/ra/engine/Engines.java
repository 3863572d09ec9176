package dev.detent.ra.engine;

import dev.detent.jms.DetentConnectionFactory;
import dev.detent.ra.property.Values;
import jakarta.resource.ResourceException;
import jakarta.resource.spi.InvalidPropertyException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The engines that one running adapter hosts or reaches. */
public final class Engines implements AutoCloseable {
    private final Values adapter;
    private final Map<String, DetentConnectionFactory> factories = new ConcurrentHashMap<>();

    public Engines(Values adapter) {
        this.adapter = adapter;
    }

    public Client client(Values own) throws ResourceException {
        String url = own.settings().getOrDefault("url", adapter.settings().get("url"));
        if (url == null) {
            throw new InvalidPropertyException("The Detent resource adapter has no url. Set it to detent:embedded:DIR"
                    + " to host an engine in this server, or to detent://HOST:PORT to use one that runs elsewhere.");
        }
        Values login = own.text("userName") == null ? adapter : own;
        return new Client(
                factories.computeIfAbsent(url, key -> new DetentConnectionFactory(url)),
                url.split("\\?", 2)[0],
                login.text("userName"),
                login.text("password"),
                own.text("clientId"));
    }

    @Override
    public void close() {
        factories.values().forEach(DetentConnectionFactory::close);
    }
}
