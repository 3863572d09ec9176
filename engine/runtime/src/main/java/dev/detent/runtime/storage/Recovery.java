package dev.detent.runtime.storage;

import dev.detent.core.journal.Change;
import dev.detent.core.journal.Journal;
import dev.detent.core.state.State;
import dev.detent.runtime.HostClocks;
import dev.detent.runtime.backup.Hold;
import dev.detent.store.Log;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Rebuilds the state from what a log holds, and keeps it up to date for as long as another engine owns the log. */
public final class Recovery implements Log.Follower, Log.Events {
    private final Log log;
    private final HostClocks clocks;
    private State state = new State();
    private long replayedBytes;
    private Change.@Nullable Clock reading;
    private long readingSeenAt;
    private volatile String storeIdentity = "";
    private Log.@Nullable Ownership ownership;

    // Confined to the loop.
    private Log.@Nullable Events owner;
    private @Nullable Throwable earlyLoss;

    public Recovery(Log log, HostClocks clocks) {
        this.log = log;
        this.clocks = clocks;
    }

    /** Returns once this engine owns the log. */
    public Recovery open() throws IOException {
        try {
            ownership = log.open(this, this);
        } catch (UncheckedIOException unreadable) {
            throw unreadable.getCause();
        }
        return this;
    }

    /** Passes the log's events on from now, and a loss that came before there was an owner to hear it. */
    public void reportTo(Log.Events owner) {
        this.owner = owner;
        if (earlyLoss != null) {
            owner.lost(earlyLoss);
        }
    }

    /** Ends the term. A store may hold on to its last log, which must not keep that term's state beside the next one's. */
    public void forget() {
        owner = null;
        startOver();
    }

    public Log log() {
        return log;
    }

    public Log.Ownership ownership() {
        return Objects.requireNonNull(ownership);
    }

    public State state() {
        return state;
    }

    /** How much of the log it has read since a checkpoint. */
    public long replayedBytes() {
        return replayedBytes;
    }

    /** The time that this engine has seen pass since it read the log's last reading of the clocks. */
    public long millisSinceReading() {
        return (clocks.nanoTime() - readingSeenAt) / 1_000_000;
    }

    /** The last {@link Change.Owned} so far, for any thread. */
    public String storeIdentity() {
        return storeIdentity;
    }

    @Override
    public void checkpointBlock(ByteBuffer block) {
        replay(block);
    }

    @Override
    public void batch(long position, ByteBuffer batch) {
        replayedBytes += batch.remaining();
        replay(batch);
    }

    @Override
    public void startOver() {
        state = new State();
        replayedBytes = 0;
    }

    @Override
    public ByteBuffer lossMark() {
        return Hold.batch().view();
    }

    @Override
    public void progressed() {
        if (owner != null) {
            owner.progressed();
        }
    }

    @Override
    public void checkpointEnded(boolean stored) {
        if (owner != null) {
            owner.checkpointEnded(stored);
        }
    }

    @Override
    public void lost(Throwable cause) {
        if (owner == null) {
            earlyLoss = cause;
        } else {
            owner.lost(cause);
        }
    }

    private void replay(ByteBuffer records) {
        Journal.replay(records, state::apply);
        Change.Clock last = state.clocks().last();
        if (!Objects.equals(last, reading)) {
            reading = last;
            readingSeenAt = clocks.nanoTime();
        }
        if (!storeIdentity.equals(state.sharedStore())) {
            storeIdentity = state.sharedStore();
        }
    }
}
