package dev.detent.store.raft.ratis;

import static dev.detent.store.raft.config.GroupSettings.BEAT_MILLIS;

import dev.detent.store.raft.net.Call;
import dev.detent.store.raft.net.Connection;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.util.Comparator;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.apache.ratis.proto.RaftProtos.AppendEntriesReplyProto;
import org.apache.ratis.proto.RaftProtos.AppendEntriesRequestProto;
import org.apache.ratis.proto.RaftProtos.InstallSnapshotReplyProto;
import org.apache.ratis.rpc.CallId;
import org.apache.ratis.server.RaftServer;
import org.apache.ratis.server.leader.FollowerInfo;
import org.apache.ratis.server.leader.LeaderState;
import org.apache.ratis.server.leader.LogAppenderBase;
import org.apache.ratis.server.protocol.TermIndex;
import org.apache.ratis.server.raftlog.RaftLog;
import org.jspecify.annotations.Nullable;

/**
 * The part of a Ratis transport that serves one follower: it sends the requests that Ratis makes, one at a time, and
 * reports the replies. Unlike Ratis's default, it lets a follower fetch a snapshot by itself, and misses no wake-up.
 */
final class FollowerAppender extends LogAppenderBase {
    private static final System.Logger DEBUG = System.getLogger(FollowerAppender.class.getName());
    private static final long SNAPSHOT_POLL_MILLIS = 20;

    /** A request costs far more than its entries, so they gather for a follower that the majority does not need. */
    private static final long GATHERING_MILLIS = 5;

    private final Transport transport;
    private final FollowerInfo follower;
    private final Semaphore news = new Semaphore(0);

    FollowerAppender(RaftServer.Division server, LeaderState leader, FollowerInfo follower, Transport transport) {
        super(server, leader, follower);
        this.transport = transport;
        this.follower = follower;
    }

    @Override
    public void run() throws InterruptedException {
        // Ratis would otherwise offer every new member a snapshot, even one that the log can serve.
        follower.setAttemptedToInstallSnapshot();
        while (isRunning()) {
            try (Connection connection = transport.dial(getFollowerId())) {
                append(connection, true);
                while (isRunning()) {
                    serve(connection);
                }
            } catch (IOException e) {
                DEBUG.log(Level.TRACE, () -> this + " failed", e);
                Thread.sleep(BEAT_MILLIS / 2);
            }
        }
    }

    private void serve(Connection connection) throws IOException, InterruptedException {
        news.drainPermits();
        TermIndex first = firstEntryIfOutOfReach();
        if (first != null) {
            offerSnapshot(connection, first);
        } else if (hasAppendEntries()) {
            append(connection, false);
        } else if (!news.tryAcquire(BEAT_MILLIS, TimeUnit.MILLISECONDS)) {
            append(connection, true);
        }
    }

    private @Nullable TermIndex firstEntryIfOutOfReach() {
        TermIndex first = shouldNotifyToInstallSnapshot();
        long next = follower.getNextIndex();
        boolean justInstalled = first != null && next == first.getIndex() && next == follower.getSnapshotIndex() + 1;
        return justInstalled ? null : first;
    }

    private void append(Connection connection, boolean heartbeat) throws IOException, InterruptedException {
        AppendEntriesRequestProto request = newAppendEntriesRequest(CallId.getAndIncrement(), heartbeat);
        if (request == null) {
            return;
        }
        boolean empty = request.getEntriesCount() == 0;
        follower.updateLastRpcSendTime(empty);
        var reply = AppendEntriesReplyProto.parseFrom(
                connection.call(Call.APPEND_ENTRIES, request.toByteArray(), follower::updateLastRpcResponseTime));
        switch (reply.getResult()) {
            case SUCCESS -> {
                follower.updateLastRpcResponseTime();
                if (!empty) {
                    boolean needed = getRaftLog().getLastCommittedIndex()
                            < request.getEntries(0).getIndex();
                    follower.updateMatchIndex(reply.getMatchIndex());
                    follower.updateNextIndex(reply.getMatchIndex() + 1);
                    getLeaderState().onFollowerSuccessAppendEntries(follower);
                    if (!needed) {
                        Thread.sleep(GATHERING_MILLIS);
                    }
                }
            }
            case INCONSISTENCY -> {
                follower.updateLastRpcResponseTime();
                long first = empty
                        ? RaftLog.INVALID_LOG_INDEX
                        : request.getEntries(0).getIndex();
                follower.setNextIndex(getNextIndexForInconsistency(first, reply.getNextIndex()));
            }
            default -> yieldTo(reply.getTerm());
        }
    }

    private void offerSnapshot(Connection connection, TermIndex first) throws IOException, InterruptedException {
        follower.updateLastRpcSendTime(false);
        var reply = InstallSnapshotReplyProto.parseFrom(connection.call(
                Call.INSTALL_SNAPSHOT,
                newInstallSnapshotNotificationRequest(first).toByteArray()));
        switch (reply.getResult()) {
            case NOT_LEADER -> yieldTo(reply.getTerm());
            case SNAPSHOT_INSTALLED, ALREADY_INSTALLED -> {
                follower.updateLastRpcResponseTime();
                follower.setSnapshotIndex(reply.getSnapshotIndex());
                getLeaderState().onFollowerSuccessAppendEntries(follower);
            }
            default -> {
                follower.updateLastRpcResponseTime();
                Thread.sleep(SNAPSHOT_POLL_MILLIS);
            }
        }
    }

    private void yieldTo(long term) throws InterruptedException {
        onFollowerTerm(term);
        Thread.sleep(BEAT_MILLIS);
    }

    @Override
    public void notifyLogAppender() {
        // Ratis also calls this at each commit, which the next request will tell.
        if (getRaftLog().isOpened() && hasAppendEntries()) {
            news.release();
        }
    }

    /** Ratis leaves the entries out of a request once this is 0. Here any request counts as a heartbeat. */
    @Override
    public long getHeartbeatWaitTimeMs() {
        return BEAT_MILLIS;
    }

    @Override
    public long getCallId() {
        return CallId.get();
    }

    @Override
    public Comparator<Long> getCallIdComparator() {
        return CallId.getComparator();
    }
}
