package dev.detent.simulation;

import java.util.Arrays;

/** What the simulation holds the product to, by the promises of docs/architecture.md. */
public enum Invariant {
    // 1. Confirmed means stored.
    /** Nor is a message that anyone has seen, which therefore was durable. */
    CONFIRMED_IS_NEVER_LOST,
    CONFIRMED_IS_FINAL,
    CONTENT_HOLDS,
    PREPARED_WORK_WAITS,
    A_FAILED_SYNC_STOPS_THE_ENGINE,
    /** If by damage, it names the place. */
    ONLY_THE_DISK_STOPS_THE_ENGINE,
    A_DEPOSED_OWNER_ANSWERS_NOTHING,

    // 2. Once.
    WHOLE_OR_ABSENT,
    ONLY_COMMITTED_IS_SEEN,
    THE_PAST_IS_KNOWN,
    ONE_CONSUMER_AT_A_TIME,
    MESSAGES_CROSS_ONCE,

    // 3. Repeats are flagged.
    REPEATS_COUNT_HIGHER,
    RECEIPTS_ARE_HONOURED,
    A_LIVING_CONSUMER_SEES_NO_REPEAT,
    ONLY_THE_LAST_MESSAGE_REPEATS,

    // 4. Nothing vanishes silently.
    WHAT_LEAVES_IS_COUNTED,
    /** A message is dead-lettered once, and when it has failed often enough. */
    ONLY_FAILURES_CONDEMN,

    // 5. A clock change harms nothing.
    NOTHING_EXPIRES_EARLY,
    NOTHING_IS_DELIVERED_EARLY,
    NOTHING_IS_DELIVERED_LATE,
    /** No two connections, of any run of the engine, mint their IDs from the same start. */
    IDS_ARE_UNIQUE,
    HEARTBEATS_KEEP_THEIR_LENGTH,

    // 6. Depth does not slow a plain or indexed get.
    DEPTH_SLOWS_NO_GET,

    // 7. Everything is bounded.
    CALLS_END_IN_TIME,
    /** A refusal is for a limit, and names it. */
    GOOD_REQUESTS_ARE_SERVED,
    DISK_USE_FALLS_BACK,
    AN_IDLE_ENGINE_SLEEPS,

    // 8. Closed by default.
    STRANGERS_ARE_REFUSED,

    // The rules of delivery, and progress after healing.
    SELECTION_HOLDS,
    ORDER_HOLDS,
    A_GROUP_HAS_ONE_HOLDER,
    NON_PERSISTENT_ENDS_WITH_THE_ENGINE,
    A_POLL_FINDS_WHAT_IS_THERE,
    NOBODY_STARVES,
    EVERYTHING_DRAINS;

    public void check(boolean holds, Object... evidence) {
        if (!holds) {
            throw new AssertionError(this + " is broken: " + Arrays.toString(evidence));
        }
    }
}
