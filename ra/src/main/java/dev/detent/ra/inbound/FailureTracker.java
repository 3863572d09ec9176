package dev.detent.ra.inbound;

import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Counts an endpoint's deliveries and, if it pauses itself, tells a bad message from a bean that cannot work. A failure
 * is taken to be the bean's: it counts towards a pause, and not towards dead-lettering. It is the message's only if that
 * has failed before, a delivery that began after that has succeeded, and nothing else is failing. Such evidence is good
 * for one failure, since an outage may have begun since.
 */
final class FailureTracker {
    /** Lets other messages pass one that failed, and so show whose fault that was. */
    private static final int LEAST_DELAY_MILLIS = 100;

    private static final int MAX_SUSPECTS = 10_000;

    /** An administrator's word against a message, which needs no further evidence. */
    private static final long BLAMED = -1;

    /**
     * One delivery, and what is to happen if it fails.
     *
     * @param counts whether that counts towards dead-lettering
     */
    record Attempt(long number, long key, boolean counts, int delayMillis) {}

    private final int pauseAfter;
    private final int delayMillis;

    /** For each message that has failed, how many attempts had begun by then. The oldest make way. */
    private final Map<Long, Long> suspects = new LinkedHashMap<>();

    private long begun;
    private long latestSuccess;
    private long delivered;
    private long failed;
    private long failedInARow;
    private @Nullable String lastFailure;

    FailureTracker(int pauseAfter, int delayMillis) {
        this.pauseAfter = pauseAfter;
        this.delayMillis = delayMillis;
    }

    synchronized Attempt begin(long key) {
        boolean counts =
                pauseAfter == 0 || (failedInARow == 0 && suspects.getOrDefault(key, Long.MAX_VALUE) < latestSuccess);
        return new Attempt(++begun, key, counts, counts ? delayMillis : Math.max(delayMillis, LEAST_DELAY_MILLIS));
    }

    synchronized void succeeded(Attempt attempt) {
        delivered++;
        failedInARow = 0;
        latestSuccess = Math.max(latestSuccess, attempt.number);
        suspects.remove(attempt.key);
    }

    /** Returns whether to pause. A failure while the engine was away says nothing about the bean or the message. */
    synchronized boolean failed(Attempt attempt, String how, boolean connectionHeld) {
        failed++;
        lastFailure = how;
        if (!connectionHeld) {
            return false;
        }
        if (pauseAfter > 0 && attempt.counts) {
            suspects.computeIfPresent(attempt.key, (key, since) -> since == BLAMED ? BLAMED : begun);
            return false;
        }
        failedInARow++;
        if (pauseAfter == 0) {
            return false;
        }
        suspects.putIfAbsent(attempt.key, begun);
        if (suspects.size() > MAX_SUSPECTS) {
            suspects.remove(suspects.keySet().iterator().next());
        }
        return failedInARow >= pauseAfter;
    }

    synchronized void blameMessages() {
        suspects.replaceAll((key, since) -> BLAMED);
    }

    synchronized void startAfresh() {
        failedInARow = 0;
    }

    synchronized @Nullable String lastFailure() {
        return lastFailure;
    }

    synchronized long delivered() {
        return delivered;
    }

    synchronized long failed() {
        return failed;
    }

    synchronized long failedInARow() {
        return failedInARow;
    }
}
