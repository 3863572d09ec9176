package dev.detent.store.raft.replica;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;

/** Saves snapshots in the background, and frees what they make needless: dead files, and the start of the Raft log. */
public final class Snapshots {
    private static final int KEPT_SEGMENTS = 2;

    private final Replica replica;
    private final long segmentBytes;
    private final Deque<ReplicaState> unpurged = new ArrayDeque<>();

    public Snapshots(Replica replica, int segmentBytes) {
        this.replica = replica;
        this.segmentBytes = segmentBytes;
    }

    public interface RaftLogHead {
        void purgeUpTo(long index) throws IOException;
    }

    /** The Raft log keeps this much behind the snapshot, however far behind any member is. */
    public long keptBytes() {
        return KEPT_SEGMENTS * segmentBytes;
    }

    public void takeIfDue(RaftLogHead log) throws IOException {
        ReplicaState state = replica.state();
        ReplicaState saved = replica.saved();
        if (state.bytes - saved.bytes >= segmentBytes
                || state.hasDroppedFilesOf(saved)
                || state.served != saved.served) {
            replica.save(state);
        }
        ReplicaState newest = replica.saved();
        if (newest != unpurged.peekLast()) {
            replica.deleteDeadFiles();
            unpurged.add(newest);
            while (newest.bytes - unpurged.element().bytes >= keptBytes()) {
                log.purgeUpTo(unpurged.remove().index);
            }
        }
    }
}
