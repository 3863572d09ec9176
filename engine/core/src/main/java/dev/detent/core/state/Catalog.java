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
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The queues and subscriptions, by number and by name. A topic is only a name that subscriptions share. */
public final class Catalog {
    private record DurableName(String clientId, @Nullable String name) {}

    private final Footprint footprint;
    private final Long2ObjectLinkedOpenHashMap<MessageQueue> byId = new Long2ObjectLinkedOpenHashMap<>();
    private final Map<Address, MessageQueue> byAddress = new HashMap<>();
    private final Map<Address, Map<Long, Subscription>> byTopic = new HashMap<>();
    private final Map<DurableName, Subscription> byDurableName = new HashMap<>();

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
            String selector = subscribed.selector();
            Subscription subscription =
                    new Subscription(subscribed, selector == null ? null : Selector.parse(selector), queue);
            byTopic.computeIfAbsent(subscribed.topic(), topic -> new LinkedHashMap<>())
                    .put(queue.id(), subscription);
            if (subscribed.isDurable()) {
                byDurableName.put(new DurableName(subscribed.owner(), subscribed.name()), subscription);
            }
        }
    }

    void remove(MessageQueue queue) {
        queue.markDeleted();
        byId.remove(queue.id());
        if (queue.definition() instanceof QueueDefined defined) {
            byAddress.remove(defined.address());
        } else if (queue.definition() instanceof Subscribed subscribed) {
            Map<Long, Subscription> siblings = Objects.requireNonNull(byTopic.get(subscribed.topic()));
            siblings.remove(queue.id());
            if (siblings.isEmpty()) {
                byTopic.remove(subscribed.topic());
            }
            byDurableName.remove(new DurableName(subscribed.owner(), subscribed.name()));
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
        Map<Long, Subscription> subscriptions = byTopic.get(topic);
        return subscriptions == null ? List.of() : subscriptions.values();
    }

    public @Nullable Subscription durableSubscription(String clientId, String name) {
        return byDurableName.get(new DurableName(clientId, name));
    }

    /** The queues of every kind, oldest first. */
    public Collection<MessageQueue> all() {
        return byId.values();
    }
}
