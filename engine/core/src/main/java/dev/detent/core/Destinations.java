package dev.detent.core;

import static dev.detent.wire.Refusal.Code.ILLEGAL_STATE;
import static dev.detent.wire.Refusal.Code.INVALID_DESTINATION;

import dev.detent.core.delivery.Dispatcher;
import dev.detent.core.journal.Change;
import dev.detent.core.selector.Selector;
import dev.detent.core.state.Catalog;
import dev.detent.core.state.Ledger;
import dev.detent.core.state.MessageQueue;
import dev.detent.core.state.Subscription;
import dev.detent.wire.Address;
import dev.detent.wire.Names;
import dev.detent.wire.Refusal;
import dev.detent.wire.message.EncodedMessage;
import dev.detent.wire.settings.Registry;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The rules for finding, creating and deleting queues, subscriptions and temporary destinations. */
final class Destinations {
    private final Ledger ledger;
    private final Catalog catalog;
    private final Dispatcher dispatcher;
    private final Capacity capacity;
    private final int limit;
    private final boolean autoCreate;
    private final Map<Address, Client> temporaryOwners = new HashMap<>();
    private int temporaryTopics;

    Destinations(Ledger ledger, Dispatcher dispatcher, Capacity capacity, int limit, boolean autoCreate) {
        this.ledger = ledger;
        this.catalog = ledger.state().catalog();
        this.dispatcher = dispatcher;
        this.capacity = capacity;
        this.limit = limit;
        this.autoCreate = autoCreate;
    }

    /** The queues that a message should reach. */
    List<MessageQueue> route(EncodedMessage message, Client sender) {
        Address address = message.header().destination();
        if (!address.isTopic()) {
            MessageQueue queue = queueAt(address);
            if (queue.backlog().size() + queue.uncommitted() >= queue.maxDepth()) {
                throw new Refusal(
                        Refusal.Code.LIMIT, "The " + address + " is full: its MAXDEPTH is " + queue.maxDepth());
            }
            return List.of(queue);
        }
        checkExists(address);
        List<MessageQueue> queues = new ArrayList<>();
        for (Subscription subscription : catalog.subscriptionsTo(address)) {
            Change.Subscribed terms = subscription.definition();
            boolean isLocal =
                    terms.noLocal() && terms.owner().equals(terms.isDurable() ? sender.clientId() : sender.name());
            Selector selector = subscription.selector();
            if (!isLocal && (selector == null || selector.matches(message, 1))) {
                queues.add(subscription.queue());
            }
        }
        return queues;
    }

    MessageQueue queueToRead(Address address, Client reader) {
        if (address.isTopic()) {
            throw new Refusal(INVALID_DESTINATION, "The " + address.checked() + " is not a queue");
        }
        checkMayRead(address, reader);
        return queueAt(address);
    }

    MessageQueue define(Address address, Map<String, String> attributes) {
        return create(new Change.QueueDefined(ledger.state().nextQueue(), address.checked(), attributes));
    }

    MessageQueue subscribe(Address topic, @Nullable String selector, boolean noLocal, Client client) {
        checkMayRead(topic, client);
        return create(new Change.Subscribed(ledger.state().nextQueue(), topic, selector, noLocal, client.name(), null));
    }

    /** Finds or makes a durable subscription. One of that name with other terms is replaced. */
    MessageQueue subscribeDurably(
            Address topic, @Nullable String selector, boolean noLocal, Client client, String name) {
        if (topic.checked().kind() != Address.Kind.TOPIC) {
            throw new Refusal(INVALID_DESTINATION, "The " + topic + " cannot have a durable subscription");
        }
        Names.check(name, "subscription name", Refusal.Code.INVALID_REQUEST);
        String clientId = client.clientId();
        if (clientId == null) {
            throw new Refusal(ILLEGAL_STATE, "A durable subscription needs a connection with a client ID");
        }
        Subscription existing = catalog.durableSubscription(clientId, name);
        if (existing != null) {
            checkUnused(existing.queue(), "subscription " + name);
            Change.Subscribed terms = existing.definition();
            if (terms.topic().equals(topic)
                    && Objects.equals(terms.selector(), selector)
                    && terms.noLocal() == noLocal) {
                return existing.queue();
            }
            ledger.delete(existing.queue());
        }
        Change.Subscribed terms =
                new Change.Subscribed(ledger.state().nextQueue(), topic, selector, noLocal, clientId, name);
        return existing == null ? create(terms) : ledger.define(terms);
    }

    void unsubscribe(@Nullable String clientId, String name) {
        Names.check(name, "subscription name", INVALID_DESTINATION);
        Subscription subscription = clientId == null ? null : catalog.durableSubscription(clientId, name);
        if (subscription == null) {
            throw new Refusal(INVALID_DESTINATION, "This client ID has no durable subscription named " + name);
        }
        checkUnused(subscription.queue(), "subscription " + name);
        ledger.delete(subscription.queue());
    }

    void createTemporary(Address address, Client owner) {
        if (!address.checked().isTemporary() || temporaryOwners.containsKey(address)) {
            throw new Refusal(INVALID_DESTINATION, "The " + address + " is not a new temporary destination");
        }
        if (address.isTopic()) {
            checkRoomForOneMore();
            temporaryTopics++;
        } else {
            define(address, Map.of());
        }
        temporaryOwners.put(address, owner);
    }

    void deleteTemporary(Address address, Client client) {
        checkExists(address);
        if (temporaryOwners.get(address) != client) {
            throw new Refusal(ILLEGAL_STATE, "Only the connection that created the " + address + " may delete it");
        }
        if (address.isTopic()) {
            catalog.subscriptionsTo(address).forEach(each -> checkUnused(each.queue(), address.toString()));
            temporaryTopics--;
        } else {
            MessageQueue queue = queueAt(address);
            checkUnused(queue, address.toString());
            ledger.delete(queue);
        }
        temporaryOwners.remove(address);
    }

    void checkUnused(MessageQueue queue, String what) {
        if (dispatcher.consumersOf(queue) > 0) {
            throw new Refusal(ILLEGAL_STATE, "The " + what + " has an open consumer");
        }
    }

    private MessageQueue queueAt(Address address) {
        MessageQueue queue = catalog.queueAt(address);
        if (queue != null) {
            return queue;
        }
        checkExists(address);
        if (!autoCreate) {
            throw new Refusal(
                    INVALID_DESTINATION,
                    "The " + address + " is not defined, and " + Registry.AUTO_CREATE.name() + " is false");
        }
        return define(address, Map.of());
    }

    private void checkExists(Address address) {
        if (address.checked().isTemporary() && !temporaryOwners.containsKey(address)) {
            throw new Refusal(INVALID_DESTINATION, "The " + address + " has been deleted");
        }
    }

    private void checkMayRead(Address address, Client reader) {
        checkExists(address);
        if (address.isTemporary() && temporaryOwners.get(address) != reader) {
            throw new Refusal(INVALID_DESTINATION, "Only the connection that created the " + address + " may read it");
        }
    }

    private MessageQueue create(Change.Definition definition) {
        checkRoomForOneMore();
        if (definition.isDurable()) {
            capacity.checkDisk();
        }
        return ledger.define(definition);
    }

    private void checkRoomForOneMore() {
        Limits.checkRoom(
                (long) catalog.all().size() + temporaryTopics, limit, "destinations", Registry.MAX_DESTINATIONS);
    }
}
