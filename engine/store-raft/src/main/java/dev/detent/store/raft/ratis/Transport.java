package dev.detent.store.raft.ratis;

import dev.detent.store.raft.config.GroupSettings;
import dev.detent.store.raft.config.Peer;
import dev.detent.store.raft.net.Call;
import dev.detent.store.raft.net.Connection;
import dev.detent.store.raft.net.Connections;
import dev.detent.store.raft.replica.Identity;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.Collection;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.ratis.conf.Parameters;
import org.apache.ratis.proto.RaftProtos.AppendEntriesReplyProto;
import org.apache.ratis.proto.RaftProtos.AppendEntriesRequestProto;
import org.apache.ratis.proto.RaftProtos.InstallSnapshotReplyProto;
import org.apache.ratis.proto.RaftProtos.InstallSnapshotRequestProto;
import org.apache.ratis.proto.RaftProtos.RaftRpcRequestProto;
import org.apache.ratis.proto.RaftProtos.RequestVoteReplyProto;
import org.apache.ratis.proto.RaftProtos.RequestVoteRequestProto;
import org.apache.ratis.proto.RaftProtos.StartLeaderElectionReplyProto;
import org.apache.ratis.proto.RaftProtos.StartLeaderElectionRequestProto;
import org.apache.ratis.protocol.RaftPeer;
import org.apache.ratis.protocol.RaftPeerId;
import org.apache.ratis.rpc.RpcFactory;
import org.apache.ratis.rpc.RpcType;
import org.apache.ratis.server.RaftServer;
import org.apache.ratis.server.RaftServerRpc;
import org.apache.ratis.server.ServerFactory;
import org.apache.ratis.server.leader.FollowerInfo;
import org.apache.ratis.server.leader.LeaderState;
import org.apache.ratis.server.leader.LogAppender;
import org.apache.ratis.thirdparty.com.google.protobuf.MessageLite;

/**
 * Carries Ratis's requests to the other members. The transports that come with Ratis deserialise Java objects from the
 * network, and let anyone who reaches them reconfigure the group.
 */
final class Transport implements ServerFactory, RaftServerRpc {
    /** Ratis makes this by its name. */
    static final class Type implements RpcType {
        @Override
        public String name() {
            return Type.class.getName();
        }

        @Override
        public RpcFactory newFactory(Parameters parameters) {
            return parameters.getNonNull(name(), Transport.class);
        }
    }

    private final GroupSettings settings;
    private final Connections connections;
    private final RatisFiles files;
    private final Map<RaftPeerId, RaftPeer> known = new ConcurrentHashMap<>();

    Transport(GroupSettings settings, Connections connections, RatisFiles files) {
        this.settings = settings;
        this.connections = connections;
        this.files = files;
    }

    /** This member's own settings come first, so that each member can reach another by a route of its own. */
    Peer placeOf(RaftPeer voter) {
        String id = Identity.idOf(voter.getId().toString());
        return settings.peer(id).orElseGet(() -> new Peer(id, voter.getAddress()));
    }

    Connection dial(RaftPeerId voter) throws IOException {
        RaftPeer peer = known.get(voter);
        if (peer == null) {
            throw new IOException("No address is known for " + voter);
        }
        return connections.dial(placeOf(peer));
    }

    private byte[] send(Call call, RaftRpcRequestProto header, MessageLite request) throws IOException {
        try (Connection connection = dial(RaftPeerId.valueOf(header.getReplyId()))) {
            return connection.call(call, request.toByteArray());
        }
    }

    @Override
    public RequestVoteReplyProto requestVote(RequestVoteRequestProto request) throws IOException {
        files.syncNames();
        return RequestVoteReplyProto.parseFrom(send(Call.REQUEST_VOTE, request.getServerRequest(), request));
    }

    @Override
    public AppendEntriesReplyProto appendEntries(AppendEntriesRequestProto request) throws IOException {
        return AppendEntriesReplyProto.parseFrom(send(Call.APPEND_ENTRIES, request.getServerRequest(), request));
    }

    @Override
    public InstallSnapshotReplyProto installSnapshot(InstallSnapshotRequestProto request) throws IOException {
        return InstallSnapshotReplyProto.parseFrom(send(Call.INSTALL_SNAPSHOT, request.getServerRequest(), request));
    }

    @Override
    public StartLeaderElectionReplyProto startLeaderElection(StartLeaderElectionRequestProto request)
            throws IOException {
        return StartLeaderElectionReplyProto.parseFrom(send(Call.START_ELECTION, request.getServerRequest(), request));
    }

    @Override
    public LogAppender newLogAppender(RaftServer.Division server, LeaderState state, FollowerInfo follower) {
        return new FollowerAppender(server, state, follower, this);
    }

    @Override
    public RaftServerRpc newRaftServerRpc(RaftServer server) {
        return this;
    }

    @Override
    public RpcType getRpcType() {
        return new Type();
    }

    @Override
    public void addRaftPeers(Collection<RaftPeer> peers) {
        peers.forEach(peer -> known.put(peer.getId(), peer));
    }

    @Override
    public InetSocketAddress getInetSocketAddress() {
        return settings.listen();
    }

    // The port outlives Ratis, and no connection is kept here.

    @Override
    public void start() {}

    @Override
    public void handleException(RaftPeerId voter, Exception cause, boolean reconnect) {}

    @Override
    public void close() {}
}
