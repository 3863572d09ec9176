package dev.detent.bench.process;

import java.time.Duration;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** Waiting with a deadline, for conditions that nothing signals. */
public final class Waits {
    private Waits() {}

    /** Looks every {@code pause}; a timeout reads "waited N s for {@code what}". */
    public static void until(String what, Duration limit, Duration pause, BooleanSupplier condition)
            throws InterruptedException, TimeoutException {
        long start = System.nanoTime();
        while (!condition.getAsBoolean()) {
            if (System.nanoTime() - start > limit.toNanos()) {
                throw timeout(what, limit);
            }
            Thread.sleep(pause.toMillis());
        }
    }

    public static TimeoutException timeout(String what, Duration limit) {
        return new TimeoutException("waited " + limit.toSeconds() + " s for " + what);
    }

    /** Sleeps until {@link System#nanoTime} has that value. */
    public static void untilNanoTime(long nanos) {
        for (long left; (left = nanos - System.nanoTime()) > 0; ) {
            LockSupport.parkNanos(left);
        }
    }
}
