package dev.detent.core.state;

/** What has come to a queue, and left it in each way, since the engine started. */
public final class QueueCounters {
    /** The wall time of what has not happened. */
    public static final long NEVER = Long.MIN_VALUE;

    private static final double RECENT_WEIGHT = 1.0 / 16;
    private static final double LONG_TERM_WEIGHT = 1.0 / 256;

    /** The traffic between two resets. */
    public record Period(long since, int highestDepth, long in, long out) {}

    long enqueued;
    long acknowledged;
    long expired;
    long deadLettered;
    long moved;
    long cleared;

    private long forwarded;
    private long lastPutAt = NEVER;
    private long lastGetAt = NEVER;
    private double recentWait;
    private double longTermWait;

    private long periodSince;
    private int highestDepth;
    private long enqueuedBefore;
    private long takenBefore;

    /** Recovery replays old traffic, of which only the remaining messages count. */
    void restart(int depth, long now) {
        enqueued = depth;
        acknowledged = 0;
        expired = 0;
        deadLettered = 0;
        moved = 0;
        cleared = 0;
        reset(depth, now);
    }

    void put(int depth, long wallTime) {
        lastPutAt = wallTime;
        highestDepth = Math.max(highestDepth, depth);
    }

    /** Counts a publication that a subscription has passed to its {@code DEST}. */
    public void forward(long wallTime) {
        forwarded++;
        lastPutAt = wallTime;
    }

    public long forwarded() {
        return forwarded;
    }

    void got(long waitedMillis, long wallTime) {
        boolean first = lastGetAt == NEVER;
        recentWait += (waitedMillis - recentWait) * (first ? 1 : RECENT_WEIGHT);
        longTermWait += (waitedMillis - longTermWait) * (first ? 1 : LONG_TERM_WEIGHT);
        lastGetAt = wallTime;
    }

    /** Ends the present period, and starts another. */
    public Period reset(int depth, long now) {
        long taken = acknowledged + deadLettered + moved + cleared;
        Period ended = new Period(periodSince, highestDepth, enqueued - enqueuedBefore, taken - takenBefore);
        periodSince = now;
        highestDepth = depth;
        enqueuedBefore = enqueued;
        takenBefore = taken;
        return ended;
    }

    public long enqueued() {
        return enqueued;
    }

    public long acknowledged() {
        return acknowledged;
    }

    public long expired() {
        return expired;
    }

    public long deadLettered() {
        return deadLettered;
    }

    public long moved() {
        return moved;
    }

    public long cleared() {
        return cleared;
    }

    public long lastPutAt() {
        return lastPutAt;
    }

    public long lastGetAt() {
        return lastGetAt;
    }

    /** How long consumed messages had waited, in milliseconds. */
    public double recentWait() {
        return recentWait;
    }

    public double longTermWait() {
        return longTermWait;
    }
}
