package dev.detent.bridge.route;

import dev.detent.wire.Logbook;
import java.time.Duration;
import java.util.Locale;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** What a route is doing, for other threads to see, and their way of asking it to stop. */
public final class RouteStatus {
    private static final Logbook LOG = Logbook.of(RouteStatus.class);
    private static final Duration REMINDER = Duration.ofSeconds(30);

    public enum Phase {
        /** A route of replies, before the first request. */
        UNUSED,
        CONNECTING,
        /** Waiting for a message. */
        READY,
        MOVING,
        /** The source has given nothing for a while. */
        EMPTY,
        /** The same, although a browser sees a message there. Only a drain looks. */
        WITHHELD,
        /** The target takes no message at all. */
        BLOCKED,
        /** A broker cannot be reached, or a batch has failed. */
        RETRYING,
        /** Ended by something that only a person can cure. */
        HALTED;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    private final String route;
    private final CountDownLatch stop = new CountDownLatch(1);
    private Phase phase = Phase.CONNECTING;
    private String trouble = "";
    private long toldAt = System.nanoTime();

    RouteStatus(String route) {
        this.route = route;
    }

    public synchronized Phase phase() {
        return phase;
    }

    synchronized void enter(Phase next) {
        if (!trouble.isEmpty()) {
            LOG.write("DET7003I", "Route " + route + " goes on");
        }
        phase = next;
        trouble = "";
        toldAt = System.nanoTime();
    }

    /** Logs the trouble, unless the route was already in that phase. */
    synchronized void enter(Phase next, String reason) {
        boolean isNews = phase != next;
        phase = next;
        trouble = reason;
        if (isNews) {
            tell();
        }
    }

    /** Logs again what has not got better. It also tells of a call that a broker does not answer. */
    public synchronized void remind() {
        boolean isResting =
                phase == Phase.UNUSED || phase == Phase.READY || phase == Phase.EMPTY || phase == Phase.WITHHELD;
        if (!isResting && System.nanoTime() - toldAt > REMINDER.toNanos()) {
            tell();
        }
    }

    private void tell() {
        toldAt = System.nanoTime();
        String reason = trouble.isEmpty() ? "A broker does not answer. It may be full" : trouble;
        LOG.write(phase == Phase.HALTED ? "DET7002E" : "DET7001W", "Route " + route + " is " + phase + ": " + reason);
    }

    public void requestStop() {
        stop.countDown();
    }

    boolean isStopping() {
        return stop.getCount() == 0;
    }

    /** Returns false, and at once, if the route is to stop. */
    boolean pause(long millis) throws InterruptedException {
        return !stop.await(millis, TimeUnit.MILLISECONDS);
    }
}
