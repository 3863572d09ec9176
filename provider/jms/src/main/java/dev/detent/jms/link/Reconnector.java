package dev.detent.jms.link;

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

/** Searches for a link's engine, on a background thread, until the link is restored or has ended. */
final class Reconnector {
    private static final Logbook LOG = Logbook.of(Reconnector.class);
    private static final long FIRST_PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(10);

    /** Well within the time for which a restarted engine keeps messages for their old consumers. */
    private static final long LONGEST_PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(250);

    private static final int MAX_COMPLAINTS = 16;

    private final Set<String> complaints = new HashSet<>();
    private final Link link;
    private final Condition paused;
    private @Nullable Search search;
    private volatile @Nullable Transport connecting;

    Reconnector(Link link) {
        this.link = link;
        paused = link.newSignal();
    }

    void start(Search fresh) {
        search = fresh;
        complaints.clear();
        long deadline = System.nanoTime() + link.options().reconnectNanos();
        String news =
                "Lost the connection to " + link.place() + ", and reconnecting: " + Failures.describe(link.trouble());
        Background.run(() -> {
            LOG.write("DET1001W", news);
            Place place = reconnect(fresh, deadline);
            if (place != null) {
                LOG.write("DET1002I", "Reconnected to " + place);
                link.logHeartbeat();
            }
        });
    }

    /** Cuts short a wait for an address to answer. The link's end wakes all the other waits. */
    void stop() {
        Transport transport = connecting;
        if (transport != null) {
            transport.close();
        }
        if (search != null) {
            search.close();
        }
    }

    /** Takes the lock. Returns null if the link has ended. */
    private @Nullable Place reconnect(Search search, long deadline) {
        link.lock();
        try (search) {
            long pause = FIRST_PAUSE_NANOS;
            while (link.isAlive()) {
                Place place = tryOneRound(search, deadline);
                if (place != null) {
                    return place;
                }
                complainOfTls(search);
                long jittered = ThreadLocalRandom.current().nextLong(pause / 2, pause);
                link.awaitUninterruptibly(paused, () -> false, System.nanoTime() + until(deadline, jittered));
                pause = Math.min(2 * pause, LONGEST_PAUSE_NANOS);
                giveUpIfLate(deadline, search);
            }
        } catch (RuntimeException | OutOfMemoryError e) {
            link.fail(e);
        } finally {
            link.unlockAndFlush();
        }
        return null;
    }

    /** It goes on trying, since the files at either end may be put right, but not in silence. */
    private void complainOfTls(Search search) {
        for (String fault : search.faultsOfTls()) {
            if (complaints.size() < MAX_COMPLAINTS && complaints.add(fault)) {
                Background.run(() -> LOG.write("DET4003W", "Cannot reconnect to " + fault));
            }
        }
    }

    private void giveUpIfLate(long deadline, Search search) {
        if (deadline - System.nanoTime() <= 0) {
            long millis = TimeUnit.NANOSECONDS.toMillis(link.options().reconnectNanos());
            IOException last = search.cause();
            link.fail(new IOException(
                    "no engine took the client back within reconnect.timeout, " + millis + " ms; the last try: "
                            + Failures.describe(last),
                    last));
        }
    }

    private @Nullable Place tryOneRound(Search search, long deadline) {
        for (Place place : nextRound(search)) {
            try {
                link.greetOn(
                        connect(place, deadline),
                        place,
                        search,
                        until(deadline, link.options().connectNanos()));
                new Restoration(link, deadline).run();
                return place;
            } catch (IOException e) {
                search.failed(place, e);
                if (!link.isAlive() || deadline - System.nanoTime() <= 0) {
                    break;
                }
            }
        }
        return null;
    }

    private List<Place> nextRound(Search search) {
        link.unlock();
        try {
            return search.nextRound();
        } finally {
            link.lock();
        }
    }

    private Transport connect(Place place, long deadline) throws IOException {
        Transport transport;
        link.unlock();
        try {
            transport = place.connect(
                    link.options().tls(), until(deadline, link.options().connectNanos()), this::hold);
        } finally {
            link.lock();
            connecting = null;
        }
        if (!link.isAlive()) {
            transport.close();
            throw new IOException("the link has ended");
        }
        return transport;
    }

    private void hold(Transport started) {
        connecting = started;
        if (!link.isAlive()) {
            started.close();
        }
    }

    private static long until(long deadline, long atMostNanos) {
        return Math.min(atMostNanos, deadline - System.nanoTime());
    }
}
