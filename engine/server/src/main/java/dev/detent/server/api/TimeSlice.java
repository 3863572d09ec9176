package dev.detent.server.api;

import java.time.Duration;
import java.util.function.LongSupplier;

/** How long one request works at a job before it answers with a cursor. */
final class TimeSlice {
    private static final Duration LENGTH = Duration.ofSeconds(2);

    private final LongSupplier nanoTime;
    private final long start;

    TimeSlice(LongSupplier nanoTime) {
        this.nanoTime = nanoTime;
        this.start = nanoTime.getAsLong();
    }

    boolean isOver() {
        return nanoTime.getAsLong() - start >= LENGTH.toNanos();
    }
}
