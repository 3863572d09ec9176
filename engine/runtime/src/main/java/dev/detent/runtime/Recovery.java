package dev.detent.runtime;

import dev.detent.core.journal.Journal;
import dev.detent.core.state.State;
import dev.detent.store.Log;
import java.nio.ByteBuffer;

/** Rebuilds the state from what a log holds. */
final class Recovery implements Log.Follower {
    private final State state = new State();
    private long replayedBytes;

    @Override
    public void checkpointBlock(ByteBuffer block) {
        Journal.replay(block, state::apply);
    }

    @Override
    public void batch(long position, ByteBuffer batch) {
        replayedBytes += batch.remaining();
        Journal.replay(batch, state::apply);
    }

    State state() {
        return state;
    }

    /** How much of the log lay after the checkpoint. */
    long replayedBytes() {
        return replayedBytes;
    }
}
