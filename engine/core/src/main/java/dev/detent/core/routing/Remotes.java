package dev.detent.core.routing;

import static dev.detent.wire.Refusal.Code.INVALID_DESTINATION;
import static dev.detent.wire.admin.Attribute.DEFXMITQ;
import static dev.detent.wire.admin.Attribute.RNAME;
import static dev.detent.wire.admin.Attribute.RQMNAME;
import static dev.detent.wire.admin.Attribute.XMITQ;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.detent.core.journal.Profile;
import dev.detent.core.state.MessageQueue;
import dev.detent.core.state.RemoteEngines;
import dev.detent.core.state.State;
import dev.detent.wire.Address;
import dev.detent.wire.AdminCommand.Subject;
import dev.detent.wire.Refusal;
import dev.detent.wire.link.Advert;
import dev.detent.wire.message.EncodedMessage;
import dev.detent.wire.message.Header;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The rules for addresses on other engines: which transmission queue leads to each, and what a message takes along. */
public final class Remotes {
    /** How many links a message has crossed. It has this property only while it is being passed on. */
    private static final String HOPS = "JMS_Detent_Hops";

    private static final byte[] HOPS_BYTES = HOPS.getBytes(UTF_8);

    private final State state;
    private final String ownName;

    public Remotes(State state, String ownName) {
        this.state = state;
        this.ownName = ownName;
    }

    public boolean isHere(Address address) {
        return !address.namesEngine() || address.engine().equals(ownName);
    }

    /** The same, also by way of remote queues that stand for engines. */
    public boolean leadsHere(Address address) {
        Address place = address;
        for (int turns = 0; turns <= Router.MAX_TURNS && !isHere(place); turns++) {
            Profile alias = aliasOf(place.engine());
            place = alias == null ? place : place.at(alias.get(RQMNAME));
        }
        return isHere(place);
    }

    /** The same place, as this engine's clients know it. */
    public Address seenFromHere(Address address) {
        return isHere(address) ? address.at("") : address;
    }

    /** The remote queue of that name, or null. */
    @Nullable
    Profile definitionOf(Address address) {
        return address.kind() == Address.Kind.QUEUE ? state.directory().find(Subject.REMOTE, address.name()) : null;
    }

    /** The remote queue that stands for a whole engine, or null. */
    @Nullable
    Profile aliasOf(String engine) {
        Profile remote = state.directory().find(Subject.REMOTE, engine);
        return remote != null && remote.get(RNAME).isEmpty() ? remote : null;
    }

    /** A definition beats what the links have told, except for publications, which go where they were asked for. */
    MessageQueue transmissionQueueFor(Address address) {
        RemoteEngines.Reach learned = state.remoteEngines().wayTo(address.engine());
        if (learned == null || address.kind() != Address.Kind.TOPIC) {
            MessageQueue namesake = state.catalog().queueAt(Address.queue(address.engine()));
            if (namesake != null && namesake.policy().transmits()) {
                return namesake;
            }
            String fallback = state.directory().engine().get(DEFXMITQ);
            if (!fallback.isEmpty()) {
                return transmissionQueue(fallback);
            }
        }
        if (learned == null) {
            throw new Refusal(
                    INVALID_DESTINATION,
                    "The engine " + ownName + " knows no way to the " + address + ". It needs a queue "
                            + address.engine() + " with USAGE(XMITQ), a QREMOTE of that name, or a DEFXMITQ");
        }
        try {
            return transmissionQueue(Objects.requireNonNull(state.directory().find(Subject.CHANNEL, learned.channel()))
                    .get(XMITQ));
        } catch (Refusal unfit) {
            throw new Refusal(
                    unfit.code(),
                    unfit.reason() + ", but the channel " + learned.channel() + " needs it for the " + address
                            + ". Mend it, or delete that channel");
        }
    }

    public MessageQueue transmissionQueue(String name) {
        MessageQueue queue = state.catalog().queueAt(Address.queue(name));
        if (queue == null || !queue.policy().transmits()) {
            throw new Refusal(
                    INVALID_DESTINATION,
                    "The transmission queue " + name + (queue == null ? " is not defined" : " lacks USAGE(XMITQ)"));
        }
        return queue;
    }

    /** The message as it waits for a link: it names the engine of its destination, and that of its replies. */
    EncodedMessage outbound(RouteRequest request, Address to) {
        if (request.hops() >= Advert.MAX_HOPS) {
            throw new Refusal(
                    INVALID_DESTINATION,
                    "It has crossed " + request.hops() + " links on its way to the " + to
                            + ", so the definitions lead it in a circle");
        }
        EncodedMessage message = request.message();
        Address replyTo = message.header().replyTo();
        Header header = message.header().addressedTo(to, replyTo == null ? null : seenFromElsewhere(replyTo));
        if (request.hops() == 0) {
            return message.with(header);
        }
        Map<String, @Nullable Object> properties = message.properties();
        properties.put(HOPS, request.hops());
        return message.with(header, properties);
    }

    /** A message that has just crossed a link, as this engine's clients should see it. */
    public RouteRequest inbound(EncodedMessage message, long bytesInPieces, String peer) {
        Address replyTo = message.header().replyTo();
        if (replyTo != null && !replyTo.namesEngine() && replyTo.kind() != Address.Kind.TOPIC) {
            replyTo = replyTo.at(peer); // It was moved onto its transmission queue, not sent.
        }
        Header header = message.header()
                .addressedTo(message.header().destination().at(""), replyTo == null ? null : seenFromHere(replyTo));
        int hops = 0;
        EncodedMessage local;
        if (message.property(HOPS_BYTES) instanceof Integer crossed) {
            Map<String, @Nullable Object> properties = message.properties();
            properties.remove(HOPS);
            local = message.with(header, properties);
            hops = Math.max(0, Math.min(crossed, Advert.MAX_HOPS));
        } else {
            local = message.with(header);
        }
        return new RouteRequest(local, local.contentLength() + bytesInPieces, null, hops + 1);
    }

    /** An address that names its engine. Unlike a plain one, it publishes to that engine's subscribers alone. */
    public Address pinned(Address address) {
        return address.namesEngine() ? address : address.at(ownName);
    }

    /** A topic is the same everywhere. A remote queue stands for what it names, as MQ's reply-to alias does. */
    private Address seenFromElsewhere(Address replyTo) {
        if (replyTo.namesEngine() || replyTo.kind() == Address.Kind.TOPIC) {
            return replyTo;
        }
        Profile remote = definitionOf(replyTo);
        return pinned(remote == null || remote.get(RNAME).isEmpty() ? replyTo : targetOf(remote));
    }

    static Address targetOf(Profile remote) {
        return Address.queue(remote.get(RNAME)).at(remote.get(RQMNAME));
    }
}
