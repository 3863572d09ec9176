package dev.detent.store.raft;

import java.time.Duration;
import java.util.concurrent.Executor;
import java.util.function.LongSupplier;

/** Tells whether an owner's thread still runs what it is given. */
final class Pulse {
    static final Duration INTERVAL = Duration.ofSeconds(10);
    static final Duration PATIENCE = Duration.ofSeconds(30);

    private final Executor owner;
    private final LongSupplier nanoTime;
    private long askedAt;
    private volatile boolean answered = true;

    Pulse(Executor owner, LongSupplier nanoTime) {
        this.owner = owner;
        this.nanoTime = nanoTime;
        askedAt = nanoTime.getAsLong();
    }

    /** Call it often, from one thread. */
    boolean hasStopped() {
        long now = nanoTime.getAsLong();
        if (answered && now - askedAt >= INTERVAL.toNanos()) {
            askedAt = now;
            answered = false;
            owner.execute(() -> answered = true);
        }
        return !answered && now - askedAt >= PATIENCE.toNanos();
    }
}
