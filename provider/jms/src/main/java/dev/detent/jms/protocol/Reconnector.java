package dev.detent.jms.protocol;

import dev.detent.jms.error.Failures;
import dev.detent.jms.transport.Background;
import dev.detent.jms.transport.EngineSearch;
import dev.detent.jms.transport.Place;
import dev.detent.wire.Logbook;
import dev.detent.wire.Transport;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import org.jspecify.annotations.Nullable;

/** Searches for a connection's engine, on a background thread, until the connection is restored or has ended. */
final class Reconnector {
    private static final Logbook LOG = Logbook.of(Reconnector.class);
    private static final long FIRST_PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(10);

    /** Well within the time for which a restarted engine keeps messages for their old consumers. */
    private static final long LONGEST_PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(250);

    private static final int MAX_COMPLAINTS = 16;

    private final Set<String> complaints = new HashSet<>();
    private final ClientConnection connection;
    private final Condition paused;
    private @Nullable EngineSearch search;
    private volatile @Nullable Transport connecting;

    Reconnector(ClientConnection connection) {
        this.connection = connection;
        paused = connection.newSignal();
    }

    void start(EngineSearch fresh) {
        search = fresh;
        complaints.clear();
        long deadline = System.nanoTime() + connection.options().reconnectNanos();
        String news = "Lost the connection to " + connection.place() + ", and reconnecting: "
                + Failures.describe(connection.trouble());
        Background.run(() -> {
            LOG.write("DET1001W", news);
            Place place = reconnect(fresh, deadline);
            if (place != null) {
                LOG.write("DET1002I", "Reconnected to " + place);
                connection.logHeartbeat();
            }
        });
    }

    /** Cuts short a wait for an address to answer. The connection's end wakes all the other waits. */
    void stop() {
        Transport transport = connecting;
        if (transport != null) {
            transport.close();
        }
        if (search != null) {
            search.close();
        }
    }

    /** Takes the lock. Returns null if the connection has ended. */
    private @Nullable Place reconnect(EngineSearch search, long deadline) {
        connection.lock();
        try (search) {
            long pause = FIRST_PAUSE_NANOS;
            while (connection.isAlive()) {
                Place place = tryOneRound(search, deadline);
                if (place != null) {
                    return place;
                }
                complainOfTls(search);
                long jittered = ThreadLocalRandom.current().nextLong(pause / 2, pause);
                connection.awaitUninterruptibly(paused, () -> false, System.nanoTime() + until(deadline, jittered));
                pause = Math.min(2 * pause, LONGEST_PAUSE_NANOS);
                giveUpIfLate(deadline, search);
            }
        } catch (RuntimeException | OutOfMemoryError e) {
            connection.fail(e);
        } finally {
            connection.unlockAndFlush();
        }
        return null;
    }

    /** It goes on trying, since the files at either end may be put right, but not in silence. */
    private void complainOfTls(EngineSearch search) {
        for (String fault : search.faultsOfTls()) {
            if (complaints.size() < MAX_COMPLAINTS && complaints.add(fault)) {
                Background.run(() -> LOG.write("DET4003W", "Cannot reconnect to " + fault));
            }
        }
    }

    private void giveUpIfLate(long deadline, EngineSearch search) {
        if (deadline - System.nanoTime() <= 0) {
            long millis = TimeUnit.NANOSECONDS.toMillis(connection.options().reconnectNanos());
            IOException last = search.cause();
            connection.fail(new IOException(
                    "no engine took the client back within reconnect.timeout, " + millis + " ms; the last try: "
                            + Failures.describe(last),
                    last));
        }
    }

    private @Nullable Place tryOneRound(EngineSearch search, long deadline) {
        for (Place place : nextRound(search)) {
            try {
                connection.greetOn(
                        connect(place, deadline),
                        place,
                        search,
                        until(deadline, connection.options().connectNanos()));
                new Restoration(connection, deadline).run();
                return place;
            } catch (IOException e) {
                search.failed(place, e);
                if (!connection.isAlive() || deadline - System.nanoTime() <= 0) {
                    break;
                }
            }
        }
        return null;
    }

    private List<Place> nextRound(EngineSearch search) {
        connection.unlock();
        try {
            return search.nextRound();
        } finally {
            connection.lock();
        }
    }

    private Transport connect(Place place, long deadline) throws IOException {
        Transport transport;
        connection.unlock();
        try {
            transport = place.connect(
                    connection.options().tls(),
                    until(deadline, connection.options().connectNanos()),
                    this::hold);
        } finally {
            connection.lock();
            connecting = null;
        }
        if (!connection.isAlive()) {
            transport.close();
            throw new IOException("the connection has ended");
        }
        return transport;
    }

    private void hold(Transport started) {
        connecting = started;
        if (!connection.isAlive()) {
            started.close();
        }
    }

    private static long until(long deadline, long atMostNanos) {
        return Math.min(atMostNanos, deadline - System.nanoTime());
    }
}
