package dev.detent.runtime;

/** Lets something happen only so often in a minute, such as a line in the log that any stranger can cause. */
public final class LogThrottle {
    private static final long PERIOD_MILLIS = 60_000;

    private final int perPeriod;
    private long periodEnd = Long.MIN_VALUE;
    private int used;
    private long denied;

    public LogThrottle(int perPeriod) {
        this.perPeriod = perPeriod;
    }

    public boolean take(long now) {
        if (now >= periodEnd) {
            periodEnd = now + PERIOD_MILLIS;
            used = 0;
        }
        if (used == perPeriod) {
            denied++;
            return false;
        }
        used++;
        return true;
    }

    /** What to add to a line, about those that were left out before it. */
    public String omissions() {
        long count = denied;
        denied = 0;
        return count == 0 ? "" : " (" + count + " more like this were not logged)";
    }
}
