package dev.detent.jms.link;

import java.io.IOException;
import java.lang.System.Logger.Level;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import org.jspecify.annotations.Nullable;

/** Tries a link's addresses in turn, on a background thread, until the link is restored or has ended. */
final class Reconnector {
    private static final System.Logger LOG = System.getLogger(Reconnector.class.getName());
    private static final long FIRST_PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(10);

    /** Well within the time for which a restarted engine keeps messages for their old consumers. */
    private static final long LONGEST_PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(250);

    private final Link link;
    private final List<EngineUrl.Host> hosts;
    private final Condition paused;
    private int current;
    private @Nullable SocketTransport connecting;

    Reconnector(Link link, List<EngineUrl.Host> hosts) {
        this.link = link;
        this.hosts = hosts;
        paused = link.newSignal();
    }

    void start() {
        long deadline = System.nanoTime() + link.options().reconnectNanos();
        String news = "Lost the connection to " + hosts.get(current) + ", and reconnecting: "
                + Failures.describe(link.trouble());
        Background.run(() -> {
            LOG.log(Level.WARNING, news);
            EngineUrl.Host host = reconnect(deadline);
            if (host != null) {
                LOG.log(Level.INFO, "Reconnected to " + host);
                link.logHeartbeat();
            }
        });
    }

    /** Cuts short a wait for an address to answer. The link's end wakes all the other waits. */
    void stop() {
        if (connecting != null) {
            connecting.close();
        }
    }

    /** Takes the lock. Returns null if the link has ended. */
    private EngineUrl.@Nullable Host reconnect(long deadline) {
        link.lock();
        try {
            long pause = FIRST_PAUSE_NANOS;
            while (link.isAlive()) {
                try {
                    return tryEachHost(deadline);
                } catch (IOException e) {
                    long jittered = ThreadLocalRandom.current().nextLong(pause / 2, pause);
                    link.awaitUninterruptibly(paused, () -> false, System.nanoTime() + until(deadline, jittered));
                    pause = Math.min(2 * pause, LONGEST_PAUSE_NANOS);
                    giveUpIfLate(deadline, e);
                }
            }
        } catch (RuntimeException | OutOfMemoryError e) {
            link.fail(e);
        } finally {
            link.unlockAndFlush();
        }
        return null;
    }

    private void giveUpIfLate(long deadline, IOException last) {
        if (deadline - System.nanoTime() <= 0) {
            long millis = TimeUnit.NANOSECONDS.toMillis(link.options().reconnectNanos());
            link.fail(new IOException(
                    "no engine took the client back within reconnect.timeout, " + millis + " ms; the last try: "
                            + Failures.describe(last),
                    last));
        }
    }

    private EngineUrl.Host tryEachHost(long deadline) throws IOException {
        for (int left = hosts.size(); ; left--) {
            EngineUrl.Host host = hosts.get(current);
            try {
                link.greetOn(
                        connect(host, deadline), until(deadline, link.options().connectNanos()));
                new Restoration(link, deadline).run();
                return host;
            } catch (IOException e) {
                current = (current + 1) % hosts.size();
                if (left == 1 || !link.isAlive() || deadline - System.nanoTime() <= 0) {
                    throw e;
                }
            }
        }
    }

    private SocketTransport connect(EngineUrl.Host host, long deadline) throws IOException {
        SocketTransport transport = new SocketTransport();
        connecting = transport;
        link.unlock();
        try {
            transport.connect(host, until(deadline, link.options().connectNanos()));
        } finally {
            link.lock();
            connecting = null;
        }
        if (!link.isAlive()) {
            throw new IOException("the link has ended"); // That closed the transport.
        }
        return transport;
    }

    private static long until(long deadline, long atMostNanos) {
        return Math.min(atMostNanos, deadline - System.nanoTime());
    }
}
