package dev.detent.ra.engine;

import static java.lang.System.Logger.Level.DEBUG;
import static java.lang.System.Logger.Level.INFO;
import static java.lang.System.Logger.Level.WARNING;

import dev.detent.jms.DetentConnectionFactory;
import dev.detent.jms.link.Dialer;
import dev.detent.ra.property.Values;
import dev.detent.wire.EmbeddedEngines.Lease;
import dev.detent.wire.settings.Origin;
import dev.detent.wire.settings.Registry;
import dev.detent.wire.settings.Settings;
import dev.detent.wire.settings.SettingsBean;
import jakarta.jms.JMSException;
import jakarta.resource.ResourceException;
import jakarta.resource.spi.InvalidPropertyException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/** The engines that one running adapter hosts or reaches. */
public final class Engines implements AutoCloseable {
    /** How long an engine has to answer a connection that is closing. */
    public static final Duration FAREWELL = Duration.ofSeconds(5);

    private static final System.Logger LOG = System.getLogger(Engines.class.getName());
    private static final String NO_URL = "The Detent resource adapter has no url. Set it to detent:embedded:DIR to host"
            + " an engine in this server, or to detent://HOST:PORT to use an engine that runs elsewhere.";

    /** Every running copy of the adapter that this archive has. */
    private static final List<Engines> RUNNING = new CopyOnWriteArrayList<>();

    private final Values adapter;
    private final @Nullable String url;
    private final Map<Object, Prepared> factories = new HashMap<>();
    private final List<Lease> hosted = new ArrayList<>();
    private @Nullable SettingsBean bean;
    private boolean closed;

    private record Prepared(DetentConnectionFactory factory, Dialer dialer) {}

    private Engines(Values adapter) throws ResourceException {
        this.adapter = adapter;
        Settings located = located(adapter.settings());
        url = located.isSet(Registry.URL) ? located.get(Registry.URL) : null;
    }

    /** Checks the adapter's settings, and starts the engine if it is to be hosted. It contacts no remote one. */
    public static Engines start(Values adapter) throws ResourceException {
        return OwnLoader.call(() -> {
            Engines engines = new Engines(adapter);
            engines.begin();
            RUNNING.add(engines);
            return engines;
        });
    }

    /** Without a URL it starts all the same: a server may start an adapter before it is configured, or a bare copy. */
    private synchronized void begin() throws ResourceException {
        if (url == null) {
            LOG.log(RUNNING.isEmpty() ? WARNING : DEBUG, NO_URL);
            return;
        }
        Dialer dialer = prepare(adapter.settings()).dialer();
        Settings effective = dialer.settings();
        String location = dialer.embedded();
        if (location != null) {
            hosted.add(Hosting.host(location, effective, effective.isSet(Registry.PORT)));
        } else if (effective.originOf(Registry.PORT).layer() == Origin.Layer.ADMIN) {
            throw new InvalidPropertyException("The resource adapter's port is where a hosted engine listens, but its"
                    + " url names a remote one. Put that engine's port into the url: detent://HOST:PORT.");
        }
        bean = SettingsBean.register("adapter", effective.get(Registry.NAME), effective::list);
        LOG.log(INFO, "The Detent resource adapter uses " + Registry.URL.show(url));
    }

    /** Makes no connection. An embedded engine that only these properties name is hosted from now on. */
    public Client client(Values own) throws ResourceException {
        if (url == null && !own.settings().isSet(Registry.URL)) {
            return lender().client(own);
        }
        Prepared prepared = OwnLoader.call(() -> factory(own));
        return new Client(prepared.factory(), prepared.dialer().settings(), own.text("clientId"));
    }

    /** Ends every connection and then the hosted engines, by a deadline. */
    @Override
    public void close() {
        List<CompletableFuture<Void>> leaving;
        synchronized (this) {
            closed = true;
            leaving = factories.values().stream()
                    .map(prepared -> prepared.dialer().shutDown(FAREWELL))
                    .toList();
            if (bean != null) {
                bean.close();
            }
        }
        RUNNING.remove(this);
        Shutdown shutdown = new Shutdown();
        shutdown.run(() -> {
            try {
                leaving.forEach(CompletableFuture::join);
            } finally {
                hosted.forEach(Lease::close);
            }
        });
        if (RUNNING.isEmpty()) {
            shutdown.awaitThreads();
            RecordMethods.forgetLast();
        }
    }

    private synchronized Prepared factory(Values own) throws ResourceException {
        if (closed) {
            throw new jakarta.resource.spi.IllegalStateException("The Detent resource adapter has stopped");
        }
        Prepared prepared = factories.get(own.settingsKey());
        if (prepared == null) {
            prepared = prepare(own.settings().over(inherited(own.settings())));
            String location = prepared.dialer().embedded();
            if (location != null) {
                hosted.add(Hosting.host(location, prepared.dialer().settings(), false));
            }
            factories.put(own.settingsKey(), prepared);
        }
        return prepared;
    }

    /** The password of the adapter's user is not for another. */
    private Settings inherited(Settings own) {
        Settings common = adapter.settings();
        boolean otherUser = own.isSet(Registry.USER)
                && common.isSet(Registry.USER)
                && !own.get(Registry.USER).equals(common.get(Registry.USER));
        return otherUser
                ? Settings.of(Map.of(Registry.PASSWORD.name(), ""), "the defaults")
                        .over(common)
                : common;
    }

    /** A copy that a server started with no properties stands for the configured adapter, if there is just one. */
    private Engines lender() throws InvalidPropertyException {
        Map<Object, Engines> configured = new HashMap<>();
        for (Engines copy : RUNNING) {
            if (copy.url != null) {
                configured.putIfAbsent(copy.adapter.settingsKey(), copy);
            }
        }
        if (!adapter.isEmpty() || configured.isEmpty()) {
            throw new InvalidPropertyException(NO_URL);
        }
        if (configured.size() > 1) {
            List<String> urls = configured.values().stream()
                    .map(copy -> Registry.URL.show(String.valueOf(copy.url)))
                    .toList();
            throw new InvalidPropertyException("This copy of the Detent resource adapter has no url, and others have "
                    + String.join(" and ", urls) + ". Give the factory or activation specification the property url.");
        }
        return configured.values().iterator().next();
    }

    private static Settings located(Settings given) throws InvalidPropertyException {
        try {
            return given.withUrl();
        } catch (IllegalArgumentException e) {
            throw new InvalidPropertyException(e.getMessage(), e);
        }
    }

    private static Prepared prepare(Settings given) throws InvalidPropertyException {
        DetentConnectionFactory factory = DetentConnectionFactory.of(given);
        try {
            return new Prepared(factory, factory.dialer());
        } catch (JMSException e) {
            throw new InvalidPropertyException(e.getMessage(), e);
        }
    }
}
