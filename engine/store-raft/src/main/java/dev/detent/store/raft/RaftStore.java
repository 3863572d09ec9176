package dev.detent.store.raft;

import static dev.detent.store.raft.config.GroupSettings.BEAT_MILLIS;

import dev.detent.store.Log;
import dev.detent.store.raft.config.GroupSettings;
import dev.detent.store.raft.config.Peer;
import dev.detent.store.raft.net.Call;
import dev.detent.store.raft.net.Connection;
import dev.detent.store.raft.net.Connections;
import dev.detent.store.raft.net.Credentials;
import dev.detent.store.raft.net.Listener;
import dev.detent.store.raft.net.ThreadScope;
import dev.detent.store.raft.ratis.RatisNode;
import dev.detent.store.shared.Member;
import dev.detent.store.shared.SharedStore;
import dev.detent.wire.Formats;
import dev.detent.wire.Logbook;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;

/** One member of a group. Its supervisor thread finds the group, runs Ratis, and looks after the member at each beat. */
final class RaftStore implements SharedStore {
    private static final Logbook LOG = Logbook.of(RaftStore.class);
    private static final long TICK_MILLIS = BEAT_MILLIS / 2;
    private static final long TICKS_PER_HANG_CHECK = 500 / TICK_MILLIS;
    private static final int CLOSING_BEATS = 50;

    private final GroupSettings settings;
    private final String address;
    private final MemberFiles files;
    private final Listener listener;
    private final Connections connections;
    private final ThreadScope supervisor = new ThreadScope();
    private final ThreadScope peerThreads = new ThreadScope();
    private final StatusPoller poller;
    private final Leadership leadership;
    private final Admissions admissions;
    private final Handover handover;
    private final DiskReserve reserve;
    private final GroupDiscovery discovery;
    private final AtomicBoolean closed = new AtomicBoolean();
    private volatile String voucher = "";
    private long ticks;

    private RaftStore(GroupSettings settings, Credentials credentials, String address, MemberFiles files)
            throws IOException {
        this.settings = settings;
        this.address = address;
        this.files = files;
        discovery = new GroupDiscovery(settings, files);
        listener = new Listener(settings.listen(), settings.id(), credentials);
        connections = new Connections(settings.patience(), credentials);
        poller = new StatusPoller(connections, peerThreads, discovery::heard);
        leadership = new Leadership(node -> Admissions.isComplete(node, settings), new CommitWatch());
        admissions = new Admissions(settings, poller);
        handover = new Handover(settings, poller, leadership);
        reserve = new DiskReserve(files.disk(), settings.segmentBytes());
    }

    static RaftStore join(GroupSettings settings, Credentials credentials, Path data, String address)
            throws IOException {
        MemberFiles files = MemberFiles.finished(data);
        RaftStore store;
        try {
            store = new RaftStore(settings, credentials, address, files);
        } catch (IOException | RuntimeException e) {
            files.close();
            throw e;
        }
        store.listener.serve(store::answer, store.connections, store.peerThreads);
        store.supervisor.start("supervisor", store::run);
        return store;
    }

    @Override
    public Log nextTerm(Executor owner) {
        return new RaftLog(leadership, settings.segmentBytes(), owner);
    }

    @Override
    public List<Member> members() {
        RatisNode node = leadership.node();
        MemberStatus own = status();
        List<MemberStatus> statuses = Stream.concat(Stream.of(own), poller.statuses().stream())
                .filter(discovery::isSameGroup)
                .toList();
        long epoch = statuses.stream().mapToLong(MemberStatus::epoch).max().orElse(0);
        long bytes = statuses.stream().mapToLong(MemberStatus::bytes).max().orElse(0);
        return admissions.places(node).stream()
                .map(place -> {
                    boolean self = place.id().equals(settings.id());
                    Optional<MemberStatus> found =
                            self ? Optional.of(own) : poller.statusOf(place).filter(discovery::isSameGroup);
                    if (found.isEmpty()) {
                        return new Member(place.id(), poller.lastAddressOf(place), Member.Role.ABSENT, -1, 0);
                    }
                    MemberStatus status = found.get();
                    Member.Role role = roleOf(status, epoch, node != null && node.hasVote(status.identity()));
                    long lag = role == Member.Role.ACTIVE ? 0 : Math.max(0, bytes - status.bytes());
                    return new Member(place.id(), status.address(), role, lag, status.highestFormat());
                })
                .toList();
    }

    @Override
    public boolean isJoining() {
        return members().stream()
                .anyMatch(member -> member.id().equals(settings.id()) && member.role() == Member.Role.JOINING);
    }

    @Override
    public void publishVoucher(String own) {
        voucher = own;
    }

    @Override
    public List<String> vouchers() {
        return poller.statuses().stream()
                .filter(discovery::isSameGroup)
                .map(MemberStatus::voucher)
                .toList();
    }

    private static Member.Role roleOf(MemberStatus status, long newestEpoch, boolean votes) {
        if (status.epoch() > 0 && status.epoch() == newestEpoch) {
            return Member.Role.ACTIVE;
        }
        if (status.damaged()) {
            return Member.Role.DAMAGED;
        }
        return votes ? Member.Role.STANDBY : Member.Role.JOINING;
    }

    @Override
    public Runnable handOver(String id) {
        return handover.prepare(leadingNode(), id);
    }

    @Override
    public void replace(String id, String newcomer) {
        admissions.replace(leadingNode(), id, Peer.parse(newcomer));
    }

    private RatisNode leadingNode() {
        RatisNode node = leadership.node();
        if (node == null || node.leadingTerm() == 0) {
            throw new IllegalArgumentException("The member " + settings.id() + " does not lead its group");
        }
        return node;
    }

    private MemberStatus status() {
        RatisNode node = leadership.node();
        boolean leads = node != null && node.leadingTerm() > 0;
        long bytes = node == null ? 0 : node.replica().state().bytes;
        return new MemberStatus(
                discovery.identity(),
                address,
                voucher,
                leads,
                leadership.isWanted(),
                leadership.epoch(),
                bytes,
                reserve.isEnough(),
                leadership.isDamaged(),
                Formats.LEVEL);
    }

    private byte[] answer(Call call, byte[] request, Connection connection) throws IOException {
        if (call == Call.GREET) {
            return status().encode();
        }
        RatisNode node = leadership.node();
        if (node == null || leadership.hasEnded()) {
            throw new IOException("The member " + settings.id() + " is starting or stopping");
        }
        return node.handler().answer(call, request, connection);
    }

    private void run() {
        try {
            reserve.requireSome();
            if (discovery.awaitGroup(poller, supervisor)) {
                try (RatisNode node =
                        new RatisNode(settings, discovery.identity(), files.folder(), connections, leadership)) {
                    leadership.attach(node);
                    do {
                        supervise(node);
                    } while (supervisor.pause(TICK_MILLIS) && !leadership.hasEnded());
                    if (!leadership.hasEnded()) {
                        handover.leave(node);
                    }
                    leadership.failed(new IOException("The store is closed"));
                }
            }
        } catch (IOException | RuntimeException | Error e) {
            if (supervisor.isStopped()) {
                LOG.write("DET3214W", "The Raft member did not stop cleanly", e);
            }
            leadership.failed(e);
        }
    }

    private void supervise(RatisNode node) throws IOException {
        reserve.requireSome();
        discovery.retireIfSuperseded();
        if (!node.isAlive()) {
            // Ratis gives its reason, if it has one, only after it has closed its log.
            for (int beats = 0; beats < CLOSING_BEATS && !leadership.hasEnded(); beats++) {
                supervisor.pause(BEAT_MILLIS);
            }
            leadership.failed(new IOException("Ratis has stopped this member; its log says why"));
            return;
        }
        poller.call(settings.othersAmong(admissions.places(node)));
        admissions.review(node);
        if (++ticks % TICKS_PER_HANG_CHECK == 0 && leadership.isStuck()) {
            handover.leave(node);
        }
        handover.review(node);
        List<MemberStatus> voters = poller.statuses().stream()
                .filter(status -> node.hasVote(status.identity()))
                .toList();
        leadership.setRoom(reserve.review(
                node.replica().state(),
                leadership.expectedCheckpoint(),
                voters,
                node.voters().size()));
    }

    @Override
    public void close() throws IOException {
        if (!closed.getAndSet(true)) {
            try (files) {
                supervisor.stopAndJoin();
                leadership.failed(new IOException("The store is closed"));
                peerThreads.stop();
                try (connections) {
                    listener.close();
                }
                peerThreads.stopAndJoin();
                RatisNode node = leadership.node();
                if (node != null) {
                    node.endLeftThreads();
                }
            }
        }
    }
}
