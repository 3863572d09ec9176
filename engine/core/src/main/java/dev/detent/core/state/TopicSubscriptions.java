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

/** The subscriptions to one topic or pattern. Those that select by equality are indexed by the values they want. */
final class TopicSubscriptions {
    private record FieldIndex(IndexedField field, Int2ObjectOpenHashMap<Set<Subscription>> byHash) {
        Set<Subscription> matching(EncodedMessage message) {
            long hash = field.hashIn(message);
            return hash == IndexedField.ABSENT ? Set.of() : byHash.getOrDefault((int) hash, Set.of());
        }
    }

    private record Key(String identifier, int hash) {}

    private record Member(
            Subscription subscription, @Nullable List<Key> keys) {}

    private final Map<Long, Member> members = new LinkedHashMap<>(2);
    private final Set<Subscription> unindexed = new LinkedHashSet<>(2);
    private final Map<String, FieldIndex> indexes = new LinkedHashMap<>(0);

    void add(Subscription subscription) {
        Selector selector = subscription.selector();
        Lookup lookup = selector == null ? null : Lookup.of(selector);
        List<Key> keys = lookup == null ? null : keysFor(lookup);
        members.put(subscription.queue().id(), new Member(subscription, keys));
        if (keys == null) {
            unindexed.add(subscription);
            return;
        }
        for (Key key : keys) {
            indexes.computeIfAbsent(
                            key.identifier,
                            name -> new FieldIndex(new IndexedField(name), new Int2ObjectOpenHashMap<>()))
                    .byHash
                    .compute(
                            key.hash,
                            (hash, indexed) -> SmallSets.with(indexed == null ? Set.of() : indexed, subscription));
        }
    }

    void remove(long queue) {
        Member member = Objects.requireNonNull(members.remove(queue));
        unindexed.remove(member.subscription);
        for (Key key : member.keys == null ? List.<Key>of() : member.keys) {
            indexes.computeIfPresent(key.identifier, (name, index) -> {
                index.byHash.computeIfPresent(key.hash, (hash, indexed) -> {
                    Set<Subscription> left = SmallSets.without(indexed, member.subscription);
                    return left.isEmpty() ? null : left;
                });
                return index.byHash.isEmpty() ? null : index;
            });
        }
    }

    /** Those whose selector may match the message, each once. Without a message, all. */
    Collection<Subscription> candidatesFor(@Nullable EncodedMessage message) {
        if (indexes.isEmpty() && message != null) {
            return unindexed;
        }
        if (message == null) {
            return members.values().stream().map(Member::subscription).toList();
        }
        if (unindexed.isEmpty() && indexes.size() == 1) {
            return indexes.values().iterator().next().matching(message);
        }
        Set<Subscription> found = new LinkedHashSet<>(unindexed);
        indexes.values().forEach(index -> found.addAll(index.matching(message)));
        return found;
    }

    boolean isEmpty() {
        return members.isEmpty();
    }

    /** Of the terms of an {@code AND} it takes the one that the fewest others share. Null if it cannot be indexed. */
    private @Nullable List<Key> keysFor(Lookup lookup) {
        List<Key> keys = new ArrayList<>();
        if (lookup instanceof Lookup.Equal equal) {
            IndexedField field = new IndexedField(equal.identifier());
            IntSet hashes = new IntLinkedOpenHashSet(2);
            boolean usable = equal.values().stream().allMatch(value -> field.addHashesOf(value, hashes));
            hashes.forEach(hash -> keys.add(new Key(equal.identifier(), hash)));
            return usable ? keys : null;
        }
        if (lookup instanceof Lookup.AnyOf any) {
            for (Lookup choice : any.choices()) {
                List<Key> more = keysFor(choice);
                if (more == null) {
                    return null;
                }
                keys.addAll(more);
            }
            return keys;
        }
        return ((Lookup.AllOf) lookup)
                .terms().stream()
                        .map(this::keysFor)
                        .filter(Objects::nonNull)
                        .min(Comparator.comparingLong(this::sharersOf))
                        .orElse(null);
    }

    private long sharersOf(List<Key> keys) {
        long sharers = 0;
        for (Key key : keys) {
            FieldIndex index = indexes.get(key.identifier);
            sharers += index == null
                    ? 0
                    : index.byHash.getOrDefault(key.hash, Set.of()).size();
        }
        return sharers;
    }
}
