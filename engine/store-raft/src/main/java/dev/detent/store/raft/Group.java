package dev.detent.store.raft;

import dev.detent.store.Log;
import dev.detent.store.OwnerNotifier;
import dev.detent.store.raft.ratis.RatisNode;
import dev.detent.store.raft.replica.Replica;
import dev.detent.store.raft.replica.ReplicaState;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;

/** What one term's log needs of the group. */
interface Group {
    /**
     * An epoch of ownership.
     *
     * @param state right after the claim
     */
    record Tenure(Replica replica, ReplicaState state) {}

    /**
     * Feeds the follower until this member owns the log.
     *
     * @param owner is told when ownership is lost
     * @param roomChanged runs on the owner's thread when {@link #hasRoom} has changed
     */
    Tenure claim(Log.Follower follower, OwnerNotifier owner, Runnable roomChanged) throws IOException;

    /** As {@link RatisNode#submit}. */
    CompletableFuture<Long> submit(byte[] entry);

    /** Whether the disks have more than their reserve. */
    boolean hasRoom();

    /** Has the reserve cover a checkpoint of this size. */
    default void expectCheckpoint(long bytes) {}

    /** This member's files have failed a read or a checksum. */
    void damaged(IOException cause);

    /** The log has been closed. */
    void resign(OwnerNotifier owner);
}
