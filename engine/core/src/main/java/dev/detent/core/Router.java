package dev.detent.core;

import static dev.detent.wire.Refusal.Code.INHIBITED;
import static dev.detent.wire.Refusal.Code.INVALID_DESTINATION;
import static dev.detent.wire.Refusal.Code.LIMIT;
import static dev.detent.wire.admin.Attribute.DEST;
import static dev.detent.wire.admin.Attribute.PUT;
import static dev.detent.wire.admin.Attribute.TARGET;
import static dev.detent.wire.admin.Attribute.TOPICSTR;

import dev.detent.core.journal.Change;
import dev.detent.core.journal.Profile;
import dev.detent.core.selector.Selector;
import dev.detent.core.state.Catalog;
import dev.detent.core.state.Directory;
import dev.detent.core.state.Effort.Event;
import dev.detent.core.state.Ledger;
import dev.detent.core.state.Lifetimes;
import dev.detent.core.state.MessageQueue;
import dev.detent.core.state.QueuePolicy;
import dev.detent.core.state.QueueWatcher;
import dev.detent.core.state.Subscription;
import dev.detent.core.state.TopicPolicy;
import dev.detent.core.state.TopicTree;
import dev.detent.wire.Address;
import dev.detent.wire.AdminCommand.Subject;
import dev.detent.wire.Bounds;
import dev.detent.wire.Refusal;
import dev.detent.wire.admin.Attribute;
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

    private final Ledger ledger;
    private final Catalog catalog;
    private final Directory directory;
    private final Destinations destinations;

    Router(Ledger ledger, Destinations destinations) {
        this.ledger = ledger;
        this.catalog = ledger.state().catalog();
        this.directory = ledger.state().directory();
        this.destinations = destinations;
    }

    /** Without a sender, the message is the engine's own. That creates no queue, and has no rights. */
    Route route(EncodedMessage message, long length, @Nullable Client sender) {
        if (length > directory.maxLength()) {
            throw tooLong(length, "engine", directory.maxLength());
        }
        Address address = message.header().destination();
        if (address.isTopic()) {
            return publish(address, Lifetimes.UNLIMITED, message, length, sender);
        }
        MessageQueue queue = catalog.queueAt(address);
        Profile alias = queue == null ? destinations.aliasAt(address) : null;
        if (alias == null) {
            MessageQueue local = queue != null ? queue : destinations.localQueue(address, sender != null);
            return put(local, Lifetimes.UNLIMITED, length, sender);
        }
        long cap = passThrough(address);
        return Destinations.isOfTopic(alias)
                ? publish(topicOf(address, alias), cap, message, length, sender)
                : put(destinations.targetOf(address, alias), cap, length, sender);
    }

    /** Refuses a message that the queue would not take. Its length is that which {@code MAXMSGL} limits. */
    public void checkTakes(MessageQueue queue, long length, @Nullable Client sender) {
        QueuePolicy policy = queue.policy();
        destinations.checkRights(queue, sender);
        if (!policy.allowsPut()) {
            throw new Refusal(INHIBITED, "The " + queue.definition().describe() + " has PUT(DISABLED)");
        }
        if (length > policy.maxLength()) {
            throw tooLong(length, queue.definition().describe(), policy.maxLength());
        }
        if (queue.backlog().depth() + queue.uncommitted() >= policy.maxDepth()) {
            for (QueueWatcher watcher : queue.watchers()) {
                watcher.refusedAsFull();
            }
            throw new Refusal(
                    LIMIT, "The " + queue.definition().describe() + " is full: its MAXDEPTH is " + policy.maxDepth());
        }
    }

    /** Refuses a message if the name is an alias that takes none, and otherwise returns the cap that it adds. */
    long passThrough(Address name) {
        Profile alias = destinations.aliasAt(name);
        if (alias == null) {
            return Lifetimes.UNLIMITED;
        }
        if (!PUT.isOnIn(alias.attributes())) {
            throw new Refusal(INHIBITED, "The alias " + name + " has PUT(DISABLED)");
        }
        return Lifetimes.capIn(alias.attributes());
    }

    private Route put(MessageQueue queue, long cap, long length, @Nullable Client sender) {
        checkTakes(queue, length, sender);
        if (sender != null) {
            sender.presence().sendsTo(queue);
        }
        return new Route(List.of(queue), cap, Map.of(), isLimited(queue), null);
    }

    private Route publish(Address topic, long cap, EncodedMessage message, long length, @Nullable Client sender) {
        destinations.checkExists(topic);
        if (TopicTree.isPattern(topic)) {
            throw new Refusal(INVALID_DESTINATION, "The " + topic + " has a wildcard, so it can only be subscribed to");
        }
        TopicPolicy policy = directory.policyOf(topic.name());
        if (!policy.allowsPublishing()) {
            throw new Refusal(INHIBITED, "The " + topic + " has PUB(DISABLED)");
        }
        List<MessageQueue> queues = new ArrayList<>();
        List<MessageQueue> forwarders = new ArrayList<>();
        Map<Integer, Long> caps = new HashMap<>();
        boolean limited = false;
        try {
            for (Subscription subscription : catalog.subscriptionsTo(topic, message)) {
                if (wants(subscription, message, sender)) {
                    MessageQueue queue = destinations.queueOf(subscription);
                    if (queue != subscription.queue()) {
                        long ofAlias = passThrough(
                                Address.queue(subscription.queue().profile().get(DEST)));
                        if (ofAlias != Lifetimes.UNLIMITED) {
                            caps.put(queues.size(), ofAlias);
                        }
                        forwarders.add(subscription.queue());
                    }
                    checkTakes(queue, length, null);
                    queue.addUncommitted(1); // Two subscriptions can have one queue, and each needs its place.
                    queues.add(queue);
                    limited |= isLimited(queue);
                }
            }
        } finally {
            queues.forEach(queue -> queue.addUncommitted(-1));
        }
        forwarders.forEach(forwarder -> forwarder.tally().forward(ledger.wallTime()));
        boolean retained = !policy.retainers().isEmpty() && !topic.isTemporary();
        if (retained) {
            policy.retainers()
                    .forEach(object -> queues.add(
                            Objects.requireNonNull(catalog.retentions().get(object))));
        }
        return new Route(queues, Lifetimes.shorter(cap, policy.lifetimeCap()), caps, limited, retained ? topic : null);
    }

    private boolean wants(Subscription subscription, EncodedMessage message, @Nullable Client sender) {
        Change.Subscribed terms = subscription.definition();
        if (terms.source().noLocal() && sender != null && terms.owner().equals(sender.ownerNameFor(terms.source()))) {
            return false;
        }
        Selector selector = subscription.selector();
        boolean matches = selector == null || selector.matches(message, 1);
        if (selector != null) {
            subscription.queue().effort().add(matches ? Event.MATCH : Event.SKIP, 1, ledger.now());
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

    private static Refusal tooLong(long length, String what, long limit) {
        return new Refusal(
                LIMIT, "A message of " + length + " bytes is too long for the " + what + ": its MAXMSGL is " + limit);
    }
}
