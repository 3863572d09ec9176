package dev.detent.store.jdbc;

import dev.detent.store.jdbc.table.Head;
import java.time.Duration;
import java.util.List;

/**
 * Measures for how long an owner has shown no sign of life. Only time under watch counts: while the standby or the
 * database stands still, the owner's renewals could not be seen.
 */
final class SilenceTimer {
    private final long limitNanos;
    private final long longestStepNanos;
    private List<Long> signs = List.of();
    private long lookedAt;
    private long silentNanos;
    private boolean broken;

    SilenceTimer(Duration limit, Duration longestStep) {
        limitNanos = limit.toNanos();
        longestStepNanos = longestStep.toNanos();
    }

    void observe(Head head, long now) {
        List<Long> seen = List.of(head.epoch(), head.renewals(), head.lastRow());
        silentNanos = seen.equals(signs) ? silentNanos + Math.min(now - lookedAt, longestStepNanos) : 0;
        broken |= !signs.isEmpty() && !seen.equals(signs);
        signs = seen;
        lookedAt = now;
    }

    /** After an outage the owner gets the full time to come back. */
    void reset() {
        signs = List.of();
    }

    boolean isTooLong() {
        return silentNanos >= limitNanos;
    }

    boolean wasEverBroken() {
        return broken;
    }
}
