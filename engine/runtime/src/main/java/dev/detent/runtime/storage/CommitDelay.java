package dev.detent.runtime.storage;

import java.util.concurrent.TimeUnit;

/**
 * Keeps busy callers in one commit. Left alone they form two halves that take turns, so that each call waits for two
 * commits. Instead the next commit waits a moment for those that the last one has answered, if they are in the habit of
 * calling again at once. Times are in nanoseconds.
 */
public final class CommitDelay {
    /** A caller whose next call sometimes depends on another's commit must not be waited for. */
    static final int HABIT = 8;

    private static final long LONGEST_DELAY = TimeUnit.MILLISECONDS.toNanos(10);

    /** A shared store's commit costs so much CPU time that a fuller one is worth a longer wait. */
    private static final long SHARED_GRACE = TimeUnit.MILLISECONDS.toNanos(2);

    /** One connection. */
    public static final class Caller {
        private long commit = -1;
        private int promptCalls;
    }

    private final long grace;

    /** The number of the commit that is gathering. */
    private long gathering = 1;

    private long ended;
    private long delayEndsAt;

    /** How many prompt callers are in the commit that is gathering. */
    private int joined;
    /** How many of the previous one's have not called again. */
    private int absent;

    public CommitDelay(boolean shared) {
        grace = shared ? SHARED_GRACE : 0;
    }

    /** Notes a call whose answer waits for the next commit. */
    void called(Caller caller, long now) {
        if (caller.commit == gathering) {
            return;
        }
        boolean prompt = caller.commit == ended && now - delayEndsAt < 0;
        int promptCalls = prompt ? Math.min(HABIT, caller.promptCalls + 1) : 0;
        forget(caller);
        caller.promptCalls = promptCalls;
        caller.commit = gathering;
        if (caller.promptCalls == HABIT) {
            joined++;
        }
    }

    /** Stops expecting a caller. */
    void forget(Caller caller) {
        if (caller.promptCalls == HABIT) {
            joined -= caller.commit == gathering ? 1 : 0;
            absent -= caller.commit == gathering - 1 ? 1 : 0;
        }
        caller.promptCalls = 0;
    }

    void started() {
        gathering++;
        absent = joined;
        joined = 0;
    }

    void ended(long duration, long now) {
        ended = gathering - 1;
        // To wait much longer than a commit takes would gain nothing.
        delayEndsAt = now + Math.min(LONGEST_DELAY, grace + duration);
    }

    /** How long the next commit should still wait, once the last has ended. */
    long nanosLeft(long now) {
        return absent > 0 ? Math.max(0, delayEndsAt - now) : 0;
    }
}
