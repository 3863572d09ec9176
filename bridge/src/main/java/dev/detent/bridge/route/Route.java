package dev.detent.bridge.route;

import dev.detent.bridge.config.RouteSpec;
import dev.detent.bridge.route.RouteStatus.Phase;
import dev.detent.server.cli.Exit;
import dev.detent.server.cli.Failure;
import jakarta.jms.InvalidSelectorException;
import jakarta.jms.JMSSecurityException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Keeps one route going through failures, on a thread of its own. */
public final class Route implements Runnable {
    private static final long FIRST_PAUSE_MILLIS = 100;
    private static final long LAST_PAUSE_MILLIS = 5000;

    /** Each counts against the message at its source, which may dead-letter or drop it after a few more. */
    private static final int MAX_STRIKES = 3;

    private final RouteSpec spec;
    private final RouteContext context;
    private final RouteStatus status;
    private volatile @Nullable Failure halt;
    private long pause = FIRST_PAUSE_MILLIS;
    private boolean hasConnected;
    private boolean hasJustFailed;

    /** How many of the next messages were in a failed batch. They go singly, so that none is rolled back again. */
    private int suspects;

    private int strikes;

    public Route(RouteSpec spec, RouteContext context) {
        this.spec = spec;
        this.context = context;
        status = new RouteStatus(spec.name());
        if (isUnused()) {
            status.enter(Phase.UNUSED);
        }
    }

    public RouteSpec spec() {
        return spec;
    }

    public RouteStatus status() {
        return status;
    }

    /** Why the route has ended by itself. */
    public Optional<Failure> halt() {
        return Optional.ofNullable(halt);
    }

    /** A bridge that has carried no request needs no reply queue, and does not make a broker create one. */
    private boolean isUnused() {
        return spec.to() == null
                && !context.requests().expectsReplies(spec.from().side());
    }

    @Override
    public void run() {
        try {
            while (isUnused()) {
                if (!status.pause(FIRST_PAUSE_MILLIS)) {
                    return;
                }
            }
            status.enter(Phase.CONNECTING);
            do {
                connectAndMove();
                pause = Math.min(2 * pause, LAST_PAUSE_MILLIS);
            } while (status.pause(pause));
        } catch (InterruptedException | RuntimeException | Error e) {
            Failure failure = Failure.of(e);
            halt = failure;
            status.enter(Phase.HALTED, Failure.clause(failure));
        }
    }

    private void connectAndMove() {
        try (BrokerSession target = connect(false);
                BrokerSession source = connect(true)) {
            BatchMover mover = new BatchMover(spec, context, status, source, target);
            hasConnected = true;
            moveAll(mover);
        } catch (Failure e) {
            throw e;
        } catch (Exception e) {
            if (e instanceof InvalidSelectorException && !hasConnected) {
                context.subscriptions().withdraw(spec);
            }
            // Later it may be a broker that is half-way up. At first, trying on would only lock the account.
            if ((e instanceof JMSSecurityException && !hasConnected) || e instanceof InvalidSelectorException) {
                throw new Failure(Exit.FAILED, "The route " + spec.name() + " was refused: " + Reasons.of(e));
            }
            status.enter(Phase.RETRYING, Reasons.of(e));
        }
    }

    private BrokerSession connect(boolean isSource) throws Exception {
        var side = isSource ? spec.from().side() : spec.from().side().other();
        // While the broker still knows an earlier connection, which may hold messages, it refuses the same client ID.
        String clientId =
                Optional.ofNullable(spec.clientId()).orElse("detent-bridge-" + context.node() + "-" + spec.name());
        return new BrokerSession(side, context.brokers().apply(side), isSource ? clientId : null);
    }

    private void moveAll(BatchMover mover) throws Exception {
        while (!status.isStopping()) {
            try {
                if (mover.moveBatch(suspects > 0)) {
                    suspects = Math.max(0, suspects - 1);
                    strikes = 0;
                    hasJustFailed = false;
                } else if (status.phase() == Phase.EMPTY) {
                    suspects = 0;
                }
                pause = FIRST_PAUSE_MILLIS;
            } catch (Failure e) {
                throw e;
            } catch (Exception e) {
                blame(mover, e);
                throw e;
            }
        }
    }

    /** A batch that fails between two living brokers, or twice, may have a message that the target refuses. */
    private void blame(BatchMover mover, Exception cause) {
        if (mover.inHand() == 0) {
            return;
        }
        boolean isConnected = mover.isConnected();
        if (isConnected && suspects > 0 && ++strikes == MAX_STRIKES) {
            throw new Failure(
                    Exit.FAILED,
                    "The first message of the " + spec.from() + " can be neither delivered nor set aside on "
                            + context.file().refusedQueue(spec.from().side()) + ", and is still there: "
                            + Reasons.of(cause));
        }
        if (isConnected || hasJustFailed) {
            suspects = Math.max(suspects, mover.inHand());
        }
        hasJustFailed = true;
    }
}
