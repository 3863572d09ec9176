package dev.detent.runtime.storage;

import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;

/** Follows the log's syncs as the engine sees them: whether one is under way, and how long they take. */
public final class SyncWatch {
    private static final long STALL_NANOS = TimeUnit.SECONDS.toNanos(10);

    private final LongSupplier clock;
    private long count;
    private long nanos;
    private long lastNanos;

    /** Where the sync under way ends, or 0. */
    private long awaited;

    private long startedAt;

    public SyncWatch(LongSupplier clock) {
        this.clock = clock;
    }

    /** Call it before and after each flush, and when the log may have moved. Returns whether a sync has ended. */
    public boolean watch(long flushed, long durable) {
        boolean ends = isUnderWay() && durable >= awaited;
        if (ends) {
            count++;
            lastNanos = clock.getAsLong() - startedAt;
            nanos += lastNanos;
            awaited = 0;
        }
        if (!isUnderWay() && flushed > durable) {
            awaited = flushed;
            startedAt = clock.getAsLong();
        }
        return ends;
    }

    boolean isUnderWay() {
        return awaited != 0;
    }

    long lastNanos() {
        return lastNanos;
    }

    public long count() {
        return count;
    }

    public long nanos() {
        return nanos;
    }

    public boolean isStalled() {
        return isUnderWay() && clock.getAsLong() - startedAt >= STALL_NANOS;
    }
}
