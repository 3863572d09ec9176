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
import dev.detent.store.raft.replica.Identity;
import dev.detent.store.raft.replica.Identity.Standing;
import dev.detent.store.shared.Member;
import dev.detent.store.shared.SharedStore;
import dev.detent.wire.Formats;
import dev.detent.wire.Logbook;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;

/** One member of a group. Its supervisor thread finds the group, runs Ratis, and looks after the member at each beat. */
final class RaftStore implements SharedStore {
    private static final Logbook LOG = Logbook.of(RaftStore.class);
    private static final long TICK_MILLIS = BEAT_MILLIS / 2;
    private static final long TICKS_PER_PULSE = 500 / TICK_MILLIS;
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
    private final DiskReserve room;
    private final Set<UUID> superseded = ConcurrentHashMap.newKeySet();
    private final Set<String> strangers = ConcurrentHashMap.newKeySet();
    private final AtomicBoolean closed = new AtomicBoolean();
    private volatile Identity identity;
    private volatile String voucher = "";
    private long ticks;

    private RaftStore(GroupSettings settings, Credentials credentials, String address, MemberFiles files)
            throws IOException {
        this.settings = settings;
        this.address = address;
        this.files = files;
        identity = files.identityFor(settings);
        if (identity.standing() == Standing.RETIRED) {
            throw retirement();
        }
        listener = new Listener(settings.listen(), settings.id(), credentials);
        connections = new Connections(settings.patience(), credentials);
        poller = new StatusPoller(connections, peerThreads, this::heard);
        leadership = new Leadership(node -> Admissions.isComplete(node, settings), new CommitWatch());
        admissions = new Admissions(settings, poller);
        handover = new Handover(settings, poller, leadership);
        room = new DiskReserve(files.disk(), settings.segmentBytes());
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

    private static IOException retirement() {
        return new IOException("A forced recovery has made a new group in place of this member's. Start the member"
                + " on an empty folder. Keep this one if the old group went on confirming: `detent raft recover`"
                + " makes a separate group from it.");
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
                .filter(this::isFellow)
                .toList();
        long epoch = statuses.stream().mapToLong(MemberStatus::epoch).max().orElse(0);
        long bytes = statuses.stream().mapToLong(MemberStatus::bytes).max().orElse(0);
        return admissions.places(node).stream()
                .map(place -> {
                    boolean self = place.id().equals(settings.id());
                    Optional<MemberStatus> found =
                            self ? Optional.of(own) : poller.statusOf(place).filter(this::isFellow);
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
                .filter(this::isFellow)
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

    /** Whether both members are in one group, or may yet be. */
    private boolean isFellow(MemberStatus status) {
        UUID own = identity.group();
        UUID other = status.identity().group();
        return own == null || other == null || own.equals(other);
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
                identity,
                address,
                voucher,
                leads,
                leadership.isTaken(),
                leadership.epoch(),
                bytes,
                room.isEnough(),
                leadership.isDamaged(),
                Formats.LEVEL);
    }

    /** Only from peers that this member dials, so that a recovered copy of its folder cannot retire it. */
    private void heard(MemberStatus status) {
        Identity other = status.identity();
        superseded.addAll(other.superseded());
        if (!isFellow(status) && strangers.size() < 100 && strangers.add(other.voter())) {
            LOG.write(
                    "DET3212W",
                    "The member " + other.id() + " has the store " + other.group() + ", and this one has "
                            + identity.group() + ". One of them can join the other only with an empty folder.");
        }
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
            room.requireSome();
            if (findGroup() && greetAll()) {
                try (RatisNode node = new RatisNode(settings, identity, files.folder(), connections, leadership)) {
                    leadership.attach(node);
                    do {
                        tend(node);
                    } while (supervisor.rest(TICK_MILLIS) && !leadership.hasEnded());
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

    /** Returns false if the store is closed first. */
    private boolean findGroup() throws IOException {
        List<Peer> others = others(settings.peers());
        if (identity.group() == null) {
            LOG.write(
                    "DET3201I",
                    "This member has no store yet. It waits for its group's leader, or for all of " + others);
        }
        while (identity.group() == null) {
            poller.call(others);
            List<MemberStatus> statuses = poller.statuses();
            Optional<Identity> leader = statuses.stream()
                    .filter(MemberStatus::leads)
                    .map(MemberStatus::identity)
                    .filter(other -> !superseded.contains(other.group()))
                    .findFirst();
            if (leader.isPresent()) {
                UUID group = Objects.requireNonNull(leader.get().group());
                identity = files.enter(
                        identity, group, Standing.JOINER, leader.get().superseded());
            } else if (mayFound(statuses, others.size())) {
                Optional<String> bar = settings.barToNewStore();
                if (bar.isPresent()) {
                    throw new IOException(
                            "No member of the group has a store. Are their volumes mounted? " + bar.get());
                }
                identity = files.enter(identity, UUID.randomUUID(), Standing.FOUNDER, List.of());
            } else if (!supervisor.rest(TICK_MILLIS)) {
                return false;
            }
        }
        return true;
    }

    /** A member that does not answer might have the store, so all must say that they have none. */
    private boolean mayFound(List<MemberStatus> statuses, int expected) {
        return statuses.size() == expected
                && statuses.stream()
                        .map(MemberStatus::identity)
                        .allMatch(other -> other.group() == null && other.id().compareTo(settings.id()) > 0);
    }

    /** Members that return after a forced recovery must hear of it before they can elect one of themselves. */
    private boolean greetAll() throws IOException {
        poller.call(others(settings.peers()));
        while (!poller.hasTriedAll()) {
            if (!supervisor.rest(TICK_MILLIS / 5)) {
                return false;
            }
        }
        retireIfSuperseded();
        return true;
    }

    private void retireIfSuperseded() throws IOException {
        if (superseded.contains(identity.group())) {
            identity = identity.in(identity.group(), Standing.RETIRED, identity.superseded())
                    .saveTo(files.disk());
            throw retirement();
        }
    }

    private void tend(RatisNode node) throws IOException {
        room.requireSome();
        retireIfSuperseded();
        if (!node.isAlive()) {
            // Ratis gives its reason, if it has one, only after it has closed its log.
            for (int beats = 0; beats < CLOSING_BEATS && !leadership.hasEnded(); beats++) {
                supervisor.rest(BEAT_MILLIS);
            }
            throw new IOException("Ratis has stopped this member; its log says why");
        }
        poller.call(others(admissions.places(node)));
        admissions.review(node);
        if (++ticks % TICKS_PER_PULSE == 0 && leadership.isStuck()) {
            handover.leave(node);
        }
        handover.review(node);
        List<MemberStatus> voters = poller.statuses().stream()
                .filter(status -> node.hasVote(status.identity()))
                .toList();
        leadership.setRoom(room.review(
                node.replica().state(),
                leadership.expectedCheckpoint(),
                voters,
                node.voters().size()));
    }

    private List<Peer> others(List<Peer> peers) {
        return peers.stream().filter(peer -> !peer.id().equals(settings.id())).toList();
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
            }
        }
    }
}
