package dev.detent.runtime.storage;

import dev.detent.core.journal.Journal;
import dev.detent.core.state.Ledger;
import dev.detent.runtime.Loop;
import dev.detent.runtime.Owner;
import dev.detent.runtime.time.ClockWatch;
import dev.detent.store.Log;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.function.LongSupplier;

/**
 * Decides when the journal goes to the log. Whatever somebody waits for goes in the same turn, unless a commit is under
 * way or a {@link CommitDelay} holds it. Records that nobody waits for, such as automatic acknowledgements, ride along
 * with the next sync rather than delay it with their own.
 */
public final class Committer {
    /** How long such a record may wait for a ride. */
    private static final long RIDE_MILLIS = 5;

    private static final int BATCH_BYTES = 1 << 20;
    private static final long BUSY_READING_MILLIS = 1000;
    private static final long IDLE_READING_MILLIS = 60_000;
    private static final long FULL_RETRY_MILLIS = 1000;
    private static final long THROTTLED_MILLIS = 1000;

    private record Sync(long position, Runnable done) {}

    private final Log log;
    private final Ledger ledger;
    private final Journal journal;
    private final ClockWatch clock;

    private final SyncWatch syncWatch;
    private final CommitDelay delay;
    private final LongSupplier nanoTime;
    private final Loop loop;
    private final Runnable turn;

    private final Queue<Sync> syncs = new ArrayDeque<>();
    private long awaited;
    private long flushed;
    private long flushedAt;
    private long rideEndsAt = Long.MAX_VALUE;
    private boolean throttled;

    /** Whether a commit that is due waits for the one before it, or for callers that are expected. */
    private boolean waiting;

    private Loop.Timer delayTimer = Loop.Timer.NONE;

    /** {@code turn} asks for a turn of the engine. */
    public Committer(Log log, Ledger ledger, ClockWatch clock, CommitDelay delay, Owner.Host host, Runnable turn) {
        this.nanoTime = host.clocks()::nanoTime;
        this.syncWatch = new SyncWatch(nanoTime);
        this.loop = host.loop();
        this.turn = turn;
        this.delay = delay;
        this.log = log;
        this.ledger = ledger;
        this.journal = ledger.journal();
        this.clock = clock;
        awaited = journal.end();
    }

    /** Says that somebody waits for the log to reach a position. */
    public void await(long position) {
        awaited = Math.max(awaited, position);
    }

    /** Runs the action in the turn in which the log reaches a position. */
    void whenDurable(long position, Runnable action) {
        await(position);
        syncs.add(new Sync(position, action));
    }

    /** Notes a call whose answer waits for a position. Its caller may well call again as soon as it has that. */
    public void noteCall(CommitDelay.Caller caller, long position) {
        if (position > log.durablePosition()) {
            delay.called(caller, nanoTime.getAsLong());
        }
    }

    public void forget(CommitDelay.Caller caller) {
        delay.forget(caller);
    }

    public SyncWatch syncWatch() {
        return syncWatch;
    }

    /** While this is on, there is one commit a second, whatever is due. */
    public void throttle(boolean on) {
        throttled = on;
    }

    /** Keeps batches small. Call it only between commands. */
    public void sealIfLarge() {
        if (journal.openBytes() >= BATCH_BYTES) {
            journal.seal();
            await(journal.end());
        }
    }

    public void endTurn() {
        long now = ledger.now();
        if (journal.end() > flushed) {
            rideEndsAt = Math.min(rideEndsAt, now + RIDE_MILLIS);
        }
        sealIfLarge();
        watchSync();
        boolean due = now >= dueAt();
        waiting = due && mustWait();
        if (due && !waiting) {
            commit(now);
        }

        while (!syncs.isEmpty() && syncs.element().position <= log.durablePosition()) {
            syncs.remove().done.run();
        }
    }

    public long nextDeadline() {
        return waiting ? retryAt() : dueAt();
    }

    /** Hands over all that is left, for the log to sync as it closes. */
    public void finish() {
        clock.record();
        journal.seal();
    }

    private long dueAt() {
        if (throttled) {
            return flushedAt + THROTTLED_MILLIS;
        }
        return Math.min(retryAt(), awaited > flushed ? ledger.now() : Math.min(rideEndsAt, idleReadingAt()));
    }

    private long retryAt() {
        return log.isFull() ? flushedAt + FULL_RETRY_MILLIS : Long.MAX_VALUE;
    }

    /** The end of the commit under way brings a turn, and so does the timer. */
    private boolean mustWait() {
        if (throttled || ledger.now() >= retryAt()) {
            return false;
        }
        if (syncWatch.isUnderWay()) {
            return true;
        }
        long nanos = delay.nanosLeft(nanoTime.getAsLong());
        if (nanos > 0 && delayTimer == Loop.Timer.NONE) {
            delayTimer = loop.scheduleInNanos(this::endDelay, nanos);
        }
        return nanos > 0;
    }

    private void endDelay() {
        delayTimer = Loop.Timer.NONE;
        turn.run();
    }

    private void commit(long now) {
        delayTimer.cancel();
        delayTimer = Loop.Timer.NONE;
        if (now - clock.recordedAt() >= BUSY_READING_MILLIS && (journal.openBytes() > 0 || now >= idleReadingAt())) {
            clock.record();
        }
        journal.seal();
        flushed = journal.end();
        flushedAt = now;
        rideEndsAt = Long.MAX_VALUE;
        if (flushed > log.durablePosition()) {
            delay.started();
        }
        watchSync();
        log.flush();
        watchSync();
    }

    private void watchSync() {
        if (syncWatch.watch(flushed, log.durablePosition())) {
            delay.ended(syncWatch.lastNanos(), nanoTime.getAsLong());
        }
    }

    /** While messages are ageing, the log must show it even without traffic, or a reboot would make them young again. */
    private long idleReadingAt() {
        return ledger.state().expiries().isEmpty() ? Long.MAX_VALUE : clock.recordedAt() + IDLE_READING_MILLIS;
    }
}
