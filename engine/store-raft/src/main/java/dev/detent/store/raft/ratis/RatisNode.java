package dev.detent.store.raft.ratis;

import static dev.detent.store.raft.config.GroupSettings.BEAT_MILLIS;

import dev.detent.store.FolderDisk;
import dev.detent.store.raft.config.GroupSettings;
import dev.detent.store.raft.config.Peer;
import dev.detent.store.raft.net.Connections;
import dev.detent.store.raft.net.Listener;
import dev.detent.store.raft.net.ThreadScope;
import dev.detent.store.raft.replica.Identity;
import dev.detent.store.raft.replica.Replica;
import dev.detent.store.raft.replica.ReplicaState;
import dev.detent.store.raft.replica.SnapshotTransfer;
import dev.detent.store.raft.replica.Snapshots;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.apache.ratis.conf.Parameters;
import org.apache.ratis.proto.RaftProtos.RaftRpcRequestProto;
import org.apache.ratis.proto.RaftProtos.StartLeaderElectionRequestProto;
import org.apache.ratis.protocol.ClientId;
import org.apache.ratis.protocol.Message;
import org.apache.ratis.protocol.RaftClientAsynchronousProtocol;
import org.apache.ratis.protocol.RaftClientReply;
import org.apache.ratis.protocol.RaftClientRequest;
import org.apache.ratis.protocol.RaftGroup;
import org.apache.ratis.protocol.RaftGroupId;
import org.apache.ratis.protocol.RaftPeer;
import org.apache.ratis.protocol.RaftPeerId;
import org.apache.ratis.protocol.SetConfigurationRequest;
import org.apache.ratis.rpc.CallId;
import org.apache.ratis.server.DivisionInfo;
import org.apache.ratis.server.RaftServer;
import org.apache.ratis.server.storage.RaftStorage;
import org.apache.ratis.thirdparty.com.google.protobuf.UnsafeByteOperations;
import org.apache.ratis.util.ProtoUtils;
import org.jspecify.annotations.Nullable;

/** A Ratis server and its replica. They run from the moment that the member knows its group. */
public final class RatisNode implements Closeable {
    /** How much a replica that is catching up may apply before a standby is shown it. */
    private static final int UNSETTLED_BYTES = 16 << 20;

    /** As in {@link ReplicaStateMachine.Events}. */
    public interface Events {
        /** There is more to follow, or this member has become the leader. */
        void changed();

        void deposed();

        void damaged(IOException cause);

        void failed(Throwable cause);
    }

    /** A member with a vote. */
    public record Voter(String name, Peer place) {}

    private final Replica replica;
    private final Events events;
    private final ThreadScope threads = new ThreadScope();
    private final RatisFiles files;
    private final Transport transport;
    private final RaftGroupId group;
    private final ClientId client = ClientId.randomId();
    private final RaftServer server;
    private final RaftServer.Division division;
    private final RequestHandler handler;
    private volatile ReplicaState settled;
    private volatile boolean failed;

    public RatisNode(GroupSettings settings, Identity identity, Path folder, Connections connections, Events events)
            throws IOException {
        RatisProperties.quieten();
        this.events = events;
        UUID store = Objects.requireNonNull(identity.group());
        replica = Replica.load(new FolderDisk(folder));
        settled = replica.state();
        if (!settled.store.equals(store)) {
            throw new IOException(
                    "A forced recovery of this member has not finished. Run `detent raft recover` again.");
        }
        files = new RatisFiles(folder, store);
        files.recover(settled.index);
        Snapshots snapshots = new Snapshots(replica, settings.segmentBytes());
        long leftOver = files.lastIndexBehind(settled.index, snapshots.keptBytes());
        transport = new Transport(settings, connections, files);
        group = RaftGroupId.valueOf(store);
        // From its first entry on, Ratis takes the members from its log.
        List<RaftPeer> first = identity.standing() == Identity.Standing.FOUNDER && !settled.served
                ? List.of(peerOf(
                        new Voter(identity.voter(), settings.peer(settings.id()).orElseThrow())))
                : List.of();
        Parameters parameters = new Parameters();
        parameters.put(Transport.Type.class.getName(), transport, Transport.class);
        server = RaftServer.newBuilder()
                .setServerId(RaftPeerId.valueOf(identity.voter()))
                .setGroup(RaftGroup.valueOf(group, first))
                .setOption(RaftStorage.StartupOption.RECOVER)
                .setStateMachine(new ReplicaStateMachine(replica, new MachineEvents()))
                .setProperties(RatisProperties.of(settings, files.root()))
                .setParameters(parameters)
                .build();
        division = server.getDivision(group);
        handler = new RequestHandler(division, files, replica, events::damaged);
        try {
            server.start();
        } catch (IOException | RuntimeException e) {
            server.close();
            throw new IOException("The Raft log in " + files.root() + " cannot be opened: " + e.getMessage(), e);
        }
        threads.start("snapshots", () -> takeSnapshots(snapshots, leftOver));
    }

    public Replica replica() {
        return replica;
    }

    /** The replica's state, but not in the middle of a run of entries. */
    public ReplicaState settled() {
        return settled;
    }

    public Listener.Service handler() {
        return handler;
    }

    public boolean isAlive() {
        return division.getInfo().isAlive();
    }

    /** The term in which this member leads and has applied all earlier entries, or 0. */
    public long leadingTerm() {
        DivisionInfo info = division.getInfo();
        long term = info.getCurrentTerm();
        return info.isLeaderReady() && term == info.getCurrentTerm() ? term : 0;
    }

    public List<Voter> voters() {
        return division.getRaftConf().getCurrentPeers().stream()
                .map(peer -> new Voter(peer.getId().toString(), transport.placeOf(peer)))
                .toList();
    }

    public boolean hasVote(Identity member) {
        return division.getRaftConf().getPeer(RaftPeerId.valueOf(member.voter())) != null;
    }

    /** Whether the last change of members is complete. */
    public boolean isStable() {
        var configuration = division.getRaftConf();
        return configuration.getPreviousPeers().isEmpty() && configuration.getLogEntryIndex() <= replica.state().index;
    }

    /** Completes with the entry's {@linkplain Replica#apply outcome} once it is committed and applied here. */
    public CompletableFuture<Long> submit(byte[] entry) {
        RaftClientRequest request = RaftClientRequest.newBuilder()
                .setClientId(client)
                .setServerId(server.getId())
                .setGroupId(group)
                .setCallId(CallId.getAndIncrement())
                .setMessage(Message.valueOf(UnsafeByteOperations.unsafeWrap(entry)))
                .setType(RaftClientRequest.writeRequestType())
                .build();
        try {
            // The server would hand it to another thread, and wait for that.
            return ((RaftClientAsynchronousProtocol) division)
                    .submitClientRequestAsync(request)
                    .thenApply(reply ->
                            ReplicaStateMachine.outcomeOf(checked(reply).getMessage()));
        } catch (IOException | RuntimeException e) {
            return CompletableFuture.failedFuture(e);
        }
    }

    /** Has Ratis bring a member up to date, and then give it a vote: that of the one it replaces, if there is one. */
    public CompletableFuture<?> admit(Voter newcomer, String replacedId) {
        List<RaftPeer> voters = new ArrayList<>(division.getRaftConf().getCurrentPeers());
        voters.removeIf(peer -> Identity.idOf(peer.getId().toString()).equals(replacedId));
        voters.add(peerOf(newcomer));
        try {
            return server.setConfigurationAsync(new SetConfigurationRequest(
                            client, server.getId(), group, CallId.getAndIncrement(), voters))
                    .thenApply(RatisNode::checked);
        } catch (IOException | RuntimeException e) {
            return CompletableFuture.failedFuture(e);
        }
    }

    /**
     * Asks a member to stand for election at once, which it does if it has the whole log. Ratis's own transfer of
     * leadership starts a timer thread, which would outlive the member.
     */
    public boolean nominate(Voter successor) throws IOException {
        var last = division.getRaftLog().getLastEntryTermIndex();
        var header = RaftRpcRequestProto.newBuilder()
                .setRequestorId(server.getId().toByteString())
                .setReplyId(RaftPeerId.valueOf(successor.name).toByteString())
                .setRaftGroupId(ProtoUtils.toRaftGroupIdProtoBuilder(group));
        return transport
                .startLeaderElection(StartLeaderElectionRequestProto.newBuilder()
                        .setServerRequest(header)
                        .setLeaderLastEntry(last.toProto())
                        .build())
                .getServerReply()
                .getSuccess();
    }

    /** Whether another member is known to lead. */
    public boolean hasOtherLeader() {
        RaftPeerId leader = division.getInfo().getLeaderId();
        return leader != null && !leader.equals(server.getId());
    }

    /** Snapshots know only this run's entries, so what earlier runs have left is purged first, up to the given index. */
    private void takeSnapshots(Snapshots snapshots, long leftOver) {
        try {
            if (leftOver >= 0) {
                purge(leftOver);
            }
            while (threads.pause(BEAT_MILLIS) && isAlive()) {
                snapshots.takeIfDue(this::purge);
            }
        } catch (IOException | RuntimeException | Error e) {
            fail(e);
        }
    }

    private void purge(long index) throws IOException {
        files.syncNames();
        // Ratis installs snapshots under this lock, and a purge must not meet one half-way.
        synchronized (division) {
            var unused = division.getRaftLog().purge(index);
        }
    }

    private void fail(Throwable cause) {
        failed = true;
        events.failed(cause);
    }

    @Override
    public void close() throws IOException {
        threads.stopAndJoin();
        try (replica) {
            server.close();
            if (!failed) {
                replica.save(replica.state());
            }
        }
    }

    /** For after {@link #close}, once no request from another member can still change this one's role. */
    public void endLeftThreads() {
        RatisThreads.end(division.getThreadGroup());
    }

    private static RaftClientReply checked(RaftClientReply reply) {
        if (!reply.isSuccess()) {
            throw new CompletionException(reply.getException());
        }
        return reply;
    }

    private static RaftPeer peerOf(Voter voter) {
        return RaftPeer.newBuilder()
                .setId(voter.name)
                .setAddress(voter.place.address())
                .build();
    }

    private final class MachineEvents implements ReplicaStateMachine.Events {
        private final SnapshotTransfer transfer = new SnapshotTransfer(replica, threads, RatisNode.this::fail);

        @Override
        public void applied(ReplicaState state) {
            if (state.index >= division.getRaftLog().getLastCommittedIndex()
                    || state.bytes - settled.bytes >= UNSETTLED_BYTES) {
                settled = state;
                events.changed();
            }
        }

        @Override
        public void leading() {
            events.changed();
        }

        @Override
        public void deposed() {
            events.deposed();
        }

        @Override
        public void failed(Throwable cause) {
            fail(cause);
        }

        @Override
        public @Nullable ReplicaState snapshotFrom(RaftPeerId leader, long firstIndex) {
            long least = Math.max(firstIndex - 1, division.getRaftLog().getLastCommittedIndex() + 1);
            return transfer.take(least, () -> transport.dial(leader));
        }
    }
}
