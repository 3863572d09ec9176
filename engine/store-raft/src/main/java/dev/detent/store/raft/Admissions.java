package dev.detent.store.raft;

import dev.detent.store.raft.config.GroupSettings;
import dev.detent.store.raft.config.Peer;
import dev.detent.store.raft.ratis.RatisNode;
import dev.detent.store.raft.ratis.RatisNode.Voter;
import dev.detent.wire.Logbook;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Decides whom a leader admits: the first members of a new group, a wiped member, or an operator's replacement. */
final class Admissions {
    private static final Logbook LOG = Logbook.of(Admissions.class);
    private static final Duration REPLACEMENT_PATIENCE = Duration.ofSeconds(30);

    private record Replacement(String oldId, Peer newcomer, long lastSeen) {}

    private final GroupSettings settings;
    private final StatusPoller poller;
    private volatile @Nullable Replacement replacement;
    private CompletableFuture<?> underWay = CompletableFuture.completedFuture(null);

    Admissions(GroupSettings settings, StatusPoller poller) {
        this.settings = settings;
        this.poller = poller;
    }

    /** The members and the would-be members. Once a group has served, its log names them, and not the settings. */
    List<Peer> places(@Nullable RatisNode node) {
        Map<String, Peer> places = new LinkedHashMap<>();
        if (node != null) {
            node.voters().forEach(voter -> places.put(voter.place().id(), voter.place()));
        }
        if (node == null || !node.replica().state().served || !places.containsKey(settings.id())) {
            settings.peers().forEach(peer -> places.putIfAbsent(peer.id(), peer));
        }
        Replacement wanted = replacement;
        if (wanted != null) {
            places.putIfAbsent(wanted.newcomer.id(), wanted.newcomer);
        }
        return places.values().stream().sorted(Comparator.comparing(Peer::id)).toList();
    }

    /** A new group confirms nothing until it has all its members. */
    static boolean isComplete(RatisNode node, GroupSettings settings) {
        return node.replica().state().served
                || (node.isStable() && node.voters().size() >= settings.peers().size());
    }

    synchronized void replace(RatisNode node, String oldId, Peer newcomer) {
        List<Peer> members = node.voters().stream().map(Voter::place).toList();
        if (members.stream().noneMatch(peer -> peer.id().equals(oldId))) {
            throw new IllegalArgumentException("The group has no member " + oldId);
        }
        if (oldId.equals(settings.id())) {
            throw new IllegalArgumentException("The member " + oldId + " is the active one. Hand over first");
        }
        if (members.stream().anyMatch(peer -> peer.id().equals(newcomer.id()))) {
            throw new IllegalArgumentException("The group has a member " + newcomer.id()
                    + " already. One that starts with an empty folder is readmitted without a command");
        }
        Replacement earlier = replacement;
        if (!underWay.isDone() && (earlier == null || !earlier.newcomer.equals(newcomer))) {
            throw new IllegalArgumentException("Another member is being admitted. Try again when it has caught up");
        }
        replacement = new Replacement(oldId, newcomer, System.nanoTime());
    }

    synchronized void review(RatisNode node) {
        if (node.leadingTerm() == 0) {
            replacement = null;
        } else if (underWay.isDone() && node.isStable()) {
            reviewReplacement(node);
            for (Peer place : places(node)) {
                Optional<MemberStatus> status = poller.statusOf(place).filter(found -> lacksVote(found, node));
                if (status.isPresent()) {
                    admit(new Voter(status.get().identity().voter(), place), node);
                    return;
                }
            }
        }
    }

    private void reviewReplacement(RatisNode node) {
        Replacement wanted = replacement;
        if (wanted == null) {
            return;
        }
        if (node.voters().stream().noneMatch(voter -> voter.place().id().equals(wanted.oldId))) {
            replacement = null;
        } else if (poller.statusOf(wanted.newcomer)
                .filter(status -> lacksVote(status, node))
                .isPresent()) {
            replacement = new Replacement(wanted.oldId, wanted.newcomer, System.nanoTime());
        } else if (System.nanoTime() - wanted.lastSeen > REPLACEMENT_PATIENCE.toNanos()) {
            LOG.write("DET3206W", "The member " + wanted.oldId + " stays: " + wanted.newcomer + " has not come");
            replacement = null;
        }
    }

    private static boolean lacksVote(MemberStatus status, RatisNode node) {
        return node.replica().state().store.equals(status.identity().group()) && !node.hasVote(status.identity());
    }

    private void admit(Voter newcomer, RatisNode node) {
        Replacement wanted = replacement;
        String id = newcomer.place().id();
        String replaced = wanted != null && wanted.newcomer.id().equals(id) ? wanted.oldId : id;
        underWay = node.admit(newcomer, replaced).whenComplete((done, failure) -> {
            if (failure == null) {
                LOG.write("DET3205I", "The member " + newcomer.place() + " has caught up, and now has a vote");
            } else {
                LOG.log(Level.DEBUG, "The member " + id + " was not admitted", failure);
            }
        });
    }
}
