package dev.detent.runtime;

import java.util.Arrays;

/** What the simulation holds the engine to. */
enum Invariant {
    /** Nor is a message that anyone has seen, which therefore was durable. */
    CONFIRMED_IS_NEVER_LOST,
    CONFIRMED_IS_FINAL,
    WHOLE_OR_ABSENT,
    ONLY_COMMITTED_IS_SEEN,
    NON_PERSISTENT_ENDS_WITH_THE_ENGINE,
    REPEATS_COUNT_HIGHER,
    ONE_CONSUMER_AT_A_TIME,
    CONTENT_HOLDS,
    SELECTION_HOLDS,
    ORDER_HOLDS,
    A_POLL_FINDS_WHAT_IS_THERE,
    NOTHING_EXPIRES_EARLY,
    NOTHING_IS_DELIVERED_LATE,
    GOOD_REQUESTS_ARE_SERVED,
    ONLY_THE_DISK_STOPS_THE_ENGINE,
    EVERYTHING_DRAINS,
    DISK_USE_FALLS_BACK,
    AN_IDLE_ENGINE_SLEEPS;

    void check(boolean holds, Object... evidence) {
        if (!holds) {
            throw new AssertionError(this + " is broken: " + Arrays.toString(evidence));
        }
    }
}
