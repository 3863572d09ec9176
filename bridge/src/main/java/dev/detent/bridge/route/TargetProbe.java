package dev.detent.bridge.route;

import dev.detent.bridge.route.RouteStatus.Phase;
import dev.detent.bridge.xa.Coordinator;
import jakarta.jms.Destination;
import jakarta.jms.Message;
import java.util.concurrent.TimeUnit;
import javax.transaction.xa.XAException;
import org.jspecify.annotations.Nullable;

/**
 * Finds out what the target would accept, by sends that are rolled back. Providers' exceptions do not tell a bad message
 * from a full queue, but an empty message does. Trying with real batches would use up their deliveries at the source.
 */
final class TargetProbe {
    /** A queue can gain room between two tries, so one refusal beside an accepted empty message proves little. */
    private static final int TRIES = 4;

    private static final long HOLD_NANOS = TimeUnit.MINUTES.toNanos(1);
    private static final long LAST_PAUSE_MILLIS = 1000;

    private final Coordinator coordinator;
    private final BrokerSession target;
    private final RouteStatus status;
    private final boolean waits;

    /** A destination that took nothing when it was last tried. */
    private @Nullable Destination blocked;

    /** A route of replies does not wait, since one requester's queue must not hold up all the others. */
    TargetProbe(Coordinator coordinator, BrokerSession target, RouteStatus status, boolean waits) {
        this.coordinator = coordinator;
        this.target = target;
        this.status = status;
        this.waits = waits;
    }

    /** Null if the target would accept the message. If it takes nothing for a minute, {@link #isBlocked} says so. */
    @Nullable
    Exception objectionTo(OutgoingMessage outgoing) throws XAException, InterruptedException {
        long end = System.nanoTime() + HOLD_NANOS;
        for (int refusals = 1; ; refusals++) {
            Exception objection = dryRun(() -> outgoing.send(target));
            if (objection == null || !waits || refusals == TRIES) {
                return objection;
            }
            if (!isOpen(outgoing.to())) {
                refusals = 0;
                if (!awaitOpening(end)) {
                    return objection;
                }
            }
        }
    }

    boolean isBlocked() {
        return blocked != null;
    }

    /** Returns false if the target is still blocked after a minute, or the route is to stop. */
    boolean awaitOpening() throws XAException, InterruptedException {
        return awaitOpening(System.nanoTime() + HOLD_NANOS);
    }

    private boolean awaitOpening(long end) throws XAException, InterruptedException {
        for (long pause = 1; blocked != null; pause = Math.min(2 * pause, LAST_PAUSE_MILLIS)) {
            if (System.nanoTime() - end > 0 || !status.pause(pause)) {
                return false;
            }
            if (isOpen(blocked)) {
                status.enter(Phase.READY);
            }
        }
        return true;
    }

    private boolean isOpen(Destination destination) throws XAException {
        Exception objection = dryRun(() -> target.send(
                destination,
                target.session.createMessage(),
                Message.DEFAULT_DELIVERY_MODE,
                Message.DEFAULT_PRIORITY,
                Message.DEFAULT_TIME_TO_LIVE));
        blocked = objection == null ? null : destination;
        if (objection != null) {
            status.enter(Phase.BLOCKED, Reasons.of(objection));
        }
        return objection == null;
    }

    private @Nullable Exception dryRun(Coordinator.Work send) throws XAException {
        Exception objection = coordinator.dryRun(target.participant(), send);
        if (objection != null) {
            target.ping(); // A lost connection is no objection.
        }
        return objection;
    }
}
