package dev.detent.core.state;

import dev.detent.core.index.Footprint;
import dev.detent.core.journal.Change.Definition;
import dev.detent.core.journal.Change.QueueDefined;
import dev.detent.core.journal.Change.Subscribed;
import dev.detent.core.selector.Selector;
import dev.detent.wire.Address;
import it.unimi.dsi.fastutil.longs.Long2ObjectLinkedOpenHashMap;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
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
    private final TopicTree topics = new TopicTree();

    Catalog(Footprint footprint) {
        this.footprint = footprint;
    }

    void define(Definition definition) {
        MessageQueue existing = find(definition.queue());
        if (existing != null) {
            existing.redefine(definition);
            return;
        }
        MessageQueue queue = new MessageQueue(definition, footprint);
        byId.put(queue.id(), queue);
        if (definition instanceof QueueDefined defined) {
            byAddress.put(defined.address(), queue);
        } else if (definition instanceof Subscribed subscribed) {
            String selector = subscribed.source().selector();
            Subscription subscription =
                    new Subscription(subscribed, selector == null ? null : Selector.parse(selector), queue);
            topics.add(subscription);
            if (subscribed.source().subscription() != null) {
                byName.put(SubscriptionName.of(subscribed), subscription);
            }
        }
    }

    void remove(MessageQueue queue) {
        queue.markDeleted();
        byId.remove(queue.id());
        if (queue.definition() instanceof QueueDefined defined) {
            byAddress.remove(defined.address());
        } else if (queue.definition() instanceof Subscribed subscribed) {
            topics.remove(subscribed.topic(), queue.id());
            byName.remove(SubscriptionName.of(subscribed));
        }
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
        return topics.match(topic);
    }

    /** Finds a durable or shared subscription. The client ID is empty for one that has none. */
    public @Nullable Subscription subscription(String clientId, String name, boolean durable) {
        return byName.get(new SubscriptionName(clientId, name, durable));
    }

    /** The queues of every kind, oldest first. */
    public Collection<MessageQueue> all() {
        return byId.values();
    }
}
