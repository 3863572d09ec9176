package dev.detent.core;

import static dev.detent.wire.Refusal.Code.ILLEGAL_STATE;
import static dev.detent.wire.Refusal.Code.INVALID_DESTINATION;

import dev.detent.core.journal.Change;
import dev.detent.core.state.Ledger;
import dev.detent.core.state.MessageQueue;
import dev.detent.core.state.Subscription;
import dev.detent.wire.Address;
import dev.detent.wire.Names;
import dev.detent.wire.Refusal;
import dev.detent.wire.Source;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;

/** The rules for making, sharing, replacing and ending subscriptions. */
final class Subscriptions {
    private final Ledger ledger;
    private final Destinations destinations;
    private final Branches branches;
    /** For each non-durable subscription, its consumers, counting those whose client may yet come back. */
    private final Long2IntOpenHashMap users = new Long2IntOpenHashMap();

    Subscriptions(Ledger ledger, Destinations destinations, Branches branches) {
        this.branches = branches;
        this.ledger = ledger;
        this.destinations = destinations;
    }

    /** Finds or makes the subscription for a new consumer, which must later {@link #release} it. */
    MessageQueue acquire(Source source, Client client) {
        Address topic = source.address().checked();
        if (!topic.isTopic() || (source.durable() && topic.isTemporary())) {
            throw new Refusal(INVALID_DESTINATION, "The " + topic + " cannot have such a subscription");
        }
        destinations.checkMayRead(topic, client);
        String name = source.subscription();
        MessageQueue queue = name == null ? destinations.create(termsOf(source, client)) : named(name, source, client);
        if (!source.durable()) {
            users.addTo(queue.id(), 1);
        }
        return queue;
    }

    /** Ends a non-durable subscription with its last consumer. It does nothing for any other kind of queue. */
    void release(MessageQueue queue) {
        if (users.containsKey(queue.id()) && users.addTo(queue.id(), -1) == 1) {
            delete(queue);
        }
    }

    /** The client ID is empty for a subscription that has none. */
    void unsubscribe(String clientId, String name) {
        Names.check(name, "subscription name", INVALID_DESTINATION);
        Subscription subscription = ledger.state().catalog().subscription(clientId, name, true);
        if (subscription == null) {
            throw new Refusal(INVALID_DESTINATION, "This client ID has no durable subscription named " + name);
        }
        checkMayDelete(subscription.queue(), name);
        delete(subscription.queue());
    }

    private MessageQueue named(String name, Source source, Client client) {
        Names.check(name, "subscription name", Refusal.Code.INVALID_REQUEST);
        Change.Subscribed terms = termsOf(source, client);
        if (!source.shared() && terms.owner().isEmpty()) {
            throw new Refusal(ILLEGAL_STATE, "An unshared durable subscription needs a connection with a client ID");
        }
        Subscription existing = ledger.state().catalog().subscription(terms.owner(), name, source.durable());
        if (existing == null) {
            return destinations.create(terms);
        }
        Source before = existing.definition().source();
        if (before.shared() != source.shared()) {
            throw new Refusal(
                    ILLEGAL_STATE,
                    "The subscription " + name + " exists, and is " + (before.shared() ? "" : "not ") + "shared");
        }
        if (before.equals(source)) {
            if (!source.shared()) {
                destinations.checkUnused(existing.queue(), "subscription " + name);
            }
            return existing.queue();
        }
        checkMayDelete(existing.queue(), name);
        delete(existing.queue());
        return ledger.define(terms);
    }

    private Change.Subscribed termsOf(Source source, Client client) {
        return new Change.Subscribed(ledger.state().nextQueue(), source, client.ownerNameFor(source));
    }

    private void checkMayDelete(MessageQueue queue, String name) {
        destinations.checkUnused(queue, "subscription " + name);
        if (branches.holdFrom(queue)) {
            throw new Refusal(ILLEGAL_STATE, "An XA branch holds messages of the subscription " + name);
        }
    }

    private void delete(MessageQueue queue) {
        users.remove(queue.id());
        destinations.delete(queue);
    }
}
