package dev.detent.jms.protocol;

import dev.detent.jms.error.ClosedByEngine;
import dev.detent.jms.error.Failures;
import dev.detent.jms.transport.AddressBook;
import dev.detent.jms.transport.ClientSettings;
import dev.detent.jms.transport.ConnectionOptions;
import dev.detent.jms.transport.EngineSearch;
import dev.detent.jms.transport.Place;
import dev.detent.wire.EmbeddedEngines;
import dev.detent.wire.Login;
import dev.detent.wire.Refusal;
import dev.detent.wire.settings.Registry;
import dev.detent.wire.settings.Settings;
import jakarta.jms.JMSException;
import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Opens connections to the engine that a URL names. It keeps an embedded engine running from its first connection until
 * closed.
 */
public final class Dialer implements AutoCloseable {
    private static final long LINGER_PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

    /** Lets a container cut {@link #dial} short. */
    public interface Gate {
        /** Throws to fail a dial before it begins. */
        void check() throws JMSException;

        void dialFailed(JMSException failure);
    }

    private final ClientSettings client;
    private final ConnectionOptions options;
    private final Set<ClientConnection> connections = Collections.newSetFromMap(new WeakHashMap<>());
    private EmbeddedEngines.@Nullable Lease lease;
    private volatile AddressBook book;
    private volatile @Nullable Gate gate;
    private volatile boolean shutDown;

    public Dialer(String url) throws JMSException {
        this(Settings.of(Map.of(Registry.URL.name(), url), "the application"));
    }

    public Dialer(Settings given) throws JMSException {
        client = new ClientSettings(given);
        options = client.options();
        book = new AddressBook(client.url().hosts());
    }

    public Settings settings() {
        return client.all();
    }

    /** The URL without its options. */
    public String place() {
        return client.url().place();
    }

    /** The location of an embedded engine; null for a remote one. */
    public @Nullable String embedded() {
        return client.url().embedded();
    }

    /** The login that the settings hold, if any. */
    public @Nullable Login login() throws JMSException {
        return client.login();
    }

    public void setGate(@Nullable Gate gate) {
        this.gate = gate;
    }

    /**
     * Connects to the first address that answers, or to the active member of its group. While an engine may yet start or
     * take over, it keeps trying for {@code sib.trm.linger}.
     *
     * @param problems told of failures that no caller hears of; it must return at once and run no application code
     */
    public ClientConnection dial(@Nullable Login login, Consumer<JMSException> problems) throws JMSException {
        Gate present = gate;
        if (present == null) {
            return dial(login, true, problems);
        }
        present.check();
        try {
            return dial(login, true, problems);
        } catch (JMSException e) {
            present.dialFailed(e);
            throw e;
        }
    }

    /** Starts an embedded engine now, if the URL names one. It does not wait for a standby to become active. */
    public void startEmbedded() throws JMSException {
        String location = embedded();
        try {
            if (location != null) {
                lease(location);
            }
        } catch (IOException | RuntimeException e) {
            String reason = "Could not start the embedded engine at " + location + ": " + Failures.describe(e);
            throw Failures.of(Failures.CONNECT_FAILED, reason, e);
        }
    }

    /** Waits only for a group, and gives a connection that ends with its first wire. Its next call then fails. */
    public ClientConnection dialOnce(@Nullable Login login) throws JMSException {
        return dial(login, false, problem -> {});
    }

    private ClientConnection dial(@Nullable Login login, boolean reconnects, Consumer<JMSException> problems)
            throws JMSException {
        checkNotShutDown();
        String location = embedded();
        ClientConnection connection = location == null
                ? find(new ClientConnection.Spec(book, options, login, reconnects, problems))
                : dialEmbedded(location, login, reconnects, problems);
        try {
            return keep(connection);
        } catch (JMSException e) {
            connection.close();
            throw e;
        }
    }

    private synchronized ClientConnection keep(ClientConnection connection) throws JMSException {
        checkNotShutDown();
        connections.add(connection);
        return connection;
    }

    private void checkNotShutDown() throws JMSException {
        if (shutDown) {
            throw Failures.of(Failures.CONNECT_FAILED, "The connection factory was shut down", null);
        }
    }

    private ClientConnection find(ClientConnection.Spec spec) throws JMSException {
        long deadline = System.nanoTime() + options.lingerNanos();
        try (EngineSearch search = spec.book().firstSearch(spec.login(), options)) {
            while (true) {
                for (Place place : search.nextRound()) {
                    try {
                        return ClientConnection.open(place, search, spec);
                    } catch (IOException e) {
                        checkLogin(e);
                        search.failed(place, e);
                    }
                }
                boolean lingers = search.hasHope() && (spec.reconnects() || search.isInGroup());
                if (shutDown || !(search.hasUntried() || (lingers && pauseBefore(deadline)))) {
                    throw Failures.of(Failures.CONNECT_FAILED, search.attempts(), search.cause());
                }
            }
        }
    }

    /** Returns false if the time is up, or the thread is interrupted. */
    private static boolean pauseBefore(long deadline) {
        long left = deadline - System.nanoTime();
        LockSupport.parkNanos(Math.min(left, LINGER_PAUSE_NANOS));
        return left > 0 && !Thread.currentThread().isInterrupted();
    }

    /** An embedded engine with a store of its own stops for good, so its clients do not reconnect. */
    private ClientConnection dialEmbedded(
            String location, @Nullable Login login, boolean reconnects, Consumer<JMSException> problems)
            throws JMSException {
        try {
            EmbeddedEngines.Lease leased = lease(location);
            if (leased.isReplaceable()) {
                return find(new ClientConnection.Spec(
                        book,
                        ConnectionOptions.of(settings(), false, leased::skippedNanos, options.tls()),
                        login,
                        reconnects,
                        problems));
            }
            try (EngineSearch search = book.firstSearch(login, options)) {
                return ClientConnection.open(
                        new Place.Embedded(location, leased),
                        search,
                        new ClientConnection.Spec(book, options, login, false, problems));
            }
        } catch (IOException | RuntimeException e) {
            checkLogin(e);
            String reason = "Could not connect to the embedded engine at " + location + ": " + Failures.describe(e);
            throw Failures.of(Failures.CONNECT_FAILED, reason, e);
        }
    }

    private static void checkLogin(Exception failure) throws JMSException {
        if (failure instanceof ClosedByEngine closedByEngine && closedByEngine.code() == Refusal.Code.NOT_AUTHORISED) {
            throw Failures.refused(closedByEngine.code(), Failures.describe(closedByEngine));
        }
    }

    private synchronized EmbeddedEngines.Lease lease(String location) throws IOException, JMSException {
        checkNotShutDown();
        if (lease == null) {
            lease = ServiceLoader.load(EmbeddedEngines.class, EmbeddedEngines.class.getClassLoader())
                    .findFirst()
                    .orElseThrow(() -> new IOException("dev.detent:detent-runtime is not on the class path"))
                    .acquire(location, settings());
            book = new AddressBook(List.of(new Place.Embedded(location, lease)));
        }
        return lease;
    }

    /** Ends the connections that are reconnecting, and so the calls that wait for them. */
    public void dropLostConnections() {
        openConnections().stream().filter(connection -> !connection.isUp()).forEach(ClientConnection::drop);
    }

    private synchronized List<ClientConnection> openConnections() {
        return connections.stream().filter(ClientConnection::isAlive).toList();
    }

    /** Makes no further connection, has each open one leave within the limit, and then closes. */
    public synchronized CompletableFuture<Void> shutDown(Duration limit) {
        shutDown = true;
        CompletableFuture<?>[] leaving = openConnections().stream()
                .map(connection -> connection.leave(limit))
                .toArray(CompletableFuture<?>[]::new);
        return CompletableFuture.allOf(leaving).whenComplete((left, fault) -> close());
    }

    @Override
    public synchronized void close() {
        if (lease != null) {
            lease.close();
            lease = null;
        }
    }
}
