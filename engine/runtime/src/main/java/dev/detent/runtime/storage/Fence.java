package dev.detent.runtime.storage;

import dev.detent.core.journal.Journal;
import dev.detent.core.state.Ledger;
import dev.detent.store.Log;

/**
 * Says what an answer must wait for. Where the store is shared, another engine may own it by now, and even "there is
 * nothing" may be stale. Such a store refuses a deposed owner's writes, so there an answer waits for one that is made
 * after it.
 */
public final class Fence {
    /** How old a proof may be, for a frame that only says that the engine is serving. */
    private static final long RECENT_MILLIS = 1000;

    private static final long STALL_MILLIS = 2000;

    private final Log log;
    private final Ledger ledger;
    private final Journal journal;
    private final Committer committer;
    private final boolean shared;

    private long newest;
    private long newestAt;
    private long durable;

    /** When the log last moved, or had no proof to store. */
    private long movedAt;

    public Fence(Log log, Ledger ledger, Committer committer, boolean shared) {
        this.committer = committer;
        this.log = log;
        this.ledger = ledger;
        this.journal = ledger.journal();
        this.shared = shared;
    }

    /** Once the log has reached this position, the present state is stored and is known to have been the newest. */
    public long proof() {
        if (!shared) {
            return journal.end();
        }
        watchLog();
        journal.ensureOpenBatch();
        newest = journal.end();
        newestAt = ledger.now();

        return newest;
    }

    /** Once the log has reached this position, the engine is known to have owned it lately. */
    public long recentProof() {
        if (shared && (newest == 0 || ledger.now() - newestAt >= RECENT_MILLIS)) {
            proof();
        }
        return newest;
    }

    /** Runs the action once all that has been written so far is durable, even what nobody else waits for. */
    public void sync(Runnable action) {
        committer.whenDurable(proof(), action);
    }

    /** Runs the action, at once if it can, when the engine is known to have owned the log lately. */
    public void ifStillOwner(Runnable action) {
        long position = recentProof();
        if (position <= log.durablePosition()) {
            action.run();
        } else {
            committer.whenDurable(position, action);
        }
    }

    /** Call it in each turn. */
    public void watchLog() {
        if (shared && (log.durablePosition() > durable || newest <= durable)) {
            durable = log.durablePosition();
            movedAt = ledger.now();
        }
    }

    /** Whether a shared store has stored nothing for so long, with a proof waiting, that clients had better look elsewhere. */
    public boolean isStalled() {
        return newest > log.durablePosition() && ledger.now() - movedAt >= STALL_MILLIS;
    }
}
