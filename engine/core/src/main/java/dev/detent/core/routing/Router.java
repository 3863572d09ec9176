package dev.detent.core.routing;

import static dev.detent.wire.Refusal.Code.INHIBITED;
import static dev.detent.wire.Refusal.Code.INVALID_DESTINATION;
import static dev.detent.wire.Refusal.Code.LIMIT;
import static dev.detent.wire.admin.Attribute.DEST;
import static dev.detent.wire.admin.Attribute.PUT;
import static dev.detent.wire.admin.Attribute.RNAME;
import static dev.detent.wire.admin.Attribute.RQMNAME;
import static dev.detent.wire.admin.Attribute.TARGET;
import static dev.detent.wire.admin.Attribute.TOPICSTR;
import static dev.detent.wire.admin.Attribute.XMITQ;

import dev.detent.core.client.Client;
import dev.detent.core.journal.Change;
import dev.detent.core.journal.Profile;
import dev.detent.core.selector.Selector;
import dev.detent.core.state.Catalog;
import dev.detent.core.state.Directory;
import dev.detent.core.state.Ledger;
import dev.detent.core.state.Lifetimes;
import dev.detent.core.state.MessageQueue;
import dev.detent.core.state.QueuePolicy;
import dev.detent.core.state.QueueWatcher;
import dev.detent.core.state.RemoteEngines;
import dev.detent.core.state.Subscription;
import dev.detent.core.state.TopicPolicy;
import dev.detent.core.state.TopicTree;
import dev.detent.core.statistics.Usage.Event;
import dev.detent.wire.Address;
import dev.detent.wire.AdminCommand.Subject;
import dev.detent.wire.Bounds;
import dev.detent.wire.Refusal;
import dev.detent.wire.admin.Attribute;
import dev.detent.wire.admin.Right;
import dev.detent.wire.message.EncodedMessage;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Finds the queues that a message should reach, and refuses it unless each of them would take it. */
public final class Router {
    private static final long AS_GOOD_AS_NO_DEPTH_LIMIT =
            Attribute.MAXDEPTH.form().most();

    /** How many remote queues one address may lead through on one engine. */
    static final int MAX_TURNS = 16;

    private final Ledger ledger;
    private final Catalog catalog;
    private final Directory directory;
    private final Destinations destinations;
    private final Remotes remotes;

    public Router(Ledger ledger, Destinations destinations, Remotes remotes) {
        this.remotes = remotes;
        this.ledger = ledger;
        this.catalog = ledger.state().catalog();
        this.directory = ledger.state().directory();
        this.destinations = destinations;
    }

    /** Without a sender, the message is the engine's own. That creates no queue, and has no rights. */
    public Route route(EncodedMessage message, long length, @Nullable Client sender) {
        return route(message.header().destination(), new RouteRequest(message, length, sender, 0));
    }

    public Route route(Address address, RouteRequest request) {
        if (request.length() > directory.maxLength()) {
            throw tooLong(request.length(), "engine", directory.maxLength());
        }
        return address.namesEngine()
                ? toEngine(address.checked(), "", Lifetimes.UNLIMITED, request, 0)
                : resolve(address, Lifetimes.UNLIMITED, request, 0);
    }

    private Route resolve(Address address, long cap, RouteRequest request, int turns) {
        if (address.isTopic()) {
            return publish(address, cap, request, true);
        }
        MessageQueue queue = catalog.queueAt(address);
        if (queue != null) {
            return put(queue, cap, request);
        }
        Profile remote = remotes.definitionOf(address);
        if (remote != null) {
            if (remote.get(RNAME).isEmpty()) {
                throw new Refusal(
                        INVALID_DESTINATION, "The remote " + address + " has no RNAME, so it stands for an engine");
            }
            return toEngine(
                    Remotes.targetOf(remote),
                    remote.get(XMITQ),
                    passThrough(remote, address.name(), cap),
                    request,
                    turns + 1);
        }
        Profile alias = destinations.aliasAt(address);
        if (alias == null) {
            return put(destinations.localQueue(address, request.mayCreateQueue()), cap, request);
        }
        long shorter = Lifetimes.shorter(cap, passThrough(address));
        if (Destinations.isOfTopic(alias)) {
            return publish(topicOf(address, alias), shorter, request, true);
        }
        Address target = Address.queue(alias.get(TARGET));
        return remotes.definitionOf(target) == null
                ? put(destinations.targetOf(address, alias), shorter, request)
                : resolve(target, shorter, request, turns);
    }

    /** The transmission queue is the one that a remote queue on the way has named, or empty. */
    private Route toEngine(Address address, String transmissionQueue, long cap, RouteRequest request, int turns) {
        if (turns > MAX_TURNS) {
            throw new Refusal(INVALID_DESTINATION, "The remote queues on the way to the " + address + " form a circle");
        }
        if (remotes.isHere(address)) {
            return address.isTopic()
                    ? publish(address.at(""), cap, request, false)
                    : resolve(address.at(""), cap, request, turns);
        }
        Profile alias = transmissionQueue.isEmpty() && address.kind() != Address.Kind.TOPIC
                ? remotes.aliasOf(address.engine())
                : null;
        long shorter = alias == null ? cap : passThrough(alias, address.engine(), cap);
        String named = alias == null ? transmissionQueue : alias.get(XMITQ);
        if (alias != null && !alias.get(RQMNAME).equals(address.engine())) {
            return toEngine(address.at(alias.get(RQMNAME)), named, shorter, request, turns + 1);
        }
        MessageQueue queue = named.isEmpty() ? remotes.transmissionQueueFor(address) : remotes.transmissionQueue(named);
        Route.Departure departure = depart(address, queue, shorter, request);
        noteSender(queue, request);
        return new Route(List.of(), shorter, Map.of(), isLimited(queue), null, List.of(departure));
    }

    private Route.Departure depart(Address address, MessageQueue queue, long cap, RouteRequest request) {
        checkTakes(queue, request.length(), null);
        return new Route.Departure(
                queue,
                remotes.outbound(request, address),
                Lifetimes.shorter(cap, queue.policy().lifetimeCap()));
    }

    /** Refuses a message that the queue would not take. Its length is that which {@code MAXMSGL} limits. */
    public void checkTakes(MessageQueue queue, long length, @Nullable Client sender) {
        QueuePolicy policy = queue.policy();
        destinations.checkRights(queue, sender, Right.PUT);
        if (!policy.allowsPut()) {
            throw Refusal.forNow(INHIBITED, "The " + queue.definition().describe() + " has PUT(DISABLED)");
        }
        if (length > policy.maxLength()) {
            throw tooLong(length, queue.definition().describe(), policy.maxLength());
        }
        if (queue.backlog().depth() + queue.uncommitted() >= policy.maxDepth()) {
            for (QueueWatcher watcher : queue.watchers()) {
                watcher.refusedAsFull();
            }
            throw Refusal.forNow(
                    LIMIT, "The " + queue.definition().describe() + " is full: its MAXDEPTH is " + policy.maxDepth());
        }
    }

    /** Refuses a message if the name is an alias that takes none, and otherwise returns the cap that it adds. */
    public long passThrough(Address name) {
        Profile alias = destinations.aliasAt(name);
        if (alias == null) {
            return Lifetimes.UNLIMITED;
        }
        if (!PUT.isOnIn(alias.attributes())) {
            throw Refusal.forNow(INHIBITED, "The alias " + name + " has PUT(DISABLED)");
        }
        return Lifetimes.capIn(alias.attributes());
    }

    private static long passThrough(Profile remote, String name, long cap) {
        if (!PUT.isOnIn(remote.attributes())) {
            throw Refusal.forNow(INHIBITED, "The remote queue " + name + " has PUT(DISABLED)");
        }
        return Lifetimes.shorter(cap, Lifetimes.capIn(remote.attributes()));
    }

    private Route put(MessageQueue queue, long cap, RouteRequest request) {
        Destinations.checkIsNoTransmissionQueue(queue);
        checkTakes(queue, request.length(), request.sender());
        noteSender(queue, request);
        return new Route(List.of(queue), cap, Map.of(), isLimited(queue), null, List.of());
    }

    private static void noteSender(MessageQueue queue, RouteRequest request) {
        Client sender = request.sender();
        if (sender != null) {
            sender.status().sendsTo(queue);
        }
    }

    /** The engine at which a message is published sends a copy to each other that wants it, and those pass none on. */
    private Route publish(Address topic, long cap, RouteRequest request, boolean isOrigin) {
        EncodedMessage message = request.message();
        destinations.checkExists(topic);
        if (TopicTree.isPattern(topic)) {
            throw new Refusal(INVALID_DESTINATION, "The " + topic + " has a wildcard, so it can only be subscribed to");
        }
        TopicPolicy policy = directory.policyOf(topic.name());
        if (!policy.allowsPublishing()) {
            throw Refusal.forNow(INHIBITED, "The " + topic + " has PUB(DISABLED)");
        }
        long lifetimeCap = Lifetimes.shorter(cap, policy.lifetimeCap());
        List<MessageQueue> queues = new ArrayList<>();
        List<Route.Departure> departures = new ArrayList<>(0);
        if (!isOrigin && request.hops() > 0 && !topic.isTemporary() && !policy.takesFromLinks()) {
            return new Route(queues, lifetimeCap, Map.of(), false, null, departures);
        }
        List<MessageQueue> forwarders = new ArrayList<>();
        Map<Integer, Long> caps = new HashMap<>();
        boolean limited = false;
        try {
            for (Subscription subscription : catalog.subscriptionsTo(topic, message)) {
                if (wants(subscription, message, request.sender())) {
                    MessageQueue queue = destinations.queueOf(subscription);
                    if (queue != subscription.queue()) {
                        long ofAlias = passThrough(
                                Address.queue(subscription.queue().profile().get(DEST)));
                        if (ofAlias != Lifetimes.UNLIMITED) {
                            caps.put(queues.size(), ofAlias);
                        }
                        forwarders.add(subscription.queue());
                    }
                    Destinations.checkIsNoTransmissionQueue(queue);
                    checkTakes(queue, request.length(), null);
                    queue.addUncommitted(1); // Two subscriptions can have one queue, and each needs its place.
                    queues.add(queue);
                    limited |= isLimited(queue);
                }
            }
            for (RemoteEngines.Reach reach : ledger.state().remoteEngines().chosen()) {
                if (isOrigin && reach.wants(topic, message) && policy.goesToLinks()) {
                    Address there = topic.at(reach.engine());
                    Route.Departure departure =
                            depart(there, remotes.transmissionQueueFor(there), lifetimeCap, request);
                    departure.queue().addUncommitted(1);
                    departures.add(departure);
                    limited |= isLimited(departure.queue());
                }
            }
        } finally {
            queues.forEach(queue -> queue.addUncommitted(-1));
            departures.forEach(departure -> departure.queue().addUncommitted(-1));
        }
        forwarders.forEach(forwarder -> forwarder.counters().forward(ledger.wallTime()));
        boolean retained = !policy.retainers().isEmpty() && !topic.isTemporary();
        if (retained) {
            policy.retainers()
                    .forEach(object -> queues.add(
                            Objects.requireNonNull(catalog.retentions().get(object))));
        }
        return new Route(queues, lifetimeCap, caps, limited, retained ? topic : null, departures);
    }

    private boolean wants(Subscription subscription, EncodedMessage message, @Nullable Client sender) {
        Change.Subscribed terms = subscription.definition();
        if (terms.source().noLocal() && sender != null && terms.owner().equals(sender.ownerNameFor(terms.source()))) {
            return false;
        }
        Selector selector = subscription.selector();
        boolean matches = selector == null || selector.matches(message, 1);
        if (selector != null) {
            subscription.queue().usage().add(matches ? Event.MATCH : Event.SKIP, 1, ledger.now());
        }
        return matches;
    }

    private Address topicOf(Address address, Profile alias) {
        Profile topic = directory.find(Subject.TOPIC, alias.get(TARGET));
        if (topic == null) {
            throw Destinations.dangling(address, alias, "topic object");
        }
        return Address.topic(topic.get(TOPICSTR));
    }

    /** A message that comes in pieces is never sent without waiting, so a limit above that size is of no concern. */
    private boolean isLimited(MessageQueue queue) {
        return queue.policy().maxDepth() < AS_GOOD_AS_NO_DEPTH_LIMIT
                || Math.min(queue.policy().maxLength(), directory.maxLength()) < Bounds.PIECE_BYTES;
    }

    public static Refusal tooLong(long length, String what, long limit) {
        return new Refusal(
                LIMIT, "A message of " + length + " bytes is too long for the " + what + ": its MAXMSGL is " + limit);
    }
}
