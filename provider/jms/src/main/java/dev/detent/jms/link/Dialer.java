package dev.detent.jms.link;

import dev.detent.wire.EmbeddedEngines;
import dev.detent.wire.Logbook;
import dev.detent.wire.Login;
import dev.detent.wire.Refusal;
import dev.detent.wire.settings.Origin;
import dev.detent.wire.settings.Registry;
import dev.detent.wire.settings.Settings;
import dev.detent.wire.tls.Tls;
import jakarta.jms.JMSException;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Opens links to the engine that a URL names. It keeps an embedded engine running from its first link until closed. */
public final class Dialer implements AutoCloseable {
    private static final Logbook LOG = Logbook.of(Dialer.class);
    private static final String DEFAULT_URL = "detent://127.0.0.1:" + Registry.PORT.defaultValue();
    private static final long LINGER_PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

    private final EngineUrl url;
    private final Settings settings;
    private final LinkOptions options;
    private final Set<Link> links = Collections.newSetFromMap(new WeakHashMap<>());
    private EmbeddedEngines.@Nullable Lease lease;
    private volatile AddressBook book;
    private volatile boolean shutDown;

    /** Present while failures are shared. */
    private volatile @Nullable AtomicReference<@Nullable JMSException> sharedFailure;

    public Dialer(String url) throws JMSException {
        this(Settings.of(Map.of(Registry.URL.name(), url), "the application"));
    }

    /** Completes what an administrator set from the URL's options, {@code sib.properties} and the system properties. */
    public Dialer(Settings given) throws JMSException {
        try {
            Settings located = given.withUrl();
            url = parseUrl(located);
            String location = url.embedded();
            Path folder = location == null ? null : EmbeddedEngines.folderOf(location);
            boolean isGiven = given.isSet(Registry.URL);
            Settings inUrl = Settings.of(
                    url.options(),
                    isGiven ? "the URL" : located.originOf(Registry.URL).toString());
            settings = (isGiven ? inUrl.over(located) : located.over(inUrl)).complete(folder);
            options = LinkOptions.of(settings, folder != null, () -> 0, tlsFor(url, settings));
            book = new AddressBook(url.hosts());
        } catch (IllegalArgumentException e) {
            throw Failures.of("INVALID_URL", Failures.describe(e), e);
        }
    }

    /** The URL that settings hold, or else that of an engine with default settings on this host. */
    public static String urlOf(Settings settings) {
        return settings.isSet(Registry.URL) ? settings.get(Registry.URL) : DEFAULT_URL;
    }

    /**
     * Moves the options of an administrator's URL into the settings, where those of a stronger source can beat them.
     *
     * @throws IllegalArgumentException if the URL is wrong
     */
    public static Settings unfold(Settings given) {
        if (!given.isSet(Registry.URL)) {
            return given;
        }
        EngineUrl url = parseUrl(given);
        return Settings.of(
                        Map.of(Registry.URL.name(), url.place()),
                        given.originOf(Registry.URL).place())
                .over(Settings.of(url.options(), "the URL"))
                .over(given);
    }

    /** An embedded member of a group reaches the others in the way that it is reached itself. */
    private static @Nullable Tls tlsFor(EngineUrl url, Settings settings) {
        boolean isMember = url.embedded() != null && Registry.sharesStore(settings);
        if (!url.encrypted() && !(isMember && Tls.isOn(settings))) {
            if (url.embedded() == null) {
                warnOfUnusedTls(url, settings);
            }
            return null;
        }
        Tls tls = new Tls(settings);
        tls.refresh(); // Bad files fail the factory, and no connection.
        return tls;
    }

    /** It is no error, since the same settings may serve an engine, or another factory. */
    private static void warnOfUnusedTls(EngineUrl url, Settings settings) {
        Stream.of(Registry.TLS_TRUST, Registry.TLS_CERTIFICATE)
                .filter(setting -> !settings.get(setting).isEmpty())
                .findFirst()
                .ifPresent(setting -> LOG.write(
                        "DET4008W",
                        "Connections to " + url.place() + " are not encrypted, in spite of "
                                + settings.originOf(setting) + ". Use detents://"));
    }

    private static EngineUrl parseUrl(Settings settings) {
        try {
            return EngineUrl.parse(urlOf(settings));
        } catch (IllegalArgumentException e) {
            Origin origin = settings.originOf(Registry.URL);
            throw origin.layer() == Origin.Layer.ADMIN
                    ? e
                    : new IllegalArgumentException("The setting " + origin + " is wrong. " + e.getMessage(), e);
        }
    }

    public Settings settings() {
        return settings;
    }

    /** The URL without its options. */
    public String place() {
        return url.place();
    }

    /** The login that the settings hold, if any. */
    public @Nullable Login login() throws JMSException {
        try {
            Login login = new Login(
                    settings.get(Registry.USER), settings.get(Registry.PASSWORD).reveal());
            return login.user().isEmpty() && login.password().isEmpty() ? null : login;
        } catch (IOException | IllegalArgumentException e) {
            throw Failures.refused(
                    Refusal.Code.NOT_AUTHORISED,
                    "The setting " + settings.originOf(Registry.PASSWORD) + " leads to no password: "
                            + (e instanceof IOException ? e.toString() : e.getMessage()));
        }
    }

    /**
     * Connects to the first address that answers, or to the active member of its group. While an engine may yet start or
     * take over, it keeps trying for {@code sib.trm.linger}.
     *
     * @param problems told of failures that no caller hears of; it must return at once and run no application code
     */
    public Link dial(@Nullable Login login, Consumer<JMSException> problems) throws JMSException {
        AtomicReference<@Nullable JMSException> shared = sharedFailure;
        JMSException earlier = shared == null ? null : shared.get();
        if (earlier != null) {
            throw Failures.of(Failures.CONNECT_FAILED, Failures.describe(earlier), earlier);
        }
        try {
            return dial(login, true, problems);
        } catch (JMSException e) {
            if (shared != null && Failures.CONNECT_FAILED.equals(e.getErrorCode())) {
                shared.set(e);
            }
            throw e;
        }
    }

    /** While this is on, once a dial has waited for the engine in vain, the next ones fail at once. */
    public void shareFailures(boolean on) {
        sharedFailure = on ? new AtomicReference<>() : null;
    }

    /** Starts an embedded engine now, if the URL names one. It does not wait for a standby to become active. */
    public void startEmbedded() throws JMSException {
        String location = url.embedded();
        try {
            if (location != null) {
                lease(location);
            }
        } catch (IOException | RuntimeException e) {
            String reason = "Could not start the embedded engine at " + location + ": " + Failures.describe(e);
            throw Failures.of(Failures.CONNECT_FAILED, reason, e);
        }
    }

    /** Waits only for a group, and gives a link that ends with its first connection. Its next call then fails. */
    public Link dialOnce(@Nullable Login login) throws JMSException {
        return dial(login, false, problem -> {});
    }

    private Link dial(@Nullable Login login, boolean reconnects, Consumer<JMSException> problems) throws JMSException {
        checkNotShutDown();
        String location = url.embedded();
        Link link = location == null
                ? find(new Link.Order(book, options, login, reconnects, problems))
                : dialEmbedded(location, login, reconnects, problems);
        try {
            return keep(link);
        } catch (JMSException e) {
            link.close();
            throw e;
        }
    }

    private synchronized Link keep(Link link) throws JMSException {
        checkNotShutDown();
        links.add(link);
        return link;
    }

    private void checkNotShutDown() throws JMSException {
        if (shutDown) {
            throw Failures.of(Failures.CONNECT_FAILED, "The connection factory was shut down", null);
        }
    }

    private Link find(Link.Order order) throws JMSException {
        long deadline = System.nanoTime() + options.lingerNanos();
        try (Search search = order.book().firstSearch(order.login(), options)) {
            while (true) {
                for (Place place : search.nextRound()) {
                    try {
                        return Link.open(place, search, order);
                    } catch (IOException e) {
                        checkLogin(e);
                        search.failed(place, e);
                    }
                }
                boolean lingers = search.hasHope() && (order.reconnects() || search.isInGroup());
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
    private Link dialEmbedded(
            String location, @Nullable Login login, boolean reconnects, Consumer<JMSException> problems)
            throws JMSException {
        try {
            EmbeddedEngines.Lease leased = lease(location);
            if (leased.isReplaceable()) {
                return find(new Link.Order(
                        book,
                        LinkOptions.of(settings, false, leased::skippedNanos, options.tls()),
                        login,
                        reconnects,
                        problems));
            }
            try (Search search = book.firstSearch(login, options)) {
                return Link.open(
                        new Place.Embedded(location, leased),
                        search,
                        new Link.Order(book, options, login, false, problems));
            }
        } catch (IOException | RuntimeException e) {
            checkLogin(e);
            String reason = "Could not connect to the embedded engine at " + location + ": " + Failures.describe(e);
            throw Failures.of(Failures.CONNECT_FAILED, reason, e);
        }
    }

    private static void checkLogin(Exception failure) throws JMSException {
        if (failure instanceof Dismissal dismissal && dismissal.code() == Refusal.Code.NOT_AUTHORISED) {
            throw Failures.refused(dismissal.code(), Failures.describe(dismissal));
        }
    }

    private synchronized EmbeddedEngines.Lease lease(String location) throws IOException, JMSException {
        checkNotShutDown();
        if (lease == null) {
            lease = ServiceLoader.load(EmbeddedEngines.class, EmbeddedEngines.class.getClassLoader())
                    .findFirst()
                    .orElseThrow(() -> new IOException("dev.detent:detent-runtime is not on the class path"))
                    .acquire(location, settings);
            book = new AddressBook(List.of(new Place.Embedded(location, lease)));
        }
        return lease;
    }

    /** Until it is shut down, ends the links that are reconnecting, and so the calls that wait for them. */
    public void dropLostLinksEvery(Duration period) {
        Background.after(
                period.toNanos(),
                () -> Background.run(() -> {
                    openLinks().stream().filter(link -> !link.isUp()).forEach(Link::drop);
                    if (!shutDown) {
                        dropLostLinksEvery(period);
                    }
                }));
    }

    private synchronized List<Link> openLinks() {
        return links.stream().filter(Link::isAlive).toList();
    }

    /** Makes no further link, has each open one leave within the limit, and then closes. */
    public synchronized CompletableFuture<Void> shutDown(Duration limit) {
        shutDown = true;
        CompletableFuture<?>[] leaving =
                openLinks().stream().map(link -> link.leave(limit)).toArray(CompletableFuture<?>[]::new);
        return CompletableFuture.allOf(leaving).whenComplete((left, fault) -> close());
    }

    /** The location of an embedded engine; null for a remote one. */
    public @Nullable String embedded() {
        return url.embedded();
    }

    @Override
    public synchronized void close() {
        if (lease != null) {
            lease.close();
            lease = null;
        }
    }
}
