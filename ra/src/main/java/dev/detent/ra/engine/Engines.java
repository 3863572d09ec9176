package dev.detent.ra.engine;

import static java.util.stream.Collectors.joining;

import dev.detent.jms.DetentConnectionFactory;
import dev.detent.jms.protocol.Dialer;
import dev.detent.ra.property.Values;
import dev.detent.wire.EmbeddedEngines.Lease;
import dev.detent.wire.Logbook;
import dev.detent.wire.settings.Origin;
import dev.detent.wire.settings.Registry;
import dev.detent.wire.settings.Settings;
import dev.detent.wire.settings.SettingsBean;
import jakarta.jms.JMSException;
import jakarta.resource.ResourceException;
import jakarta.resource.spi.InvalidPropertyException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/** The engines that one running adapter hosts or reaches. */
public final class Engines implements AutoCloseable {
    /** How long an engine has to answer a connection that is closing. */
    public static final Duration CLOSE_TIMEOUT = Duration.ofSeconds(5);

    private static final Logbook LOG = Logbook.of(Engines.class);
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
    private volatile boolean hasBorrowed;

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

    private synchronized void begin() throws ResourceException {
        if (adapter.isEmpty() && !configuredCopies().isEmpty()) {
            return;
        }
        if (url == null) {
            // WildFly starts a bare copy for each resource definition, and may do so before the configured one.
            if (!adapter.isEmpty() || System.getProperty("jboss.home.dir") == null) {
                throw new InvalidPropertyException(NO_URL);
            }
            LOG.write("DET6002W", NO_URL);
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
        LOG.write("DET6001I", "The Detent resource adapter uses " + Registry.URL.show(url));
    }

    /**
     * Makes no connection. An embedded engine that only these beans name is hosted from now on.
     *
     * @param beans each beats those before it, and all beat the adapter
     */
    public Client client(List<Values> beans) throws ResourceException {
        if (adapter.isEmpty() && beans.stream().noneMatch(own -> own.settings().isSet(Registry.URL))) {
            Engines lender = lender();
            if (lender != null) {
                return lender.client(beans);
            }
        }
        Prepared prepared = OwnLoader.call(() -> factory(beans));
        String clientId = null;
        for (Values own : beans) {
            clientId = own.text("clientId") == null ? clientId : own.text("clientId");
        }
        return new Client(prepared.factory(), prepared.dialer(), clientId);
    }

    /** Ends every connection and then the hosted engines, by a deadline. */
    @Override
    public void close() {
        List<CompletableFuture<Void>> leaving;
        synchronized (this) {
            closed = true;
            leaving = factories.values().stream()
                    .map(prepared -> prepared.dialer().shutDown(CLOSE_TIMEOUT))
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

    private synchronized Prepared factory(List<Values> beans) throws ResourceException {
        if (closed) {
            throw new jakarta.resource.spi.IllegalStateException("The Detent resource adapter has stopped");
        }
        Object key = beans.stream().map(Values::settingsKey).toList();
        Prepared prepared = factories.get(key);
        if (prepared == null) {
            prepared = prepare(beans.stream().map(Values::settings).reduce(adapter.settings(), Engines::inherit));
            String location = prepared.dialer().embedded();
            if (location != null) {
                hosted.add(Hosting.host(location, prepared.dialer().settings(), false));
            }
            factories.put(key, prepared);
        }
        return prepared;
    }

    /** The password of one user is not for another. */
    private static Settings inherit(Settings common, Settings own) {
        boolean otherUser = own.isSet(Registry.USER)
                && common.isSet(Registry.USER)
                && !own.get(Registry.USER).equals(common.get(Registry.USER));
        Settings noPassword = Settings.of(Map.of(Registry.PASSWORD.name(), ""), "the defaults");
        return own.over(otherUser ? noPassword.over(common) : common);
    }

    /**
     * A copy with no properties stands for the configured adapter, if there is just one. Returns null if there is none,
     * and a file or system property gives the URL.
     */
    private @Nullable Engines lender() throws InvalidPropertyException {
        Collection<Engines> configured = configuredCopies();
        if (configured.isEmpty()) {
            if (url == null) {
                throw new InvalidPropertyException(NO_URL);
            }
            return null;
        }
        String urls = configured.stream()
                .map(copy -> Registry.URL.show(String.valueOf(copy.url)))
                .collect(joining(" and "));
        if (configured.size() > 1) {
            throw new InvalidPropertyException("This copy of the Detent resource adapter has no url, and others have "
                    + urls + ". Give the factory or activation specification the property url.");
        }
        if (!hasBorrowed) {
            hasBorrowed = true;
            LOG.write(
                    "DET6003I",
                    "A copy of the Detent resource adapter has no properties, and uses those of the one with " + urls);
        }
        return configured.iterator().next();
    }

    /** One of each kind. */
    private static Collection<Engines> configuredCopies() {
        Map<Object, Engines> configured = new HashMap<>();
        for (Engines copy : RUNNING) {
            if (!copy.adapter.isEmpty()) {
                configured.putIfAbsent(copy.adapter.settingsKey(), copy);
            }
        }
        return configured.values();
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
            Values.refuseClientId(factory.settings());
            return new Prepared(factory, factory.dialer());
        } catch (JMSException | IllegalArgumentException e) {
            throw new InvalidPropertyException(e.getMessage(), e);
        }
    }
}
