package dev.detent.store.raft.ratis;

import static dev.detent.store.raft.config.GroupSettings.BEAT_MILLIS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.detent.store.raft.net.Call;
import dev.detent.store.raft.net.Connection;
import dev.detent.store.raft.net.Listener;
import dev.detent.store.raft.replica.Frames;
import dev.detent.store.raft.replica.Replica;
import dev.detent.store.raft.replica.SnapshotSource;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import org.apache.ratis.proto.RaftProtos.AppendEntriesReplyProto;
import org.apache.ratis.proto.RaftProtos.AppendEntriesRequestProto;
import org.apache.ratis.proto.RaftProtos.InstallSnapshotReplyProto;
import org.apache.ratis.proto.RaftProtos.InstallSnapshotRequestProto;
import org.apache.ratis.proto.RaftProtos.RaftRpcRequestProto;
import org.apache.ratis.proto.RaftProtos.RequestVoteRequestProto;
import org.apache.ratis.proto.RaftProtos.StartLeaderElectionRequestProto;
import org.apache.ratis.server.RaftServer;
import org.apache.ratis.server.protocol.RaftServerAsynchronousProtocol;

/** Takes the other members' requests to Ratis. */
final class RequestHandler implements Listener.Service {
    private final RaftServer.Division division;
    private final RatisFiles files;
    private final Replica replica;
    private final Consumer<IOException> damaged;

    /** Held until an append is synced. Ratis would confirm a repeat of it at once, as being in its log. */
    private final Semaphore appending = new Semaphore(1);

    RequestHandler(RaftServer.Division division, RatisFiles files, Replica replica, Consumer<IOException> damaged) {
        this.damaged = damaged;
        this.division = division;
        this.files = files;
        this.replica = replica;
    }

    @Override
    public byte[] answer(Call call, byte[] bytes, Connection connection) throws IOException {
        RaftServer server = division.getRaftServer();
        switch (call) {
            case APPEND_ENTRIES -> {
                var request = AppendEntriesRequestProto.parseFrom(bytes);
                check(request.getServerRequest());
                return append(request, connection).toByteArray();
            }
            case REQUEST_VOTE -> {
                var request = RequestVoteRequestProto.parseFrom(bytes);
                check(request.getServerRequest());
                byte[] reply = server.requestVote(request).toByteArray();
                files.syncNames();
                return reply;
            }
            case INSTALL_SNAPSHOT -> {
                var request = InstallSnapshotRequestProto.parseFrom(bytes);
                check(request.getServerRequest());
                return offerSnapshot(request).toByteArray();
            }
            case START_ELECTION -> {
                var request = StartLeaderElectionRequestProto.parseFrom(bytes);
                check(request.getServerRequest());
                return server.startLeaderElection(request).toByteArray();
            }
            default -> {
                try {
                    return SnapshotSource.answer(call, bytes, replica, connection);
                } catch (Frames.Damage e) {
                    damaged.accept(e);
                    throw e;
                }
            }
        }
    }

    /** Ratis does not look at whom a request is for, and a wiped member must not answer for what it once was. */
    private void check(RaftRpcRequestProto header) throws IOException {
        if (!header.getReplyId().equals(division.getId().toByteString())
                || !header.getRaftGroupId()
                        .getId()
                        .equals(division.getMemberId().getGroupId().toByteString())) {
            throw new IOException("This is " + division.getMemberId() + ", for whom the request is not meant");
        }
        if (!division.getInfo().isAlive()) {
            throw new IOException("This member is stopping");
        }
    }

    /** Ratis takes the list of members from any offer, and writes it to a file that applying an entry also writes. */
    private InstallSnapshotReplyProto offerSnapshot(InstallSnapshotRequestProto offer) throws IOException {
        if (replica.state().index < division.getRaftLog().getLastCommittedIndex()) {
            throw new IOException("This member is still applying entries");
        }
        files.syncNames();
        boolean deposed = offer.getLeaderTerm() < division.getInfo().getCurrentTerm();
        return division.getRaftServer()
                .installSnapshot(
                        deposed
                                ? offer.toBuilder()
                                        .clearLastRaftConfigurationLogEntryProto()
                                        .build()
                                : offer);
    }

    /** A slow disk here must not make the leader think that it is cut off. */
    private AppendEntriesReplyProto append(AppendEntriesRequestProto request, Connection connection)
            throws IOException {
        try {
            while (!appending.tryAcquire(BEAT_MILLIS, MILLISECONDS)) {
                connection.sayWorking();
            }
            CompletableFuture<AppendEntriesReplyProto> reply = begin(request);
            while (true) {
                try {
                    return reply.get(BEAT_MILLIS, MILLISECONDS);
                } catch (TimeoutException e) {
                    connection.sayWorking();
                }
            }
        } catch (ExecutionException e) {
            throw new IOException(e.getCause());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException();
        }
    }

    private CompletableFuture<AppendEntriesReplyProto> begin(AppendEntriesRequestProto request) throws IOException {
        try {
            long term = division.getInfo().getCurrentTerm();
            // Through the server, the call would change threads once more.
            var reply = ((RaftServerAsynchronousProtocol) division).appendEntriesAsync(request);
            if (request.getLeaderTerm() > term) {
                files.syncNames();
            }
            return reply.whenComplete((done, failure) -> appending.release());
        } catch (IOException | RuntimeException | Error e) {
            appending.release();
            throw e;
        }
    }
}
