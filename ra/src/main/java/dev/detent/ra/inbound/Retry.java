package dev.detent.ra.inbound;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Has something tried again: soon at first, and then every few seconds for as long as it takes. */
final class Retry {
    private static final long FIRST_MILLIS = 100;
    private static final long LONGEST_MILLIS = 2000;

    private final Scheduler scheduler;
    private final Duration limit;
    private final Runnable attempt;
    private Scheduler.@Nullable Alarm alarm;
    private long millis = FIRST_MILLIS;

    /** No wait is longer than {@code limit}. The attempt must not block. */
    Retry(Scheduler scheduler, Duration limit, Runnable attempt) {
        this.scheduler = scheduler;
        this.limit = limit;
        this.attempt = attempt;
    }

    synchronized void soon() {
        if (alarm == null) {
            alarm = scheduler.after(Duration.ofMillis(Math.min(millis, limit.toMillis())), this::now);
            millis = Math.min(2 * millis, LONGEST_MILLIS);
        }
    }

    synchronized void atTheLimit() {
        cancel();
        alarm = scheduler.after(limit, this::now);
    }

    void now() {
        cancel();
        attempt.run();
    }

    synchronized void cancel() {
        if (alarm != null) {
            alarm.cancel();
            alarm = null;
        }
    }

    synchronized void succeeded() {
        millis = FIRST_MILLIS;
    }

    synchronized boolean isPending() {
        return alarm != null;
    }
}
