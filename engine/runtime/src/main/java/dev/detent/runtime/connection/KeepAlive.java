package dev.detent.runtime.connection;

/**
 * Says when a client whose answer is slow needs a sign of life. A group's clients soon leave a silent engine, and they
 * must not take one for frozen whose store is working through a backlog.
 */
final class KeepAlive {
    private static final long INTERVAL_MILLIS = 1000;
    private static final long NEVER = Long.MAX_VALUE;

    private long dueAt = NEVER;
    private long durable;

    /** Says that the client has heard from the engine, or waits for nothing. */
    void reset() {
        dueAt = NEVER;
    }

    /** Call it in each turn that leaves the client waiting. Only a write that has just succeeded vouches for the engine. */
    boolean isDue(long now, long durablePosition) {
        boolean due = now >= dueAt && durablePosition > durable;
        durable = durablePosition;
        if (due || dueAt == NEVER) {
            dueAt = now + INTERVAL_MILLIS;
        }
        return due;
    }
}
