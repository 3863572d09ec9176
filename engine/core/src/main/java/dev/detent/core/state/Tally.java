package dev.detent.core.state;

/** How many messages have come to a queue, and left it in each way, since the engine started. */
public final class Tally {
    long enqueued;
    long acknowledged;
    long expired;
    long deadLettered;
    long cleared;

    /** Recovery replays old traffic, of which only the remaining messages count. */
    void restart(int depth) {
        enqueued = depth;
        acknowledged = 0;
        expired = 0;
        deadLettered = 0;
        cleared = 0;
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

    public long cleared() {
        return cleared;
    }
}
