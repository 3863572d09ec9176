package dev.detent.store.raft;

import static dev.detent.store.raft.GroupSettings.BEAT_MILLIS;

import dev.detent.store.Log;
import dev.detent.store.raft.Identity.Standing;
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

/** One member of a group. Its steward thread finds the group, runs Ratis, and looks after the member at each beat. */
final class RaftStore implements SharedStore {
    private static final Logbook LOG = Logbook.of(RaftStore.class);
    private static final long TICK_MILLIS = BEAT_MILLIS / 2;
    private static final long TICKS_PER_PULSE = 500 / TICK_MILLIS;
    private static final int CLOSING_BEATS = 50;

    private final GroupSettings settings;
    private final String address;
    private final MemberFiles files;
    private final Port port;
    private final Lines lines;
    private final Crew steward = new Crew();
    private final Crew talkers = new Crew();
    private final Roll roll;
    private final Seat seat;
    private final Admissions admissions;
    private final Handover handover;
    private final Room room;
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
        port = new Port(settings.listen(), settings.id(), credentials);
        lines = new Lines(settings.patience(), credentials);
        roll = new Roll(lines, talkers, this::heard);
        seat = new Seat(node -> Admissions.isComplete(node, settings), new CommitWatch());
        admissions = new Admissions(settings, roll);
        handover = new Handover(settings, roll, seat);
        room = new Room(files.disk(), settings.segmentBytes());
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
        store.port.serve(store::answer, store.lines, store.talkers);
        store.steward.start("steward", store::run);
        return store;
    }

    private static IOException retirement() {
        return new IOException("A forced recovery has made a new group in place of this member's. Start the member"
                + " on an empty folder. Keep this one if the old group went on confirming: `detent raft recover`"
                + " makes a separate group from it.");
    }

    @Override
    public Log nextTerm(Executor owner) {
        return new RaftLog(seat, settings.segmentBytes(), owner);
    }

    @Override
    public List<Member> members() {
        Node node = seat.node();
        Card own = card();
        List<Card> cards = Stream.concat(Stream.of(own), roll.cards().stream())
                .filter(this::isFellow)
                .toList();
        long epoch = cards.stream().mapToLong(Card::epoch).max().orElse(0);
        long bytes = cards.stream().mapToLong(Card::bytes).max().orElse(0);
        return admissions.places(node).stream()
                .map(place -> {
                    boolean self = place.id().equals(settings.id());
                    Optional<Card> found =
                            self ? Optional.of(own) : roll.cardOf(place).filter(this::isFellow);
                    if (found.isEmpty()) {
                        return new Member(place.id(), roll.lastAddressOf(place), Member.Role.ABSENT, -1, 0);
                    }
                    Card card = found.get();
                    Member.Role role = roleOf(card, epoch, node != null && node.hasVote(card.identity()));
                    long lag = role == Member.Role.ACTIVE ? 0 : Math.max(0, bytes - card.bytes());
                    return new Member(place.id(), card.address(), role, lag, card.highestFormat());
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
        return roll.cards().stream().filter(this::isFellow).map(Card::voucher).toList();
    }

    private static Member.Role roleOf(Card card, long newestEpoch, boolean votes) {
        if (card.epoch() > 0 && card.epoch() == newestEpoch) {
            return Member.Role.ACTIVE;
        }
        if (card.damaged()) {
            return Member.Role.DAMAGED;
        }
        return votes ? Member.Role.STANDBY : Member.Role.JOINING;
    }

    /** Whether both members are in one group, or may yet be. */
    private boolean isFellow(Card card) {
        UUID own = identity.group();
        UUID other = card.identity().group();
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

    private Node leadingNode() {
        Node node = seat.node();
        if (node == null || node.leadingTerm() == 0) {
            throw new IllegalArgumentException("The member " + settings.id() + " does not lead its group");
        }
        return node;
    }

    private Card card() {
        Node node = seat.node();
        boolean leads = node != null && node.leadingTerm() > 0;
        long bytes = node == null ? 0 : node.replica().state().bytes;
        return new Card(
                identity,
                address,
                voucher,
                leads,
                seat.isTaken(),
                seat.epoch(),
                bytes,
                room.isEnough(),
                seat.isDamaged(),
                Formats.LEVEL);
    }

    /** Only from peers that this member dials, so that a recovered copy of its folder cannot retire it. */
    private void heard(Card card) {
        Identity other = card.identity();
        superseded.addAll(other.superseded());
        if (!isFellow(card) && strangers.size() < 100 && strangers.add(other.voter())) {
            LOG.write(
                    "DET3212W",
                    "The member " + other.id() + " has the store " + other.group() + ", and this one has "
                            + identity.group() + ". One of them can join the other only with an empty folder.");
        }
    }

    private byte[] answer(Call call, byte[] request, Line line) throws IOException {
        if (call == Call.GREET) {

            return card().encode();
        }
        Node node = seat.node();
        if (node == null || seat.hasEnded()) {
            throw new IOException("The member " + settings.id() + " is starting or stopping");
        }
        return node.answers().answer(call, request, line);
    }

    private void run() {
        try {
            room.requireSome();
            if (findGroup() && greetAll()) {
                try (Node node = new Node(settings, identity, files.folder(), lines, seat)) {
                    seat.attach(node);
                    do {
                        tend(node);
                    } while (steward.rest(TICK_MILLIS) && !seat.hasEnded());
                    if (!seat.hasEnded()) {
                        handover.leave(node);
                    }
                    seat.failed(new IOException("The store is closed"));
                }
            }
        } catch (IOException | RuntimeException | Error e) {
            if (steward.isStopped()) {
                LOG.write("DET3214W", "The Raft member did not stop cleanly", e);
            }
            seat.failed(e);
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
            roll.call(others);
            List<Card> cards = roll.cards();
            Optional<Identity> leader = cards.stream()
                    .filter(Card::leads)
                    .map(Card::identity)
                    .filter(other -> !superseded.contains(other.group()))
                    .findFirst();
            if (leader.isPresent()) {
                UUID group = Objects.requireNonNull(leader.get().group());
                identity = files.enter(
                        identity, group, Standing.JOINER, leader.get().superseded());
            } else if (mayFound(cards, others.size())) {
                Optional<String> bar = settings.barToNewStore();
                if (bar.isPresent()) {
                    throw new IOException(
                            "No member of the group has a store. Are their volumes mounted? " + bar.get());
                }
                identity = files.enter(identity, UUID.randomUUID(), Standing.FOUNDER, List.of());
            } else if (!steward.rest(TICK_MILLIS)) {
                return false;
            }
        }
        return true;
    }

    /** A member that does not answer might have the store, so all must say that they have none. */
    private boolean mayFound(List<Card> cards, int expected) {
        return cards.size() == expected
                && cards.stream()
                        .map(Card::identity)
                        .allMatch(other -> other.group() == null && other.id().compareTo(settings.id()) > 0);
    }

    /** Members that return after a forced recovery must hear of it before they can elect one of themselves. */
    private boolean greetAll() throws IOException {
        roll.call(others(settings.peers()));
        while (!roll.hasTriedAll()) {
            if (!steward.rest(TICK_MILLIS / 5)) {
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

    private void tend(Node node) throws IOException {
        room.requireSome();
        retireIfSuperseded();
        if (!node.isAlive()) {
            // Ratis gives its reason, if it has one, only after it has closed its log.
            for (int beats = 0; beats < CLOSING_BEATS && !seat.hasEnded(); beats++) {
                steward.rest(BEAT_MILLIS);
            }
            throw new IOException("Ratis has stopped this member; its log says why");
        }
        roll.call(others(admissions.places(node)));
        admissions.review(node);
        if (++ticks % TICKS_PER_PULSE == 0 && seat.isStuck()) {
            handover.leave(node);
        }
        handover.review(node);
        List<Card> voters = roll.cards().stream()
                .filter(card -> node.hasVote(card.identity()))
                .toList();
        seat.setRoom(room.review(
                node.replica().state(),
                seat.expectedCheckpoint(),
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
                steward.stopAndJoin();
                seat.failed(new IOException("The store is closed"));
                talkers.stop();
                try (lines) {
                    port.close();
                }
                talkers.stopAndJoin();
            }
        }
    }
}
