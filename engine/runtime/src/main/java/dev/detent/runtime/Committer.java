package dev.detent.runtime;

import dev.detent.core.journal.Journal;
import dev.detent.core.state.Ledger;
import dev.detent.store.Log;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.function.LongSupplier;

/**
 * Decides when the journal goes to the log. Whatever somebody waits for goes in the same turn. Records that nobody
 * waits for, such as automatic acknowledgements, ride along with the next sync rather than delay it with their own.
 */
final class Committer {
    /** How long such a record may wait for a ride. */
    private static final long RIDE_MILLIS = 5;

    private static final int BATCH_BYTES = 1 << 20;
    private static final long BUSY_READING_MILLIS = 1000;
    private static final long IDLE_READING_MILLIS = 60_000;
    private static final long FULL_RETRY_MILLIS = 1000;
    private static final long RATION_MILLIS = 1000;

    private record Sync(long position, Runnable done) {}

    private final Log log;
    private final Ledger ledger;
    private final Journal journal;
    private final ClockWatch clock;
    private final Fence fence;
    private final SyncWatch syncWatch = new SyncWatch(System::nanoTime);
    private final CommitDelay delay;
    private final LongSupplier nanoTime;
    private final Loop loop;
    private final Runnable turn;

    private final Queue<Sync> syncs = new ArrayDeque<>();
    private long awaited;
    private long flushed;
    private long flushedAt;
    private long rideEndsAt = Long.MAX_VALUE;
    private boolean rationed;

    /** Whether a commit that is due waits for the one before it, or for the convoy. */
    private boolean waiting;

    private Loop.Timer patience = Loop.Timer.NONE;

    /** @param turn asks for a turn of the engine */
    Committer(Log log, Ledger ledger, ClockWatch clock, Owner.Host host, Runnable turn) {
        boolean shared = host.group().isShared();
        this.nanoTime = host.clocks()::nanoTime;
        this.loop = host.loop();
        this.turn = turn;
        this.fence = new Fence(log, ledger, shared);
        this.delay = new CommitDelay(shared);
        this.log = log;
        this.ledger = ledger;
        this.journal = ledger.journal();
        this.clock = clock;
        awaited = journal.end();
    }

    /** Says that somebody waits for the log to reach a position. */
    void await(long position) {
        awaited = Math.max(awaited, position);
    }

    /** Runs the action once all that has been written so far is durable, even what nobody else waits for. */
    void sync(Runnable done) {
        syncTo(proof(), done);
    }

    /** The position that an answer must wait for: see {@link Fence#proof}. */
    long proof() {
        return fence.proof();
    }

    /** The same, for a caller that may well call again as soon as it has the answer. */
    long proofFor(CommitDelay.Caller caller) {
        long position = proof();
        if (position > log.durablePosition()) {
            delay.called(caller, nanoTime.getAsLong());
        }
        return position;
    }

    void forget(CommitDelay.Caller caller) {
        delay.forget(caller);
    }

    /** The position that a sign of life must wait for: see {@link Fence#recentProof}. */
    long recentProof() {
        return fence.recentProof();
    }

    /** Runs the action, at once if it can, when the engine is known to have owned the log lately. */
    void ifStillOwner(Runnable action) {
        long position = recentProof();
        if (position <= log.durablePosition()) {
            action.run();
        } else {
            syncTo(position, action);
        }
    }

    SyncWatch syncWatch() {
        return syncWatch;
    }

    boolean isStalled() {
        return fence.isStalled();
    }

    /** While this is on, there is one commit a second, which is just enough to keep a group's clients. */
    void ration(boolean on) {
        rationed = on;
    }

    /** Keeps batches small. Call it only between commands. */
    void sealIfLarge() {
        if (journal.openBytes() >= BATCH_BYTES) {
            journal.seal();
            await(journal.end());
        }
    }

    void endTurn() {
        long now = ledger.now();
        if (journal.end() > flushed) {
            rideEndsAt = Math.min(rideEndsAt, now + RIDE_MILLIS);
        }
        sealIfLarge();
        watchConvoy();
        boolean due = now >= dueAt();
        waiting = due && waitsForConvoy();
        if (due && !waiting) {
            commit(now);
        }
        syncWatch.watch(flushed, log.durablePosition());
        fence.watchLog();
        while (!syncs.isEmpty() && syncs.element().position <= log.durablePosition()) {
            syncs.remove().done.run();
        }
    }

    long nextDeadline() {
        return waiting ? retryAt() : dueAt();
    }

    /** Hands over all that is left, for the log to sync as it closes. */
    void finish() {
        clock.record();
        journal.seal();
    }

    private long dueAt() {
        if (rationed) {
            return flushedAt + RATION_MILLIS;
        }
        return Math.min(retryAt(), awaited > flushed ? ledger.now() : Math.min(rideEndsAt, idleReadingAt()));
    }

    private long retryAt() {
        return log.isFull() ? flushedAt + FULL_RETRY_MILLIS : Long.MAX_VALUE;
    }

    private boolean waitsForConvoy() {
        if (rationed || ledger.now() >= retryAt()) {
            return false;
        }
        if (delay.isUnderWay()) {
            return true;
        }
        long nanos = delay.patienceLeft(nanoTime.getAsLong());
        if (nanos > 0 && patience == Loop.Timer.NONE) {
            patience = loop.scheduleInNanos(this::losePatience, nanos);
        }
        return nanos > 0;
    }

    private void losePatience() {
        patience = Loop.Timer.NONE;
        turn.run();
    }

    private void commit(long now) {
        patience.cancel();
        patience = Loop.Timer.NONE;
        if (now - clock.recordedAt() >= BUSY_READING_MILLIS && (journal.openBytes() > 0 || now >= idleReadingAt())) {
            clock.record();
        }
        journal.seal();
        flushed = journal.end();
        flushedAt = now;
        rideEndsAt = Long.MAX_VALUE;
        syncWatch.watch(flushed, log.durablePosition());
        delay.started(flushed, nanoTime.getAsLong());
        log.flush();
        watchConvoy();
    }

    private void watchConvoy() {
        if (delay.isUnderWay()) {
            delay.watch(log.durablePosition(), nanoTime.getAsLong());
        }
    }

    private void syncTo(long position, Runnable done) {
        await(position);
        syncs.add(new Sync(position, done));
    }

    /** While messages are ageing, the log must show it even without traffic, or a reboot would make them young again. */
    private long idleReadingAt() {
        return ledger.state().expiries().isEmpty() ? Long.MAX_VALUE : clock.recordedAt() + IDLE_READING_MILLIS;
    }
}
