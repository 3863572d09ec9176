package dev.detent.runtime.storage;

import dev.detent.core.journal.Journal;
import dev.detent.core.state.Ledger;
import dev.detent.core.state.Snapshot;
import dev.detent.store.Log;
import org.jspecify.annotations.Nullable;

/** Takes checkpoints often enough to bound the time of a restart, and seldom enough to stay a small part of all writing. */
public final class Checkpointer {
    /** In checkpoint sizes. What a growing backlog logs is mostly bodies, which a restart only checks and skips. */
    private static final int GROWTH_PER_CHECKPOINT = 4;

    private final Log log;
    private final Ledger ledger;
    private final Journal journal;
    private final Committer committer;
    /** The position of the stored checkpoint. */
    private long stored;
    /** The journal's count of bytes when the last one was taken. */
    private long takenAtBytes;
    /** The position of the one under way, or 0. */
    private long pending;
    /** Waits here until all that it shows is durable. */
    private @Nullable Snapshot waiting;

    /** The size that the log last heard of. */
    private long announced;

    private long storedCount;
    private long failedCount;

    public Checkpointer(Log log, Ledger ledger, Committer committer, long stored, long replayedBytes) {
        this.log = log;
        this.ledger = ledger;
        this.journal = ledger.journal();
        this.committer = committer;
        this.stored = stored;
        this.takenAtBytes = -replayedBytes;
    }

    public void takeIfDue() {
        long size = Snapshot.estimateBytes(ledger.state());
        if (Math.abs(size - announced) > log.segmentBytes() / 8) {
            announced = size;
            log.expectCheckpoint(size);
        }
        long since = journal.writtenBytes() - takenAtBytes;
        if (since >= 2L * log.segmentBytes() && since >= GROWTH_PER_CHECKPOINT * size) {
            take();
        }
    }

    void take() {
        if (pending == 0 && journal.end() > stored) {
            journal.seal();
            pending = journal.end();
            takenAtBytes = journal.writtenBytes();
            waiting = new Snapshot(ledger.state());
            ledger.memory().footprint().snapshotTaken();
            committer.await(pending);
        }
    }

    public void storeIfDurable() {
        if (waiting != null && log.durablePosition() >= pending) {
            log.checkpoint(pending, waiting);
            waiting = null;
        }
    }

    public void ended(boolean wasStored) {
        if (wasStored) {
            stored = pending;
            storedCount++;
        } else {
            failedCount++;
        }
        pending = 0;
        ledger.memory().footprint().snapshotEnded();
    }

    /** Recovery starts in this segment, and needs those before it for their bodies alone. */
    long firstReplayedSegment() {
        return Log.segmentOf(stored);
    }

    public long storedCount() {
        return storedCount;
    }

    public long failedCount() {
        return failedCount;
    }
}
