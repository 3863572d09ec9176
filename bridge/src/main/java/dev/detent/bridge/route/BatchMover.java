package dev.detent.bridge.route;

import dev.detent.bridge.broker.PortableDestination;
import dev.detent.bridge.config.RouteSpec;
import dev.detent.bridge.route.RouteStatus.Phase;
import dev.detent.bridge.state.Count;
import dev.detent.bridge.state.Counts;
import dev.detent.bridge.xa.BatchTransaction;
import dev.detent.bridge.xa.Participant;
import dev.detent.bridge.xa.TransactionFailure;
import dev.detent.jms.Forwarding.Taken;
import dev.detent.server.cli.Exit;
import dev.detent.server.cli.Failure;
import dev.detent.wire.Logbook;
import jakarta.jms.DeliveryMode;
import jakarta.jms.Destination;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.Queue;
import jakarta.jms.QueueBrowser;
import jakarta.jms.Topic;
import java.util.List;
import java.util.concurrent.TimeUnit;
import javax.transaction.xa.XAException;
import org.jspecify.annotations.Nullable;

/** Moves a route's batches over one pair of connections, each batch in one transaction. */
final class BatchMover {
    private static final Logbook LOG = Logbook.of(BatchMover.class);
    private static final String LEDGER = "ledger";
    private static final long POLL_MILLIS = 200;
    private static final long BATCH_BYTES = 16 << 20;
    private static final long BATCH_NANOS = TimeUnit.SECONDS.toNanos(1);

    private final RouteSpec spec;
    private final RouteContext context;
    private final RouteStatus status;
    private final BrokerSession source;
    private final BrokerSession target;
    private final Destination from;
    private final Translator translator;
    private final TargetProbe probe;
    private final MessageConsumer consumer;
    private Counts batch = new Counts();
    private long batchBytes;

    /** What a drain has found a silent source to be. It holds if the source then has nothing when it is asked. */
    private @Nullable Phase finding;

    /** Recovers, and only then opens the consumer, which fetches ahead. */
    BatchMover(RouteSpec spec, RouteContext context, RouteStatus status, BrokerSession source, BrokerSession target)
            throws JMSException, TransactionFailure {
        this.spec = spec;
        this.context = context;
        this.status = status;
        this.source = source;
        this.target = target;
        Participant ledger = new Participant(LEDGER, context.ledger().forRecovery());
        context.coordinator().recover(spec.name(), List.of(source.participant(), target.participant(), ledger));
        from = source.destination(spec.from());
        translator = new Translator(spec, context, source, from, target);
        probe = new TargetProbe(context.coordinator(), target, status, spec.to() != null);
        String selector = translator.selector();
        consumer = spec.from().isTopic()
                ? source.session.createDurableSubscriber((Topic) from, spec.subscription(), selector, false)
                : source.session.createConsumer(from, selector);
        status.enter(Phase.READY);
    }

    /** How many messages the last batch had taken. */
    int inHand() {
        return (int) batch.get(Count.TAKEN);
    }

    boolean isConnected() {
        try {
            source.ping();
            target.ping();
            return true;
        } catch (XAException | RuntimeException e) {
            return false;
        }
    }

    /**
     * Returns whether it moved anything.
     *
     * @param singly whether to take a single message, and find out first whether the target would accept it
     */
    boolean moveBatch(boolean singly) throws JMSException, XAException, TransactionFailure, InterruptedException {
        batch = new Counts();
        batchBytes = 0;
        target.forgetDestinations();
        if (!probe.awaitOpening()) {
            return false;
        }
        Phase found = finding;
        finding = null;
        try (BatchTransaction transaction = context.coordinator().begin(spec.name(), source.participant())) {
            Taken next = found == null ? awaitFirst() : source.broker.take(consumer, 0);
            if (next != null) {
                status.enter(Phase.MOVING);
                long end = System.nanoTime() + BATCH_NANOS;
                int limit = singly ? 1 : spec.batch();
                do {
                    if (!move(next, transaction, singly)) {
                        return false;
                    }
                    boolean isFull = inHand() >= limit || batchBytes >= BATCH_BYTES || System.nanoTime() - end > 0;
                    next = isFull ? null : source.broker.take(consumer, 0);
                } while (next != null);
                transaction.enlist(new Participant(LEDGER, context.ledger().entry(spec.name(), batch)));
                transaction.commit();
                status.enter(Phase.READY);
                return true;
            }
        }
        // Only now, since the rollback has shown that the source's silence was not that of a dead connection.
        if (!status.isStopping()) {
            noteSilence(found);
        }
        return false;
    }

    /** A message that came just after the wait is in the consumer's hands, where no browser sees it, or on its way there. */
    private void noteSilence(@Nullable Phase found) throws JMSException {
        if (found == null && context.drains()) {
            finding = isWithholding() ? Phase.WITHHELD : Phase.EMPTY;
        } else {
            status.enter(found == null ? Phase.EMPTY : found);
        }
    }

    /** A queue that gives nothing may be paused, or keep a group for another consumer. */
    private boolean isWithholding() throws JMSException {
        if (spec.from().isTopic()) {
            return false;
        }
        QueueBrowser browser = source.session.createBrowser((Queue) from, translator.selector());
        try {
            return browser.getEnumeration().hasMoreElements();
        } finally {
            browser.close(); // In JMS 1.1 it is not AutoCloseable.
        }
    }

    private @Nullable Taken awaitFirst() throws JMSException, XAException {
        long end = System.nanoTime() + context.idle().toNanos();
        do {
            source.pingIfInDoubt();
            target.pingIfInDoubt();
            Taken first = source.broker.take(consumer, POLL_MILLIS);
            if (first != null) {
                return first;
            }
        } while (!status.isStopping() && System.nanoTime() - end < 0);
        return null;
    }

    /** Returns false if the message must go back, because the target takes nothing at all. */
    private boolean move(Taken taken, BatchTransaction transaction, boolean singly)
            throws JMSException, XAException, TransactionFailure, InterruptedException {
        batch.add(Count.TAKEN);
        if (translator.isEcho(taken.message())) {
            batch.add(Count.ECHOES);
            return true;
        }
        OutgoingMessage outgoing;
        try {
            outgoing = translator.translate(taken);
        } catch (JMSException | RuntimeException e) {
            source.ping();
            target.ping();
            setAside(taken.message(), e);
            return true;
        }
        if (singly) {
            Exception objection = probe.objectionTo(outgoing);
            if (probe.isBlocked()) {
                return false;
            } else if (objection != null) {
                setAside(taken.message(), objection);
                return true;
            }
        }
        if (batch.get(Count.DELIVERED) == 0) {
            transaction.enlist(target.participant());
        }
        outgoing.send(target);
        if (outgoing.requester() != null) {
            context.requests().put(target.side, outgoing.copy().getJMSMessageID(), outgoing.requester());
        }
        batchBytes += outgoing.size();
        batch.add(Count.DELIVERED);
        if (taken.nanosLeft() <= 0) {
            batch.add(Count.LATE);
        }
        return true;
    }

    /** Sends the very message that was received, which its own provider can do without reading the body. */
    private void setAside(Message message, Exception objection) throws JMSException {
        String id = message.getJMSMessageID();
        String what = "The message " + id + " of the " + spec.from() + " cannot cross";
        if (spec.stopsAtRefusal()) {
            throw new Failure(Exit.FAILED, what + ", and is still there: " + Reasons.of(objection));
        }
        new RefusalLabel(spec.name(), PortableDestination.of(translator.originOf(message)), Reasons.of(objection))
                .putOn(message, source);
        String queue = context.file().refusedQueue(source.side);
        source.send(
                source.queue(queue),
                message,
                DeliveryMode.PERSISTENT,
                message.getJMSPriority(),
                Message.DEFAULT_TIME_TO_LIVE);
        batch.add(Count.REFUSED);
        LOG.write(
                "DET7004W",
                what + ", and goes to " + queue + " as " + message.getJMSMessageID() + ": " + Reasons.of(objection));
    }
}
