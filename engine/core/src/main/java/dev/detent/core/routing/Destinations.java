package dev.detent.core.routing;

import static dev.detent.wire.Refusal.Code.ILLEGAL_STATE;
import static dev.detent.wire.Refusal.Code.INHIBITED;
import static dev.detent.wire.Refusal.Code.INVALID_DESTINATION;
import static dev.detent.wire.Refusal.Code.IN_USE;
import static dev.detent.wire.admin.Attribute.DEST;
import static dev.detent.wire.admin.Attribute.GET;
import static dev.detent.wire.admin.Attribute.TARGET;
import static dev.detent.wire.admin.Attribute.TARGTYPE;

import dev.detent.core.Capacity;
import dev.detent.core.Limits;
import dev.detent.core.client.Client;
import dev.detent.core.delivery.Dispatcher;
import dev.detent.core.index.Footprint;
import dev.detent.core.journal.Change;
import dev.detent.core.journal.Profile;
import dev.detent.core.rights.Users;
import dev.detent.core.state.Catalog;
import dev.detent.core.state.Directory;
import dev.detent.core.state.Ledger;
import dev.detent.core.state.Memory;
import dev.detent.core.state.MessageQueue;
import dev.detent.core.state.Subscription;
import dev.detent.core.state.Weights;
import dev.detent.core.watch.Watchers;
import dev.detent.wire.Address;
import dev.detent.wire.AdminCommand.Subject;
import dev.detent.wire.Names;
import dev.detent.wire.Refusal;
import dev.detent.wire.admin.Right;
import dev.detent.wire.admin.SystemObject;
import dev.detent.wire.settings.Registry;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The rules for finding, creating and deleting queues and temporary destinations. */
public final class Destinations {
    /** They share one name space. */
    public static final List<Subject> QUEUE_TYPES =
            List.of(Subject.QUEUE, Subject.ALIAS, Subject.MODEL, Subject.REMOTE);

    private final Ledger ledger;
    private final Catalog catalog;
    private final Directory directory;
    private final Dispatcher dispatcher;
    private final Capacity capacity;
    private final Limits limits;
    private final Users users;
    private final Watchers watchers;
    private final Remotes remotes;
    private final MessageQueue commandQueue;
    private final Map<Address, Client> temporaryOwners = new HashMap<>();
    private int temporaryTopics;

    public Destinations(
            Ledger ledger,
            Dispatcher dispatcher,
            Capacity capacity,
            Limits limits,
            Users users,
            Watchers watchers,
            Remotes remotes) {
        this.remotes = remotes;
        this.ledger = ledger;
        this.catalog = ledger.state().catalog();
        this.directory = ledger.state().directory();
        this.dispatcher = dispatcher;
        this.capacity = capacity;
        this.limits = limits;
        this.users = users;
        this.watchers = watchers;
        this.commandQueue = catalog.get(SystemObject.COMMAND_QUEUE);
    }

    /** The local queue that a name stands for, itself or as an alias, or null. */
    public @Nullable MessageQueue resolve(String name) {
        Profile alias = directory.find(Subject.ALIAS, name);
        return alias == null ? catalog.queueAt(Address.queue(name)) : resolve(alias);
    }

    /** The local queue that an alias stands for, or null. */
    public @Nullable MessageQueue resolve(Profile alias) {
        return isOfTopic(alias) ? null : catalog.queueAt(Address.queue(alias.get(TARGET)));
    }

    /** Refuses what a subscription's {@code DEST} may not lead to, since that would fail every publication. */
    public void checkFitAsDestination(String name, @Nullable MessageQueue queue) {
        if (queue == null) {
            throw new Refusal(
                    INVALID_DESTINATION,
                    "The DEST " + name + " of a subscription must be a local queue, or an alias of one");
        }
        if (queue == commandQueue) {
            throw new Refusal(Refusal.Code.INVALID_REQUEST, "Publications may not go to the command queue");
        }
        checkIsNoTransmissionQueue(queue);
    }

    /** A message on one must say which engine it is for. */
    public static void checkIsNoTransmissionQueue(MessageQueue queue) {
        if (queue.policy().transmits() && queue.isDurable()) {
            throw new Refusal(
                    INVALID_DESTINATION,
                    "The " + queue.definition().describe()
                            + " has USAGE(XMITQ): send to a remote queue, or to queue://ENGINE/QUEUE");
        }
    }

    public MessageQueue queueToRead(Address given, Client reader, Right right) {
        Address address = remotes.seenFromHere(given);
        if (address.isTopic()) {
            throw new Refusal(INVALID_DESTINATION, "The " + address.checked() + " is not a queue");
        }
        checkMayRead(address, reader);
        Profile alias = aliasAt(address);
        if (alias != null && isOfTopic(alias)) {
            throw new Refusal(INVALID_DESTINATION, "The " + address + " is an alias of a topic: subscribe to that");
        }
        MessageQueue queue = alias == null ? localQueue(address, true) : targetOf(address, alias);
        checkRights(queue, reader, right);
        return queue;
    }

    /** Whether the address is that of a queue which does not exist yet, and which its first use would create. */
    public boolean wouldCreate(Address given) {
        Address address = remotes.seenFromHere(given).checked();
        return address.kind() == Address.Kind.QUEUE
                && !address.namesEngine()
                && isUnused(address.name())
                && users.createsQueuesOnUse();
    }

    /** Whether no queue of any type has the name. */
    public boolean isUnused(String name) {
        return QUEUE_TYPES.stream().allMatch(type -> ledger.state().profileOf(type, name) == null);
    }

    /** Whether messages may be read from the queue under this name. */
    public boolean allowsGet(Address address, MessageQueue queue) {
        Profile alias = aliasAt(address);
        return queue.policy().allowsGet() && (alias == null || GET.isOnIn(alias.attributes()));
    }

    public void checkAllowsGet(Address address, MessageQueue queue) {
        if (!allowsGet(address, queue)) {
            throw new Refusal(INHIBITED, "The " + address + " has GET(DISABLED)");
        }
    }

    /** Where a subscription's messages go. */
    MessageQueue queueOf(Subscription subscription) {
        String name = subscription.queue().profile().get(DEST);
        MessageQueue queue = name.isEmpty() ? subscription.queue() : resolve(name);
        if (queue == null) {
            throw new Refusal(
                    INVALID_DESTINATION,
                    "The " + subscription.definition().describe() + " has DEST(" + name + "), which is no local queue");
        }
        return queue;
    }

    /** Finds a local or temporary queue. If the engine creates queues on first use, it may be asked to. */
    MessageQueue localQueue(Address address, boolean mayCreate) {
        MessageQueue queue = catalog.queueAt(address);
        if (queue != null) {
            return queue;
        }
        checkExists(address);
        if (directory.find(Subject.MODEL, address.name()) != null) {
            throw new Refusal(
                    INVALID_DESTINATION,
                    "The " + address + " is a model, and holds no messages. Name it in "
                            + Registry.TEMPORARY_MODEL.name() + ", and create a temporary queue");
        }
        if (remotes.definitionOf(address) != null) {
            throw new Refusal(INVALID_DESTINATION, "The " + address + " is a remote queue, and holds no messages");
        }
        if (!mayCreate || !users.createsQueuesOnUse()) {
            throw new Refusal(
                    INVALID_DESTINATION,
                    "The " + address + " is not defined"
                            + (mayCreate ? ", and " + Registry.AUTO_CREATE.name() + " is false" : ""));
        }
        return defineWithDefaults(address);
    }

    @Nullable
    Profile aliasAt(Address address) {
        return address.kind() == Address.Kind.QUEUE ? directory.find(Subject.ALIAS, address.name()) : null;
    }

    static boolean isOfTopic(Profile alias) {
        return alias.get(TARGTYPE).equals("TOPIC");
    }

    MessageQueue targetOf(Address address, Profile alias) {
        MessageQueue queue = catalog.queueAt(Address.queue(alias.get(TARGET)));
        if (queue == null) {
            throw dangling(address, alias, "local queue");
        }
        return queue;
    }

    static Refusal dangling(Address address, Profile alias, String expected) {
        return new Refusal(
                INVALID_DESTINATION,
                "The alias " + address + " has TARGET(" + alias.get(TARGET) + "), which is no " + expected);
    }

    /** A message on the command queue is carried out as its sender, so only a client's own may get there. */
    void checkRights(MessageQueue queue, @Nullable Client client, Right right) {
        if (queue != commandQueue) {
            return;
        }
        if (client == null) {
            throw new Refusal(
                    Refusal.Code.NOT_AUTHORISED,
                    "The " + queue.definition().describe() + " takes only what an administrator sends to it");
        }
        client.rights().checkCommandQueue(right);
    }

    public MessageQueue defineWithDefaults(Address address) {
        Names.checkNotGeneric(address.name(), INVALID_DESTINATION);
        return define(
                address, catalog.get(SystemObject.DEFAULT_LOCAL_QUEUE).profile().attributes());
    }

    public MessageQueue define(Address address, Map<String, String> attributes) {
        return create(new Change.QueueDefined(
                ledger.state().nextQueue(), address.checked(), Profile.of(attributes, ledger.wallTime())));
    }

    MessageQueue create(Change.Definition definition) {
        checkRoomForOneMore(Weights.of(definition), definition.isDurable());
        return record(definition);
    }

    /** Refuses a change that would make a definition weigh more than memory allows. */
    public void checkRoomToAlter(long bytesBefore, long bytesAfter) {
        if (bytesAfter > bytesBefore) {
            ledger.memory().check(Memory.Need.ALTERATION, 0, bytesAfter - bytesBefore, "a larger definition");
        }
    }

    /** Changes a queue's attributes. */
    public void redefine(Change.Definition definition) {
        checkRoomToAlter(Weights.of(catalog.get(definition.queue()).definition()), Weights.of(definition));
        record(definition);
    }

    /** Its room must have been checked. */
    MessageQueue record(Change.Definition definition) {
        MessageQueue queue = ledger.define(definition);
        watchers.review(queue);
        return queue;
    }

    public void delete(MessageQueue queue) {
        dispatcher.forget(queue);
        watchers.forget(queue);
        ledger.delete(queue);
    }

    /** Does nothing for one that the client has already, as after a reconnection. An empty model is the default. */
    public void createTemporary(Address address, String model, Client client) {
        Client owner = temporaryOwners.get(address);
        if (owner == client) {
            return;
        }
        if (!address.checked().isTemporary() || owner != null || address.namesEngine()) {
            throw new Refusal(INVALID_DESTINATION, "The " + address + " is not a new temporary destination");
        }
        if (address.isTopic()) {
            checkRoomForOneMore(Weights.of(address), false);
            temporaryTopics++;
            ledger.memory().footprint().add(Footprint.Part.DEFINITIONS, Weights.of(address));
        } else {
            define(address, modelNamed(model).attributes());
        }
        temporaryOwners.put(address, client);
    }

    public void deleteTemporary(Address address, Client client) {
        checkExists(address);
        if (temporaryOwners.get(address) != client) {
            throw new Refusal(ILLEGAL_STATE, "Only the connection that created the " + address + " may delete it");
        }
        if (address.isTopic()) {
            catalog.subscriptionsTo(address).forEach(each -> checkUnused(each.queue(), address.toString()));
            temporaryTopics--;
            ledger.memory().footprint().add(Footprint.Part.DEFINITIONS, -Weights.of(address));
        } else {
            MessageQueue queue = Objects.requireNonNull(catalog.queueAt(address));
            checkUnused(queue, address.toString());
            delete(queue);
        }
        temporaryOwners.remove(address);
    }

    public void checkUnused(MessageQueue queue, String what) {
        if (dispatcher.consumersOf(queue) > 0) {
            throw new Refusal(IN_USE, "The " + what + " has an open consumer");
        }
    }

    void checkMayRead(Address address, Client reader) {
        if (address.checked().namesEngine()) {
            throw new Refusal(
                    INVALID_DESTINATION, "The " + address + " can only be sent to. To read it, connect to its engine");
        }
        checkExists(address);
        if (address.isTemporary() && temporaryOwners.get(address) != reader) {
            throw new Refusal(INVALID_DESTINATION, "Only the connection that created the " + address + " may read it");
        }
    }

    void checkExists(Address address) {
        if (address.checked().isTemporary() && !temporaryOwners.containsKey(address)) {
            throw new Refusal(INVALID_DESTINATION, "The " + address + " has been deleted");
        }
    }

    public void checkRoomForOneMore(long bytes, boolean durable) {
        long all = (long) catalog.all().size() - catalog.retentions().size() + directory.size() + temporaryTopics;
        limits.checkRoom(all - SystemObjects.OBJECTS, Registry.MAX_DESTINATIONS, "destinations");
        ledger.memory().check(Memory.Need.DEFINITION, 0, bytes, "another destination or object");
        if (durable) {
            capacity.checkDisk();
        }
    }

    private Profile modelNamed(String name) {
        Profile model = name.isEmpty()
                ? directory.get(SystemObject.DEFAULT_MODEL_QUEUE)
                : directory.find(Subject.MODEL, Address.queue(name).checked().name());
        if (model == null) {
            throw new Refusal(INVALID_DESTINATION, "The model queue " + name + " is not defined");
        }
        return model;
    }
}
