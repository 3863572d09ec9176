package dev.detent.jms.protocol;

import dev.detent.wire.frame.Request;
import java.util.concurrent.TimeUnit;

/** The receives that returned nothing, which only the client sees. They reach the engine's statistics in batches. */
final class EmptyGets {
    private static final long REPORT_NANOS = TimeUnit.SECONDS.toNanos(10);

    /**
     * Receives that wait this long are an idle listener's. There may be thousands, so they wake the engine less often.
     */
    private static final long IDLE_WAIT_MILLIS = 500;

    private static final long IDLE_REPORT_NANOS = TimeUnit.MINUTES.toNanos(1);

    private final int consumer;
    private final DeliveryTracker deliveries;
    private long reportedAt = System.nanoTime();
    private int gets;
    private long totalMillis;
    private long longestMillis;

    EmptyGets(int consumer, DeliveryTracker deliveries) {
        this.consumer = consumer;
        this.deliveries = deliveries;
    }

    /** A receive that does not wait has frames to write anyway, so its report goes with them. */
    void add(long waitedNanos, long now) {
        long millis = TimeUnit.NANOSECONDS.toMillis(waitedNanos);
        gets++;
        totalMillis += millis;
        longestMillis = Math.max(longestMillis, millis);
        if (waitedNanos == 0 || now - reportedAt >= (millis < IDLE_WAIT_MILLIS ? REPORT_NANOS : IDLE_REPORT_NANOS)) {
            reportedAt = now;
            report();
        }
    }

    void report() {
        if (gets > 0) {
            deliveries.tell(new Request.EmptyGets(consumer, gets, saturated(totalMillis), saturated(longestMillis)));
            gets = 0;
            totalMillis = 0;
            longestMillis = 0;
        }
    }

    private static int saturated(long millis) {
        return (int) Math.min(millis, Integer.MAX_VALUE);
    }
}
