package dev.detent.store.raft.replica;

import dev.detent.store.Disk;
import dev.detent.store.Log;
import dev.detent.store.file.FileSeries;
import dev.detent.store.raft.replica.ReplicaState.Checkpoint;
import java.io.IOException;
import java.nio.file.NoSuchFileException;

/** Feeds a replica's checkpoint and batches to a follower. It reads from the files, so a slow follower holds up nothing. */
public final class ReplicaReader {
    private final Replica replica;
    private final Disk disk;
    private final Log.Follower follower;
    /** Where the next frame starts, or 0 before the follower has seen anything. */
    private long position;

    public ReplicaReader(Replica replica, Log.Follower follower) {
        this.replica = replica;
        this.disk = replica.disk();
        this.follower = follower;
    }

    /** Goes at least as far as a state that the replica has had, and returns the one that it reached. */
    public ReplicaState advanceTo(ReplicaState wanted) throws IOException {
        for (ReplicaState state = wanted; ; ) {
            try {
                read(state);
                return state;
            } catch (NoSuchFileException e) {
                ReplicaState later = replica.state();
                if (later.files().keySet().containsAll(state.files().keySet())) {
                    throw e;
                }
                state = later;
            }
        }
    }

    private void read(ReplicaState state) throws IOException {
        if (position >= state.end) {
            return;
        }
        if (position == 0) {
            readCheckpoint(state.checkpoint);
        }
        while (position < state.end) {
            long segment = Log.segmentOf(position);
            long length = state.lengthOf(segment);
            if (length < 0) {
                follower.startOver();
                position = 0;
                readCheckpoint(state.checkpoint);
            } else {
                readSegment(segment, length, state.end);
            }
        }
    }

    private void readCheckpoint(Checkpoint checkpoint) throws IOException {
        Frames.Sink blocks = (offset, block) -> follower.checkpointBlock(block);
        if (Frames.walk(disk, checkpoint.file(), 0, checkpoint.length(), blocks) != checkpoint.length()) {
            throw Frames.damage(disk, checkpoint.file(), "has a block of a wrong length");
        }
        position = Math.max(checkpoint.position(), Log.startOf(1));
    }

    private void readSegment(long segment, long length, long end) throws IOException {
        String name = FileSeries.SEGMENT.file(segment);
        long start = Log.startOf(segment);
        long reached = Frames.walk(
                disk, name, position - start, length, (offset, batch) -> follower.batch(start + offset, batch));
        if (segment == Log.segmentOf(end)) {
            position = end;
            if (start + reached != end) {
                throw Frames.damage(disk, name, "has a wrong length at offset " + reached);
            }
        } else {
            position = Log.startOf(segment + 1);
        }
    }
}
