package dev.detent.simulation;

import java.util.Arrays;

/** What the simulation holds the engine to. */
public enum Invariant {
    /** Nor is a message that anyone has seen, which therefore was durable. */
    CONFIRMED_IS_NEVER_LOST,
    CONFIRMED_IS_FINAL,
    WHOLE_OR_ABSENT,
    ONLY_COMMITTED_IS_SEEN,
    PREPARED_WORK_WAITS,
    THE_PAST_IS_KNOWN,
    A_DEPOSED_OWNER_ANSWERS_NOTHING,
    RECEIPTS_ARE_HONOURED,
    A_GROUP_HAS_ONE_HOLDER,
    /** A message is dead-lettered once, and when it has failed often enough. */
    ONLY_FAILURES_CONDEMN,
    NOTHING_IS_DELIVERED_EARLY,
    NOBODY_STARVES,
    NON_PERSISTENT_ENDS_WITH_THE_ENGINE,
    REPEATS_COUNT_HIGHER,
    ONE_CONSUMER_AT_A_TIME,
    CONTENT_HOLDS,
    SELECTION_HOLDS,
    ORDER_HOLDS,
    A_POLL_FINDS_WHAT_IS_THERE,
    NOTHING_EXPIRES_EARLY,
    NOTHING_IS_DELIVERED_LATE,
    /** No two connections, of any run of the engine, mint their IDs from the same start. */
    IDS_ARE_UNIQUE,
    HEARTBEATS_KEEP_THEIR_LENGTH,
    GOOD_REQUESTS_ARE_SERVED,
    ONLY_THE_DISK_STOPS_THE_ENGINE,
    EVERYTHING_DRAINS,
    DISK_USE_FALLS_BACK,
    AN_IDLE_ENGINE_SLEEPS;

    public void check(boolean holds, Object... evidence) {
        if (!holds) {
            throw new AssertionError(this + " is broken: " + Arrays.toString(evidence));
        }
    }
}
