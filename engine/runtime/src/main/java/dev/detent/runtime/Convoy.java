package dev.detent.runtime;

/**
 * Keeps busy callers in one commit of a shared store. Left alone they form two halves that take turns, so that each call
 * waits for two commits. Instead the next commit waits a moment for those that the last one has answered, if they are in
 * the habit of calling again at once.
 */
final class Convoy {
    /** A caller whose next call sometimes depends on another's commit must not be waited for. */
    static final int HABIT = 8;

    private static final long LEAST_PATIENCE_MILLIS = 2;
    private static final long MOST_PATIENCE_MILLIS = 10;

    /** One connection. */
    static final class Caller {
        private long commit = -1;
        private int promptCalls;
    }

    /** The number of the commit that is gathering. */
    private long gathering = 1;

    private long ended;
    private long target;
    private long startedAt;
    private long patienceEndsAt;

    /** How many prompt callers are in the commit that is gathering. */
    private int aboard;
    /** How many of the previous one's have not called again. */
    private int absent;

    /** Notes a call whose answer waits for the next commit. */
    void called(Caller caller, long now) {
        if (caller.commit == gathering) {
            return;
        }
        boolean prompt = caller.commit == ended && now < patienceEndsAt;
        int promptCalls = prompt ? Math.min(HABIT, caller.promptCalls + 1) : 0;
        forget(caller);
        caller.promptCalls = promptCalls;
        caller.commit = gathering;
        if (caller.promptCalls == HABIT) {
            aboard++;
        }
    }

    /** Stops expecting a caller. */
    void forget(Caller caller) {
        if (caller.promptCalls == HABIT) {
            aboard -= caller.commit == gathering ? 1 : 0;
            absent -= caller.commit == gathering - 1 ? 1 : 0;
        }
        caller.promptCalls = 0;
    }

    /** Notes that a commit has started, which ends when the log reaches a position. */
    void started(long position, long now) {
        gathering++;
        target = position;
        startedAt = now;
        absent = aboard;
        aboard = 0;
    }

    void watch(long durablePosition, long now) {
        if (isUnderWay() && durablePosition >= target) {
            ended = gathering - 1;
            // To wait much longer than a commit takes would gain nothing.
            patienceEndsAt = now + Math.min(MOST_PATIENCE_MILLIS, LEAST_PATIENCE_MILLIS + now - startedAt);
        }
    }

    /** The engine time from which the next commit may start, or {@link Long#MAX_VALUE} while one is under way. */
    long departure() {
        if (isUnderWay()) {
            return Long.MAX_VALUE;
        }
        return absent > 0 ? patienceEndsAt : Long.MIN_VALUE;
    }

    private boolean isUnderWay() {
        return ended < gathering - 1;
    }
}
