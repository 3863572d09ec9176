package dev.detent.store.raft;

import dev.detent.store.raft.Node.Voter;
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
    private final Roll roll;
    private final Seat seat;
    private final AtomicReference<List<Voter>> requested = new AtomicReference<>(List.of());
    private long takenAt = System.nanoTime();

    Handover(GroupSettings settings, Roll roll, Seat seat) {
        this.settings = settings;
        this.roll = roll;
        this.seat = seat;
    }

    /** @param id of the successor, or empty for the one that is furthest on */
    Runnable prepare(Node node, String id) {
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

    void review(Node node) {
        List<Voter> wanted = requested.getAndSet(List.of());
        if (seat.isTaken() || node.leadingTerm() == 0) {
            takenAt = System.nanoTime();
        }
        boolean unwanted = seat.isDamaged()
                || System.nanoTime() - takenAt > settings.electionTimeout().toNanos();
        pass(node, unwanted ? successors(node) : wanted);
    }

    void leave(Node node) {
        pass(node, successors(node));
    }

    /** The voters whose engines wait for the log, best first. */
    private List<Voter> successors(Node node) {
        record Candidate(Voter voter, long bytes) {}
        return node.voters().stream()
                .flatMap(voter -> roll
                        .cardOf(voter.place())
                        .filter(card -> card.ready() && card.identity().voter().equals(voter.name()))
                        .map(card -> new Candidate(voter, card.bytes()))
                        .stream())
                .sorted(Comparator.comparingLong(Candidate::bytes).reversed())
                .map(Candidate::voter)
                .toList();
    }

    private void pass(Node node, List<Voter> successors) {
        if (successors.isEmpty() || node.leadingTerm() == 0) {
            return;
        }
        seat.setYielding(true);
        try {
            for (Voter successor : successors) {
                if (node.leadingTerm() > 0) {
                    passTo(successor, node);
                }
            }
        } finally {
            takenAt = System.nanoTime();
            seat.setYielding(false);
        }
    }

    private void passTo(Voter successor, Node node) {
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
