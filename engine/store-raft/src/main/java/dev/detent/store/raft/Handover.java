package dev.detent.store.raft;

import dev.detent.store.raft.config.GroupSettings;
import dev.detent.store.raft.ratis.RatisNode;
import dev.detent.store.raft.ratis.RatisNode.Voter;
import dev.detent.wire.Logbook;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;

/** Passes leadership on: when an operator asks, when this member stops, and when no engine here wants the log. */
final class Handover {
    private static final Logbook LOG = Logbook.of(Handover.class);
    private static final long RETRY_NANOS = 5_000_000;

    private final GroupSettings settings;
    private final StatusPoller poller;
    private final Leadership leadership;
    private final AtomicReference<List<Voter>> requested = new AtomicReference<>(List.of());
    private long wantedAt = System.nanoTime();

    Handover(GroupSettings settings, StatusPoller poller, Leadership leadership) {
        this.settings = settings;
        this.poller = poller;
        this.leadership = leadership;
    }

    /** @param id of the successor, or empty for the one that is furthest on */
    Runnable prepare(RatisNode node, String id) {
        if (id.equals(settings.id())) {
            throw new IllegalArgumentException("The member " + id + " is the active one already");
        }
        List<Voter> chosen = successors(node).stream()
                .filter(voter -> id.isEmpty() || voter.place().id().equals(id))
                .toList();
        if (chosen.isEmpty()) {
            throw new IllegalArgumentException(
                    id.isEmpty() ? "No standby is ready to take over" : "The group has no ready standby " + id);
        }
        return () -> requested.set(chosen);
    }

    void review(RatisNode node) {
        List<Voter> wanted = requested.getAndSet(List.of());
        if (leadership.isWanted() || node.leadingTerm() == 0) {
            wantedAt = System.nanoTime();
        }
        boolean unwanted = leadership.isDamaged()
                || System.nanoTime() - wantedAt > settings.electionTimeout().toNanos();
        pass(node, unwanted ? successors(node) : wanted);
    }

    void leave(RatisNode node) {
        pass(node, successors(node));
    }

    /** The voters whose engines wait for the log, best first. */
    private List<Voter> successors(RatisNode node) {
        record Candidate(Voter voter, long bytes) {}
        return node.voters().stream()
                .flatMap(voter -> poller
                        .statusOf(voter.place())
                        .filter(status ->
                                status.ready() && status.identity().voter().equals(voter.name()))
                        .map(status -> new Candidate(voter, status.bytes()))
                        .stream())
                .sorted(Comparator.comparingLong(Candidate::bytes).reversed())
                .map(Candidate::voter)
                .toList();
    }

    private void pass(RatisNode node, List<Voter> successors) {
        if (successors.isEmpty() || node.leadingTerm() == 0) {
            return;
        }
        leadership.setYielding(true);
        try {
            for (Voter successor : successors) {
                if (node.leadingTerm() > 0) {
                    passTo(successor, node);
                }
            }
        } finally {
            wantedAt = System.nanoTime();
            leadership.setYielding(false);
        }
    }

    private void passTo(Voter successor, RatisNode node) {
        LOG.write("DET3207I", "Handing over to the member " + successor.place().id());
        long start = System.nanoTime();
        long term = node.leadingTerm();
        try {
            // This member stays until the election is over, since its vote may be needed.
            for (boolean stands = false; !node.hasOtherLeader(); LockSupport.parkNanos(RETRY_NANOS)) {
                if (node.leadingTerm() > term
                        || System.nanoTime() - start > settings.patience().toNanos()) {
                    throw new IOException(stands ? "it was not elected" : "it has not caught up");
                }
                stands = stands || node.nominate(successor);
            }
        } catch (IOException e) {
            LOG.write("DET3208W", "Cannot hand over to the member " + successor.place() + ": " + e.getMessage());
        }
    }
}
