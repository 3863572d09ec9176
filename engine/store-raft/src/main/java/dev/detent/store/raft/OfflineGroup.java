package dev.detent.store.raft;

import dev.detent.store.Log;
import dev.detent.store.OwnerNotifier;
import dev.detent.store.raft.replica.Replica;
import dev.detent.store.raft.replica.ReplicaReader;
import dev.detent.store.raft.replica.ReplicaState;
import dev.detent.store.raft.replica.Step;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;

/** Writes straight to a replica that no group uses yet. Nothing is synced until it is saved. */
final class OfflineGroup implements Group {
    private final Replica replica;

    OfflineGroup(Replica replica) {
        this.replica = replica;
    }

    @Override
    public Tenure claim(Log.Follower follower, OwnerNotifier owner, Runnable roomChanged) throws IOException {
        apply(Step.claim());
        return new Tenure(replica, new ReplicaReader(replica, follower).advanceTo(replica.state()));
    }

    @Override
    public CompletableFuture<Long> submit(byte[] entry) {
        try {
            return CompletableFuture.completedFuture(apply(entry));
        } catch (IOException e) {
            return CompletableFuture.failedFuture(e);
        }
    }

    private long apply(byte[] entry) throws IOException {
        ReplicaState state = replica.state();
        return replica.apply(state.term, state.index + 1, entry);
    }

    @Override
    public boolean hasRoom() {
        return true;
    }

    @Override
    public void damaged(IOException cause) {}

    @Override
    public void resign(OwnerNotifier owner) {}
}
