package dev.detent.core.state;

import dev.detent.core.index.Entry;
import dev.detent.core.index.Footprint;
import dev.detent.core.journal.Change.Definition;
import dev.detent.core.journal.Change.QueueDefined;
import dev.detent.core.journal.Change.Retained;
import dev.detent.core.journal.Change.Subscribed;
import dev.detent.core.selector.Selector;
import dev.detent.wire.Address;
import dev.detent.wire.admin.Attribute;
import dev.detent.wire.admin.SystemObject;
import dev.detent.wire.message.EncodedMessage;
import it.unimi.dsi.fastutil.longs.Long2ObjectLinkedOpenHashMap;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The queues and subscriptions, by number and by name. A topic is only a name that subscriptions share. */
public final class Catalog {
    /** Durable subscriptions, shared or not, have one name space, and shared non-durable ones another. */
    private record SubscriptionName(
            String clientId, @Nullable String name, boolean durable) {
        static SubscriptionName of(Subscribed subscribed) {
            return new SubscriptionName(subscribed.owner(), subscribed.source().subscription(), subscribed.isDurable());
        }
    }

    private final Footprint footprint;
    private final Long2ObjectLinkedOpenHashMap<MessageQueue> byId = new Long2ObjectLinkedOpenHashMap<>();
    private final Map<Address, MessageQueue> byAddress = new HashMap<>();
    private final Map<SubscriptionName, Subscription> byName = new HashMap<>();
    private final Map<String, MessageQueue> namedByDescription = new HashMap<>();
    private final Map<String, Set<MessageQueue>> byClientId = new HashMap<>();
    private final Map<String, Integer> destinationUses = new HashMap<>();
    private final NavigableMap<String, MessageQueue> sorted = new TreeMap<>();
    private final Map<String, MessageQueue> retentions = new LinkedHashMap<>();
    private final TopicTree topics = new TopicTree();
    private long topicRevision;

    Catalog(Footprint footprint) {
        this.footprint = footprint;
    }

    void define(Definition definition) {
        MessageQueue existing = find(definition.queue());
        footprint.add(
                Footprint.Part.DEFINITIONS,
                Weights.of(definition) - (existing == null ? 0 : Weights.of(existing.definition())));
        if (existing != null) {
            countDestination(existing, -1);
            existing.redefine(definition);
            countDestination(existing, +1);
            return;
        }
        MessageQueue queue = new MessageQueue(definition, footprint);
        byId.put(queue.id(), queue);
        topicRevision += definition instanceof QueueDefined ? 0 : 1;
        if (definition instanceof QueueDefined defined) {
            byAddress.put(defined.address(), queue);
            sorted.put(sortKeyOf(defined.address()), queue);
        } else if (definition instanceof Retained retained) {
            retentions.put(retained.topicObject(), queue);
        } else if (definition instanceof Subscribed subscribed) {
            String selector = subscribed.source().selector();
            Subscription subscription = new Subscription(selector == null ? null : Selector.parse(selector), queue);
            if (subscribed.source().from() == null) {
                topics.add(subscription);
            }
            countDestination(queue, +1);
            if (subscribed.source().subscription() != null) {
                byName.put(SubscriptionName.of(subscribed), subscription);
                namedByDescription.put(subscribed.describe(), queue);
                byClientId
                        .computeIfAbsent(subscribed.owner(), id -> new HashSet<>(2))
                        .add(queue);
            }
        }
    }

    void remove(MessageQueue queue) {
        queue.markDeleted();
        footprint.add(Footprint.Part.DEFINITIONS, -Weights.of(queue.definition()));
        byId.remove(queue.id());
        topicRevision += queue.definition() instanceof QueueDefined ? 0 : 1;
        if (queue.definition() instanceof QueueDefined defined) {
            byAddress.remove(defined.address());
            sorted.remove(sortKeyOf(defined.address()));
        } else if (queue.definition() instanceof Retained retained) {
            retentions.remove(retained.topicObject());
        } else if (queue.definition() instanceof Subscribed subscribed) {
            if (subscribed.source().from() == null) {
                topics.remove(subscribed.topic(), queue.id());
            }
            countDestination(queue, -1);
            if (byName.remove(SubscriptionName.of(subscribed)) != null) {
                namedByDescription.remove(subscribed.describe(), queue);
                byClientId.computeIfPresent(
                        subscribed.owner(), (id, all) -> all.remove(queue) && all.isEmpty() ? null : all);
            }
        }
    }

    public MessageQueue get(SystemObject queue) {
        return Objects.requireNonNull(queueAt(Address.queue(queue.objectName())));
    }

    /** Finds a queue or named subscription by what {@link Definition#describe} says of it. */
    public @Nullable MessageQueue describedAs(String description) {
        for (Address.Kind kind : List.of(Address.Kind.QUEUE, Address.Kind.TEMPORARY_QUEUE)) {
            String start = new Address(kind, "").toString();
            if (description.startsWith(start)) {
                return queueAt(new Address(kind, description.substring(start.length())));
            }
        }
        return namedByDescription.get(description);
    }

    /** The names that subscriptions have as their {@code DEST}. Not to be changed. */
    public Set<String> subscriptionDestinations() {
        return destinationUses.keySet();
    }

    /** Local and temporary queues in the order of their names, from this name on. */
    public Collection<MessageQueue> queuesFrom(String name) {
        return sorted.tailMap(name).values();
    }

    /** What each topic object retains, by its name. Not to be changed. */
    public Map<String, MessageQueue> retentions() {
        return retentions;
    }

    public @Nullable Entry findEntry(long queue, long key) {
        MessageQueue found = find(queue);
        return found == null ? null : found.backlog().find(key);
    }

    boolean hasEntry(long queue, long key) {
        return findEntry(queue, key) != null;
    }

    /** It rises whenever a subscription or a retention comes or goes. */
    public long topicRevision() {
        return topicRevision;
    }

    /** The local and temporary queues. */
    public int queueCount() {
        return byAddress.size();
    }

    public @Nullable MessageQueue find(long id) {
        return byId.get(id);
    }

    public MessageQueue get(long id) {
        MessageQueue queue = find(id);
        if (queue == null) {
            throw new IllegalStateException("Queue " + id + " is not defined");
        }
        return queue;
    }

    public @Nullable MessageQueue queueAt(Address address) {
        return byAddress.get(address);
    }

    public Collection<Subscription> subscriptionsTo(Address topic) {
        return topics.match(topic, null);
    }

    /** Those of them that may want the message. */
    public Collection<Subscription> subscriptionsTo(Address topic, EncodedMessage message) {
        return topics.match(topic, message);
    }

    /** Finds a durable or shared subscription. The client ID is empty for one that has none. */
    public @Nullable Subscription subscription(String clientId, String name, boolean durable) {
        return byName.get(new SubscriptionName(clientId, name, durable));
    }

    /** The durable and shared subscriptions under a client ID. Not to be changed. */
    public Set<MessageQueue> subscriptionsOf(String clientId) {
        return byClientId.getOrDefault(clientId, Set.of());
    }

    /** The queues of every kind, oldest first. */
    public Collection<MessageQueue> all() {
        return byId.values();
    }

    private void countDestination(MessageQueue queue, int change) {
        String name = queue.profile().get(Attribute.DEST);
        if (!name.isEmpty()) {
            destinationUses.merge(name, change, (uses, more) -> uses + more == 0 ? null : uses + more);
        }
    }

    /** No name holds a control character, so this keeps the order and tells the two kinds apart. */
    private static String sortKeyOf(Address address) {
        return address.isTemporary() ? address.name() + "\0" : address.name();
    }
}
