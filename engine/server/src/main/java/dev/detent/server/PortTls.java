package dev.detent.server;

import dev.detent.runtime.LogThrottle;
import dev.detent.wire.Daemons;
import dev.detent.wire.Logbook;
import dev.detent.wire.settings.Registry;
import dev.detent.wire.settings.Settings;
import dev.detent.wire.tls.Keys;
import dev.detent.wire.tls.Keys.ClientAuth;
import dev.detent.wire.tls.Tls;
import io.netty.channel.Channel;
import io.netty.handler.ssl.SslHandler;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** TLS on a server's ports. Files are read, and handshakes' signatures worked out, off the engine's loop. */
final class PortTls implements PortGuard {
    private static final Logbook LOG = Logbook.of(PortTls.class);
    private static final long REVIEW_SECONDS = 2;
    private static final int MAX_WAITING_HANDSHAKES = 4096;
    private static final int WARNINGS_A_MINUTE = 20;

    private final Tls tls;
    private final boolean isInGroup;
    private final ClientAuth clients;
    private final ClientAuth browsers;
    private final Duration patience;
    private final ScheduledExecutorService reviews =
            new ScheduledThreadPoolExecutor(1, Daemons.named("detent-tls-files"));
    private final ThreadPoolExecutor handshakes;
    private final LogThrottle clientWarnings = new LogThrottle(WARNINGS_A_MINUTE);
    private final LogThrottle httpWarnings = new LogThrottle(WARNINGS_A_MINUTE);
    private volatile Keys keys;

    /** It has no thread until it is used. */
    PortTls(Tls tls, Settings settings) {
        this.tls = tls;
        isInGroup = Registry.sharesStore(settings);
        clients = clientAuth(settings.get(Registry.TLS_CLIENT_AUTH));
        String ofHttp = settings.get(Registry.HTTP_CLIENT_AUTH);
        browsers = ofHttp.equals("same") ? clients : clientAuth(ofHttp);
        patience = settings.get(Registry.HEARTBEAT_TIMEOUT);
        if ((clients != ClientAuth.OFF || browsers != ClientAuth.OFF)
                && settings.get(Registry.TLS_TRUST).isEmpty()) {
            throw new IllegalArgumentException(
                    "Client certificates need tls.trust, with the authorities that issue them");
        }
        keys = tls.refresh();
        int threads = Math.max(1, Runtime.getRuntime().availableProcessors() / 2);
        handshakes = new ThreadPoolExecutor(
                threads,
                threads,
                1,
                TimeUnit.MINUTES,
                new LinkedBlockingQueue<>(MAX_WAITING_HANDSHAKES),
                Daemons.named("detent-tls"),
                new ThreadPoolExecutor.DiscardPolicy()); // The handshake then runs into its deadline.
        handshakes.allowCoreThreadTimeOut(true);
        keys.expiry()
                .filter(Instant.now()::isAfter)
                .ifPresent(end -> LOG.write(
                        "DET4004E", "The engine's certificate expired at " + end + ", so clients will refuse it"));
    }

    @Override
    public boolean encrypts() {
        return true;
    }

    @Override
    public void watch(Consumer<List<X509Certificate>> publisher) {
        publisher.accept(trustFor(keys));
        var unused = reviews.scheduleWithFixedDelay(
                () -> {
                    Keys fresh = tls.refresh();
                    if (!fresh.equals(keys)) {
                        publisher.accept(trustFor(fresh));
                        keys = fresh;
                    }
                },
                REVIEW_SECONDS,
                REVIEW_SECONDS,
                TimeUnit.SECONDS);
    }

    /** The engine demands a required certificate at the greeting, where it can say so, and let its admin token in. */
    @Override
    public void guardClient(Channel channel) {
        guard(
                channel,
                clients == ClientAuth.OFF ? clients : ClientAuth.OPTIONAL,
                Handshake.CLIENTS_NOTICE,
                clientWarnings);
    }

    @Override
    public void guardHttp(Channel channel) {
        guard(channel, browsers, Handshake.HTTP_NOTICE, httpWarnings);
    }

    @Override
    public void close() {
        handshakes.shutdownNow();
        reviews.shutdown();
        try {
            // A review that is under way may still write to the data folder.
            reviews.awaitTermination(REVIEW_SECONDS, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void guard(Channel channel, ClientAuth clientAuth, byte[] notice, LogThrottle warnings) {
        SslHandler handler = new MeteredTls(keys.serverEngine(clientAuth), handshakes);
        handler.setHandshakeTimeoutMillis(patience.toMillis());
        Handshake.watch(channel, handler, notice, warnings);
    }

    /** With the certificate that is still in use, and in a group the authorities that lead to other members. */
    private List<X509Certificate> trustFor(Keys next) {
        List<X509Certificate> trusted = new ArrayList<>(isInGroup ? next.authorities() : List.of());
        keys.certificate().ifPresent(trusted::add);
        next.certificate().ifPresent(trusted::add);
        return trusted.stream().distinct().toList();
    }

    private static ClientAuth clientAuth(String setting) {
        return ClientAuth.valueOf(setting.toUpperCase(Locale.ROOT));
    }
}
