package dev.detent.core.routing;

import static dev.detent.wire.Refusal.Code.ILLEGAL_STATE;
import static dev.detent.wire.Refusal.Code.INVALID_DESTINATION;

import dev.detent.core.client.Branches;
import dev.detent.core.client.Client;
import dev.detent.core.journal.Change;
import dev.detent.core.journal.Profile;
import dev.detent.core.retention.ArchiveReader;
import dev.detent.core.retention.Retentions;
import dev.detent.core.state.Feeder;
import dev.detent.core.state.Ledger;
import dev.detent.core.state.MessageQueue;
import dev.detent.core.state.Subscription;
import dev.detent.core.state.TopicPolicy;
import dev.detent.core.state.Weights;
import dev.detent.wire.Address;
import dev.detent.wire.Names;
import dev.detent.wire.Refusal;
import dev.detent.wire.Source;
import dev.detent.wire.Start;
import dev.detent.wire.admin.Attribute;
import dev.detent.wire.admin.Form;
import dev.detent.wire.admin.SystemObject;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The rules for making, sharing, replacing and ending subscriptions. */
public final class Subscriptions {
    private static final List<Attribute> FROM_MODEL = List.of(
            Attribute.MAXDEPTH,
            Attribute.MAXMSGL,
            Attribute.PUT,
            Attribute.GET,
            Attribute.MSGDLVSQ,
            Attribute.BOTHRESH,
            Attribute.BOQNAME,
            Attribute.CAPEXPRY,
            Attribute.EXPQNAME);

    private final Ledger ledger;
    private final Destinations destinations;
    private final Branches branches;
    private final Retentions retentions;
    /** For each non-durable subscription, its consumers, counting those whose client may yet come back. */
    private final Long2IntOpenHashMap users = new Long2IntOpenHashMap();

    public Subscriptions(Ledger ledger, Destinations destinations, Branches branches, Retentions retentions) {
        this.retentions = retentions;
        this.branches = branches;
        this.ledger = ledger;
        this.destinations = destinations;
    }

    /** Finds or makes the subscription for a new consumer, which must later {@link #release} it. */
    public MessageQueue acquire(Source source, Client client) {
        Address topic = source.address().checked();
        if (!topic.isTopic() || (source.durable() && topic.isTemporary())) {
            throw new Refusal(INVALID_DESTINATION, "The " + topic + " cannot have such a subscription");
        }
        destinations.checkMayRead(topic, client);
        String name = source.subscription();
        if (name == null || !client.isRestoring() || find(name, source, client) == null) {
            checkAllowed(source);
        }
        MessageQueue queue;
        if (source.from() != null) {
            queue = following(source, source.from(), client);
        } else {
            queue = name == null ? create(source, client.ownerNameFor(source), Map.of()) : named(name, source, client);
        }
        if (!source.durable()) {
            users.addTo(queue.id(), 1);
        }
        return queue;
    }

    public MessageQueue create(Source source, String owner, Map<String, String> attributes) {
        return destinations.create(termsOf(source, owner, attributes));
    }

    /** Ends a non-durable subscription with its last consumer. It does nothing for any other kind of queue. */
    public void release(MessageQueue queue) {
        if (users.containsKey(queue.id()) && users.addTo(queue.id(), -1) == 1) {
            delete(queue);
        }
    }

    /** The client ID is empty for a subscription that has none. */
    public void unsubscribe(String clientId, String name, Consumer<MessageQueue> checkRight) {
        Names.check(name, "subscription name", INVALID_DESTINATION);
        Subscription subscription = ledger.state().catalog().subscription(clientId, name, true);
        if (subscription == null) {
            throw new Refusal(INVALID_DESTINATION, "This client ID has no durable subscription named " + name);
        }
        checkRight.accept(subscription.queue());
        checkMayDelete(subscription.queue(), name);
        delete(subscription.queue());
    }

    /** It keeps strict order, so that all before a message's position has been consumed when that message has. */
    private MessageQueue following(Source source, Start start, Client client) {
        if (source.subscription() != null || source.noLocal()) {
            throw new Refusal(
                    INVALID_DESTINATION,
                    "A consumer that starts from a position or time keeps its own place, so it cannot be durable, shared or noLocal");
        }
        ArchiveReader reader = retentions.reader(source, start);
        MessageQueue queue = create(source, client.ownerNameFor(source), Map.of(Attribute.STRICTORD.name(), Form.YES));
        reader.attachTo(queue);
        return queue;
    }

    private MessageQueue named(String name, Source source, Client client) {
        Names.check(name, "subscription name", Refusal.Code.INVALID_REQUEST);
        Change.Subscribed terms = termsOf(source, client.ownerNameFor(source), ownedBy(client));
        if (!source.shared() && terms.owner().isEmpty()) {
            throw new Refusal(ILLEGAL_STATE, "An unshared durable subscription needs a connection with a client ID");
        }
        Subscription existing = find(name, source, client);
        if (existing == null) {
            return destinations.create(terms);
        }
        client.rights().checkOwns(existing.queue());
        String destination = existing.queue().profile().get(Attribute.DEST);
        if (!destination.isEmpty()) {
            throw new Refusal(
                    ILLEGAL_STATE,
                    "The subscription " + name + " delivers to the queue " + destination + ": read that");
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
            if (client.rights().claims(existing.queue())) {
                Profile profile = existing.queue().profile();
                destinations.redefine(
                        existing.definition().with(profile.replaced(profile.with(ownedBy(client)), ledger.wallTime())));
            }
            return existing.queue();
        }
        client.rights().checkMayEnd(existing.queue());
        checkMayDelete(existing.queue(), name);
        destinations.checkRoomToAlter(Weights.of(existing.definition()), Weights.of(terms));
        delete(existing.queue());
        return destinations.record(terms);
    }

    private static Map<String, String> ownedBy(Client client) {
        return Map.of(Attribute.SUBUSER.name(), client.rights().user());
    }

    private @Nullable Subscription find(String name, Source source, Client client) {
        return ledger.state().catalog().subscription(client.ownerNameFor(source), name, source.durable());
    }

    private void checkAllowed(Source source) {
        TopicPolicy policy =
                ledger.state().directory().policyOf(source.address().name());
        if (!policy.allowsSubscribing() || (source.durable() && !policy.allowsDurables())) {
            throw new Refusal(
                    Refusal.Code.INHIBITED,
                    "The " + source.address() + " has "
                            + (policy.allowsSubscribing() ? "DURSUB(NO)" : "SUB(DISABLED)"));
        }
    }

    /** Of its model's attributes a subscription takes those that bound it, and that say what becomes of its messages. */
    private Change.Subscribed termsOf(Source source, String owner, Map<String, String> own) {
        Profile model = ledger.state()
                .directory()
                .get(source.durable() ? SystemObject.DURABLE_MODEL_QUEUE : SystemObject.NON_DURABLE_MODEL_QUEUE);
        Map<String, String> attributes = new HashMap<>(own);
        FROM_MODEL.forEach(attribute -> attributes.put(attribute.name(), model.get(attribute)));
        return new Change.Subscribed(
                ledger.state().nextQueue(), source, owner, Profile.of(attributes, ledger.wallTime()));
    }

    private void checkMayDelete(MessageQueue queue, String name) {
        destinations.checkUnused(queue, "subscription " + name);
        if (branches.holdFrom(queue)) {
            throw new Refusal(Refusal.Code.IN_USE, "An XA branch holds messages of the subscription " + name);
        }
    }

    private void delete(MessageQueue queue) {
        users.remove(queue.id());
        Feeder feeder = queue.feeder();
        if (feeder != null) {
            feeder.detach();
        }
        destinations.delete(queue);
    }
}
