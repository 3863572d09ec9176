package dev.detent.core.state;

import dev.detent.core.index.SmallSets;
import dev.detent.core.selector.IndexedField;
import dev.detent.core.selector.Lookup;
import dev.detent.core.selector.Selector;
import dev.detent.wire.message.EncodedMessage;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntLinkedOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The subscriptions to one topic or pattern. Those that select by equality are filed under the values they want. */
final class TopicSubscriptions {
    private record Shelf(IndexedField field, Int2ObjectOpenHashMap<Set<Subscription>> byHash) {
        Set<Subscription> filedFor(EncodedMessage message) {
            long hash = field.hashIn(message);
            return hash == IndexedField.ABSENT ? Set.of() : byHash.getOrDefault((int) hash, Set.of());
        }
    }

    private record Label(String identifier, int hash) {}

    private record Member(
            Subscription subscription, @Nullable List<Label> labels) {}

    private final Map<Long, Member> members = new LinkedHashMap<>(2);
    private final Set<Subscription> unfiled = new LinkedHashSet<>(2);
    private final Map<String, Shelf> shelves = new LinkedHashMap<>(0);

    void add(Subscription subscription) {
        Selector selector = subscription.selector();
        Lookup lookup = selector == null ? null : Lookup.of(selector);
        List<Label> labels = lookup == null ? null : labelsFor(lookup);
        members.put(subscription.queue().id(), new Member(subscription, labels));
        if (labels == null) {
            unfiled.add(subscription);
            return;
        }
        for (Label label : labels) {
            shelves.computeIfAbsent(
                            label.identifier, name -> new Shelf(new IndexedField(name), new Int2ObjectOpenHashMap<>()))
                    .byHash
                    .compute(
                            label.hash,
                            (hash, filed) -> SmallSets.with(filed == null ? Set.of() : filed, subscription));
        }
    }

    void remove(long queue) {
        Member member = Objects.requireNonNull(members.remove(queue));
        unfiled.remove(member.subscription);
        for (Label label : member.labels == null ? List.<Label>of() : member.labels) {
            shelves.computeIfPresent(label.identifier, (name, shelf) -> {
                shelf.byHash.computeIfPresent(label.hash, (hash, filed) -> {
                    Set<Subscription> left = SmallSets.without(filed, member.subscription);
                    return left.isEmpty() ? null : left;
                });
                return shelf.byHash.isEmpty() ? null : shelf;
            });
        }
    }

    /** Those whose selector may match the message, each once. Without a message, all. */
    Collection<Subscription> candidatesFor(@Nullable EncodedMessage message) {
        if (shelves.isEmpty() && message != null) {
            return unfiled;
        }
        if (message == null) {
            return members.values().stream().map(Member::subscription).toList();
        }
        if (unfiled.isEmpty() && shelves.size() == 1) {
            return shelves.values().iterator().next().filedFor(message);
        }
        Set<Subscription> found = new LinkedHashSet<>(unfiled);
        shelves.values().forEach(shelf -> found.addAll(shelf.filedFor(message)));
        return found;
    }

    boolean isEmpty() {
        return members.isEmpty();
    }

    /** Of the terms of an {@code AND} it takes the one that the fewest others share. Null if it cannot be filed. */
    private @Nullable List<Label> labelsFor(Lookup lookup) {
        List<Label> labels = new ArrayList<>();
        if (lookup instanceof Lookup.Equal equal) {
            IndexedField field = new IndexedField(equal.identifier());
            IntSet hashes = new IntLinkedOpenHashSet(2);
            boolean usable = equal.values().stream().allMatch(value -> field.addHashesOf(value, hashes));
            hashes.forEach(hash -> labels.add(new Label(equal.identifier(), hash)));
            return usable ? labels : null;
        }
        if (lookup instanceof Lookup.AnyOf any) {
            for (Lookup choice : any.choices()) {
                List<Label> more = labelsFor(choice);
                if (more == null) {
                    return null;
                }
                labels.addAll(more);
            }
            return labels;
        }
        return ((Lookup.AllOf) lookup)
                .terms().stream()
                        .map(this::labelsFor)
                        .filter(Objects::nonNull)
                        .min(Comparator.comparingLong(this::crowdAt))
                        .orElse(null);
    }

    private long crowdAt(List<Label> labels) {
        long crowd = 0;
        for (Label label : labels) {
            Shelf shelf = shelves.get(label.identifier);
            crowd += shelf == null
                    ? 0
                    : shelf.byHash.getOrDefault(label.hash, Set.of()).size();
        }
        return crowd;
    }
}
