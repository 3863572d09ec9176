package dev.detent.store.raft.ratis;

import dev.detent.store.raft.replica.Replica;
import dev.detent.store.raft.replica.ReplicaState;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.apache.ratis.proto.RaftProtos.LogEntryProto;
import org.apache.ratis.proto.RaftProtos.RoleInfoProto;
import org.apache.ratis.protocol.Message;
import org.apache.ratis.protocol.RaftPeerId;
import org.apache.ratis.server.protocol.TermIndex;
import org.apache.ratis.statemachine.SnapshotInfo;
import org.apache.ratis.statemachine.TransactionContext;
import org.apache.ratis.statemachine.impl.BaseStateMachine;
import org.apache.ratis.statemachine.impl.FileListSnapshotInfo;
import org.apache.ratis.thirdparty.com.google.protobuf.ByteString;
import org.apache.ratis.util.LifeCycle;
import org.jspecify.annotations.Nullable;

/** Applies committed entries to a replica, and passes on what Ratis reports. */
public final class ReplicaStateMachine extends BaseStateMachine {
    /** Ratis's threads call these, some under its locks. */
    interface Events {
        void applied(ReplicaState state);

        void leading();

        void deposed();

        void failed(Throwable cause);

        /** A snapshot that reaches the leader's first entry, if one has been fetched. If not, it is to be fetched. */
        @Nullable
        ReplicaState snapshotFrom(RaftPeerId leader, long firstIndex);
    }

    private final Replica replica;
    private final Events events;
    private volatile @Nullable ReplicaState installing;

    ReplicaStateMachine(Replica replica, Events events) {
        this.replica = replica;
        this.events = events;
        setLastAppliedTermIndex(termIndexOf(replica.state()));
    }

    static long outcomeOf(Message reply) {
        return reply.getContent().asReadOnlyByteBuffer().getLong();
    }

    public static long apply(LogEntryProto entry, Replica replica) throws IOException {
        byte[] bytes = entry.getStateMachineLogEntry().getLogData().toByteArray();
        return replica.apply(entry.getTerm(), entry.getIndex(), bytes);
    }

    @Override
    public CompletableFuture<Message> applyTransaction(TransactionContext transaction) {
        LogEntryProto entry = transaction.getLogEntry();
        long outcome;
        try {
            outcome = apply(entry, replica);
        } catch (IOException e) {
            events.failed(e);
            throw new UncheckedIOException(e);
        }
        applied();
        ByteBuffer reply = ByteBuffer.allocate(Long.BYTES).putLong(0, outcome);
        return CompletableFuture.completedFuture(Message.valueOf(ByteString.copyFrom(reply)));
    }

    @Override
    public void notifyTermIndexUpdated(long term, long index) {
        replica.skip(term, index);
        applied();
    }

    private void applied() {
        ReplicaState state = replica.state();
        setLastAppliedTermIndex(termIndexOf(state));
        events.applied(state);
    }

    @Override
    public @Nullable SnapshotInfo getLatestSnapshot() {
        ReplicaState saved = replica.saved();
        return saved.index < 0 ? null : new FileListSnapshotInfo(List.of(), termIndexOf(saved));
    }

    /** It answers at once, so Ratis never refuses a new leader's entries for the sake of an old one's snapshot. */
    @Override
    public CompletableFuture<@Nullable TermIndex> notifyInstallSnapshotFromLeader(RoleInfoProto role, TermIndex first) {
        RaftPeerId leader = RaftPeerId.valueOf(
                role.getFollowerInfo().getLeaderInfo().getId().getId());
        ReplicaState snapshot = installing == null ? events.snapshotFrom(leader, first.getIndex()) : null;
        if (snapshot == null) {
            return CompletableFuture.completedFuture(null);
        }
        try {
            replica.save(snapshot);
        } catch (IOException e) {
            events.failed(e);
            return CompletableFuture.failedFuture(e);
        }
        installing = snapshot;
        return CompletableFuture.completedFuture(termIndexOf(snapshot));
    }

    @Override
    public LifeCycle.State getLifeCycleState() {
        return installing == null ? LifeCycle.State.RUNNING : LifeCycle.State.PAUSED;
    }

    @Override
    public void reinitialize() throws IOException {
        replica.jumpTo(Objects.requireNonNull(installing));
        installing = null;
        applied();
    }

    @Override
    public void notifyLeaderReady() {
        events.leading();
    }

    @Override
    public void notifyNotLeader(Collection<TransactionContext> pending) {
        events.deposed();
    }

    @Override
    public void notifyLogFailed(Throwable cause, @Nullable LogEntryProto entry) {
        events.failed(cause);
    }

    /** @param allServer is set when this member has closed Ratis itself */
    @Override
    public void notifyServerShutdown(RoleInfoProto role, boolean allServer) {
        if (!allServer) {
            events.failed(new IOException("This member has been removed from its group. To use it again, empty its data"
                    + " folder, and let it replace another with `detent raft replace`."));
        }
    }

    private static TermIndex termIndexOf(ReplicaState state) {
        return TermIndex.valueOf(state.term, state.index);
    }
}
