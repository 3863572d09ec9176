package dev.detent.bridge.route;

import dev.detent.bridge.broker.Correlation;
import dev.detent.bridge.broker.PortableDestination;
import dev.detent.bridge.config.Endpoint;
import dev.detent.bridge.config.RouteSpec;
import dev.detent.bridge.state.Requests;
import dev.detent.bridge.state.Requests.Requester;
import dev.detent.jms.Forwarding.Taken;
import jakarta.jms.Destination;
import jakarta.jms.InvalidDestinationException;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Turns a received message into an {@link OutgoingMessage}: where it goes, and how its reply comes back. */
final class Translator {
    private static final String ORIGINAL_ID = "DetentBridgeMessageID";
    private static final String ORIGINAL_TIMESTAMP = "DetentBridgeTimestamp";
    private static final String ORIGINAL_CORRELATION = "DetentBridgeCorrelationID";

    /** Which bridge took a message from where to where. A copy that an application sends elsewhere does not match it. */
    private static final String MARK = "DetentBridgeHop";

    /** For a message that its broker delivered as alive, and that this host's clock takes for expired. */
    private static final long GRACE_NANOS = TimeUnit.SECONDS.toNanos(1);

    private final RouteSpec spec;
    private final String node;
    private final Requests requests;
    private final BrokerSession target;
    private final Copier copier;
    private final Destination from;
    private final @Nullable Destination to;
    private final String replyQueue;

    /** For a place on the source's side, the destination from which another route brings messages there. */
    private final Map<PortableDestination, Destination> waysBack = new HashMap<>();

    private boolean isFedByRoute;

    Translator(RouteSpec spec, RouteContext context, BrokerSession source, Destination from, BrokerSession target)
            throws JMSException {
        this.from = from;
        this.spec = spec;
        this.target = target;
        node = context.node();
        requests = context.requests();
        copier = new Copier(target, context.objects());
        to = spec.to() == null ? null : target.destination(spec.to());
        replyQueue = context.file().replyQueue(target.side, node);
        for (RouteSpec other : context.file().routes()) {
            Endpoint end = other.to();
            if (end != null && end.side() == source.side) {
                PortableDestination place =
                        PortableDestination.of(source.destination(end)).plain();
                isFedByRoute |= place.equals(PortableDestination.of(from).plain());
                if (other.selector() == null) { // A reply might not match it.
                    waysBack.putIfAbsent(place, target.destination(other.from()));
                }
            }
        }
    }

    /** The route's selector. On a queue, it also leaves where it is what has come from the route's own target. */
    @Nullable
    String selector() throws JMSException {
        if (to == null || spec.from().isTopic() || !isFedByRoute) {
            return spec.selector();
        }
        String noEcho = "(%1$s IS NULL OR %1$s <> '%2$s')"
                .formatted(MARK, markOf(to, from).replace("'", "''"));
        return spec.selector() == null ? noEcho : "(" + spec.selector() + ") AND " + noEcho;
    }

    /** Whether a publication came from the route's target. No selector does this: changing one empties a subscription. */
    boolean isEcho(Message message) throws JMSException {
        return to != null
                && spec.from().isTopic()
                && markOf(to, originOf(message)).equals(message.getStringProperty(MARK));
    }

    /** A subscription with a wildcard has messages of many topics. */
    Destination originOf(Message message) throws JMSException {
        return spec.from().isTopic() ? message.getJMSDestination() : from;
    }

    private String markOf(Destination origin, Destination destination) throws JMSException {
        return node + " " + PortableDestination.of(origin).plain() + " to "
                + PortableDestination.of(destination).plain();
    }

    OutgoingMessage translate(Taken taken) throws JMSException {
        long takenAt = System.nanoTime();
        Message original = taken.message();
        Correlation correlation = Correlation.of(original);
        Requester answered =
                correlation == null ? null : requests.find(spec.from().side(), correlation.text());
        Destination destination = to != null ? to : returnAddress(answered);

        Message copy = copier.copy(original);
        String id = RefusalLabel.firstIdOf(original);
        if (id != null) {
            copy.setStringProperty(ORIGINAL_ID, id);
        }
        copy.setLongProperty(ORIGINAL_TIMESTAMP, original.getJMSTimestamp());
        copy.setStringProperty(MARK, markOf(originOf(original), destination));

        PortableDestination replyTo =
                original.getJMSReplyTo() == null ? null : PortableDestination.of(original.getJMSReplyTo());
        PortableDestination returnsTo = replyTo == null ? null : addressReplies(copy, replyTo);
        if (correlation != null) {
            // A reply that takes a route of the file needs an entry only to get its bytes back.
            boolean remembers = returnsTo != null || (replyTo != null && correlation.isBytes());
            Correlation wanted = answered == null ? correlation : correlation.standingFor(answered.correlation());
            correlate(
                    copy,
                    wanted,
                    remembers
                            ? requests.claim(target.side, wanted.text(), new Requester(wanted, returnsTo))
                            : wanted.text());
        }
        boolean mayBeAnswered = replyTo != null || spec.mapsAllIds();
        return new OutgoingMessage(
                copy,
                copier.size(),
                destination,
                original.getJMSDeliveryMode(),
                original.getJMSPriority(),
                takenAt,
                taken.nanosLeft() > 0 ? taken.nanosLeft() : GRACE_NANOS,
                id != null && mayBeAnswered ? new Requester(new Correlation(id, false), returnsTo) : null);
    }

    private Destination returnAddress(@Nullable Requester requester) throws JMSException {
        PortableDestination replyTo = requester == null ? null : requester.replyTo();
        if (replyTo == null) {
            throw new InvalidDestinationException(
                    "Its JMSCorrelationID is not that of a request which the bridge remembers");
        }
        return target.destination(replyTo);
    }

    /** Sets the copy's {@code JMSReplyTo}. Returns the original one if the reply is to come through the bridge's queue. */
    private @Nullable PortableDestination addressReplies(Message copy, PortableDestination replyTo)
            throws JMSException {
        Destination direct = spec.keepsReplyTo() && !replyTo.isTemporary()
                ? target.destination(replyTo.local())
                : waysBack.get(replyTo.plain());
        if (direct != null) {
            copy.setJMSReplyTo(direct);
            return null;
        }
        requests.expectReplies(target.side);
        copy.setJMSReplyTo(target.queue(replyQueue));
        return replyTo;
    }

    private static void correlate(Message copy, Correlation wanted, String given) throws JMSException {
        if (given.equals(wanted.text())) {
            wanted.setOn(copy);
        } else {
            copy.setJMSCorrelationID(given);
            copy.setStringProperty(ORIGINAL_CORRELATION, wanted.text());
        }
    }
}
