package dev.detent.runtime.storage;

import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;

/** Counts and times the log's syncs as the engine sees them. It only observes, so nothing that is stored depends on it. */
public final class SyncWatch {
    private static final long STALL_NANOS = TimeUnit.SECONDS.toNanos(10);

    private final LongSupplier clock;
    private long count;
    private long nanos;

    /** Where the sync under way ends, or 0. */
    private long awaited;

    private long startedAt;

    public SyncWatch(LongSupplier clock) {
        this.clock = clock;
    }

    /** Call it before and after each flush, and when the log may have moved. */
    public void watch(long flushed, long durable) {
        if (awaited != 0 && durable >= awaited) {
            count++;
            nanos += clock.getAsLong() - startedAt;
            awaited = 0;
        }
        if (awaited == 0 && flushed > durable) {
            awaited = flushed;
            startedAt = clock.getAsLong();
        }
    }

    public long count() {
        return count;
    }

    public long nanos() {
        return nanos;
    }

    public boolean isStalled() {
        return awaited != 0 && clock.getAsLong() - startedAt >= STALL_NANOS;
    }
}
