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
import dev.detent.core.state.TopicTree;
import dev.detent.wire.Address;
import dev.detent.wire.Refusal;
import dev.detent.wire.message.EncodedMessage;
import dev.detent.wire.settings.Registry;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The rules for finding, creating and deleting queues and temporary destinations. */
final class Destinations {
    private final Ledger ledger;
    private final Catalog catalog;
    private final Dispatcher dispatcher;
    private final Capacity capacity;
    private final Limits limits;
    private final Users users;
    private final Map<Address, Client> temporaryOwners = new HashMap<>();
    private int temporaryTopics;

    Destinations(Ledger ledger, Dispatcher dispatcher, Capacity capacity, Limits limits, Users users) {
        this.ledger = ledger;
        this.catalog = ledger.state().catalog();
        this.dispatcher = dispatcher;
        this.capacity = capacity;
        this.limits = limits;
        this.users = users;
    }

    /** The queues that a message should reach. */
    List<MessageQueue> route(EncodedMessage message, Client sender) {
        Address address = message.header().destination();
        if (!address.isTopic()) {
            MessageQueue queue = queueAt(address);
            int maxDepth = queue.policy().maxDepth();
            if (queue.backlog().size() + queue.uncommitted() >= maxDepth) {
                throw new Refusal(Refusal.Code.LIMIT, "The " + address + " is full: its MAXDEPTH is " + maxDepth);
            }
            return List.of(queue);
        }
        checkExists(address);
        if (TopicTree.isPattern(address)) {
            throw new Refusal(
                    INVALID_DESTINATION, "The " + address + " has a wildcard, so it can only be subscribed to");
        }
        List<MessageQueue> queues = new ArrayList<>();
        for (Subscription subscription : catalog.subscriptionsTo(address)) {
            Change.Subscribed terms = subscription.definition();
            boolean isLocal = terms.source().noLocal() && terms.owner().equals(sender.ownerNameFor(terms.source()));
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

    MessageQueue create(Change.Definition definition) {
        checkRoomForOneMore();
        if (definition.isDurable()) {
            capacity.checkDisk();
        }
        return ledger.define(definition);
    }

    void delete(MessageQueue queue) {
        dispatcher.forget(queue);
        ledger.delete(queue);
    }

    /** Does nothing for one that the client has already, as after a reconnection. */
    void createTemporary(Address address, Client client) {
        Client owner = temporaryOwners.get(address);
        if (owner == client) {
            return;
        }
        if (!address.checked().isTemporary() || owner != null) {
            throw new Refusal(INVALID_DESTINATION, "The " + address + " is not a new temporary destination");
        }
        if (address.isTopic()) {
            checkRoomForOneMore();
            temporaryTopics++;
        } else {
            define(address, Map.of());
        }
        temporaryOwners.put(address, client);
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
            delete(queue);
        }
        temporaryOwners.remove(address);
    }

    void checkUnused(MessageQueue queue, String what) {
        if (dispatcher.consumersOf(queue) > 0) {
            throw new Refusal(ILLEGAL_STATE, "The " + what + " has an open consumer");
        }
    }

    void checkMayRead(Address address, Client reader) {
        checkExists(address);
        if (address.isTemporary() && temporaryOwners.get(address) != reader) {
            throw new Refusal(INVALID_DESTINATION, "Only the connection that created the " + address + " may read it");
        }
    }

    private MessageQueue queueAt(Address address) {
        MessageQueue queue = catalog.queueAt(address);
        if (queue != null) {
            return queue;
        }
        checkExists(address);
        if (!users.createsQueuesOnUse()) {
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

    private void checkRoomForOneMore() {
        limits.checkRoom((long) catalog.all().size() + temporaryTopics, Registry.MAX_DESTINATIONS, "destinations");
    }
}
