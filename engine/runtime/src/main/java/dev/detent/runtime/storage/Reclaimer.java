package dev.detent.runtime.storage;

import dev.detent.core.body.Compactor;
import dev.detent.core.index.MessageIndex;
import dev.detent.core.state.Ledger;
import dev.detent.core.state.Snapshot;
import dev.detent.store.Log;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongList;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.Arrays;

/** Makes disk use follow live data: releases dead segments, and has nearly dead ones emptied. */
public final class Reclaimer {
    private static final long REVIEW_MILLIS = 250;
    /** Dead space is left alone until it passes the live data by this many segments. */
    private static final int SLACK_SEGMENTS = 2;

    private final Log log;
    private final Ledger ledger;
    private final MessageIndex messages;
    private final Committer committer;
    private final Checkpointer checkpointer;
    private final Compactor compactor;
    /** Segments that go once the records that emptied them, up to {@link #deadAfter}, are durable. */
    private final LongList dead = new LongArrayList();

    /** Segments that a backup has still to read, whatever happens to their messages. */
    private final LongSet kept = new LongOpenHashSet();

    private Runnable giveUpKept = () -> {};
    private long deadAfter;
    private long reviewAt;
    private long reviewedVacatedBytes;
    private long reviewedSegment;

    /** The segment that was open when the log last had room, or none that waited for a checkpoint. */
    private long settledSegment;

    public Reclaimer(Log log, Ledger ledger, Committer committer, Checkpointer checkpointer, Compactor compactor) {
        this.log = log;
        this.ledger = ledger;
        this.messages = ledger.state().messages();
        this.committer = committer;
        this.checkpointer = checkpointer;
        this.compactor = compactor;
        this.settledSegment = openSegment();
    }

    /** Keeps the segments that now have a live body, until a full disk needs one: then it gives up, and says so. */
    public void keepLiveSegments(Runnable giveUp) {
        Arrays.stream(log.segments())
                .filter(segment -> messages.liveBytes(segment) > 0)
                .forEach(kept::add);
        giveUpKept = giveUp;
    }

    public void keepNothing() {
        kept.clear();
        reviewSoon();
    }

    public void reviewSoon() {
        reviewAt = ledger.now();
    }

    /** Whether a full log has taken another half segment from its reserve, and the one before is still to be freed. */
    public boolean isOutrun() {
        return log.isFull() && log.nextPosition() > Log.startOf(settledSegment + 1) + log.segmentBytes() / 2;
    }

    public void reviewIfDue() {
        if (!log.isFull()) {
            settledSegment = openSegment();
        } else if (reviewedSegment != writtenSegment()) {
            reviewSoon();
        }
        // Records that vacate nothing, such as clock readings, leave dead segments behind too.
        if (messages.vacatedBytes() != reviewedVacatedBytes || log.isFull() || reviewedSegment != writtenSegment()) {
            reviewAt = Math.min(reviewAt, ledger.now() + REVIEW_MILLIS);
        }
        if (ledger.now() >= nextDeadline()) {
            reviewAt = Long.MAX_VALUE;
            reviewedVacatedBytes = messages.vacatedBytes();
            review();
        }
    }

    public void releaseIfDurable() {
        if (!dead.isEmpty() && log.durablePosition() >= deadAfter) {
            dead.forEach(log::release);
            dead.clear();
        }
    }

    public long nextDeadline() {
        return dead.isEmpty() && compactor.isIdle() ? reviewAt : Long.MAX_VALUE;
    }

    private void review() {
        long current = openSegment();
        reviewedSegment = writtenSegment();
        LongList alive = new LongArrayList();
        int heldByReplay = 0;
        for (long segment : log.segments()) {
            long live = messages.liveBytes(segment);
            if (segment < checkpointer.firstReplayedSegment()) {
                if (live > 0) {
                    alive.add(segment);
                } else if (mayRelease(segment)) {
                    dead.add(segment);
                }
            } else if (segment < current && isSparse(segment)) {
                heldByReplay++;
            }
        }
        if (!dead.isEmpty()) {
            deadAfter = ledger.journal().end();
            committer.await(deadAfter);
        }
        if (heldByReplay == 0) {
            settledSegment = current;
        } else if (heldByReplay > Math.max(slackSegments(), checkpointSegments())) {
            checkpointer.take();
        }
        compact(alive);
    }

    private long openSegment() {
        return Log.segmentOf(log.nextPosition());
    }

    /** A checkpoint that is taken now frees those before it. */
    private long writtenSegment() {
        return Log.segmentOf(ledger.journal().end());
    }

    private boolean mayRelease(long segment) {
        if (log.isFull() && kept.contains(segment)) {
            giveUpKept.run();
        }
        return !kept.contains(segment);
    }

    /** Picks the emptiest segments, with one segment's worth of live data at most: that is what the reserve covers. */
    private void compact(LongList alive) {
        long size = log.segmentBytes();
        long live = alive.longStream().map(messages::liveBytes).sum();
        if ((alive.size() - slackSegments()) * size <= 2 * live) {
            return;
        }
        alive.sort((first, second) -> Long.compare(messages.liveBytes(first), messages.liveBytes(second)));
        LongSet chosen = new LongOpenHashSet();
        long toMove = 0;
        for (long segment : alive) {
            toMove += messages.liveBytes(segment);
            if (toMove > size || !isSparse(segment)) {
                break;
            }
            chosen.add(segment);
        }
        compactor.start(chosen);
    }

    private boolean isSparse(long segment) {
        return messages.liveBytes(segment) < log.segmentBytes() / 2;
    }

    /** A checkpoint should free more than it writes, or each few segments of traffic would rewrite a deep index. */
    private long checkpointSegments() {
        return log.isFull() ? 0 : 2 * Snapshot.estimateBytes(ledger.state()) / log.segmentBytes();
    }

    private int slackSegments() {
        return log.isFull() ? 0 : SLACK_SEGMENTS;
    }
}
