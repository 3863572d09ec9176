package dev.detent.core.delivery;

import dev.detent.core.index.Entry;
import dev.detent.core.index.Footprint;
import dev.detent.core.index.SmallSets;
import dev.detent.core.index.StoredMessage;
import dev.detent.core.state.Ledger;
import dev.detent.core.state.Memory;
import dev.detent.core.state.MessageQueue;
import dev.detent.core.state.Weights;
import it.unimi.dsi.fastutil.longs.Long2ObjectLinkedOpenHashMap;
import it.unimi.dsi.fastutil.objects.ObjectLinkedOpenHashSet;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Who may take each message group of a queue. A group has one holder at a time. It stays with its consumer until that
 * closes, the group's last message is consumed, or the consumer holds none of it and leaves it waiting. A queue in
 * strict order is one group, which only closing moves.
 */
final class Groups {
    private static final long PATIENCE_MILLIS = 1000;
    /** So many groups with no messages are remembered for their consumer. */
    private static final int IDLE_GROUPS = 10_000;

    private static final long WHOLE_QUEUE = -1;

    private final Ledger ledger;
    private final MessageQueue queue;
    private final Runnable emptied;
    private final Long2ObjectLinkedOpenHashMap<Group> byId = new Long2ObjectLinkedOpenHashMap<>(0);
    private final ObjectLinkedOpenHashSet<Group> idle = new ObjectLinkedOpenHashSet<>(0);

    Groups(Ledger ledger, MessageQueue queue, Runnable emptied) {
        this.ledger = ledger;
        this.queue = queue;
        this.emptied = emptied;
    }

    /** The entry's group, which the caller is about to use. */
    Group of(Entry entry) {
        Group group = byId.get(idOf(entry));
        if (group == null) {
            group = new Group(idOf(entry));
            byId.put(group.id, group);
            ledger.memory().footprint().add(Footprint.Part.CLIENTS, Weights.GROUP);
        }
        idle.remove(group);
        return group;
    }

    boolean isHeldByAnother(Entry entry, Consumer consumer) {
        Group group = byId.get(idOf(entry));
        return group != null && group.held > 0 && group.owner != consumer;
    }

    void hold(Entry entry, @Nullable Consumer consumer) {
        Group group = of(entry);
        group.held++;
        group.sample = entry.key();
        group.stalledSince = group.stalledSince == 0 ? ledger.now() : group.stalledSince;
        group.neglectedSince = 0;
        if (consumer != null) {
            setOwner(group, consumer);
        }
    }

    void letGo(Entry entry, boolean forGood, long notBefore) {
        Group group = of(entry);
        group.held--;
        if (notBefore > 0) {
            group.sample = entry.key();
        } else if (group.held == 0) {
            group.stalledSince = 0;
        } else if (forGood) {
            group.stalledSince = ledger.now();
        }
        if (forGood && !queue.policy().strictOrder() && messageOf(entry).endsGroup()) {
            setOwner(group, null);
        }
        if (notBefore > group.notBefore) {
            group.notBefore = notBefore;
            group.neglectedSince = 0;
            wakeAt(group, notBefore);
        }
        if (group.held == 0) {
            wake(group);
        }
    }

    /** Whether no consumer of this set may have the group now. Its lines are woken when that may have changed. */
    boolean isClosedTo(ConsumerSet consumerSet, Group group) {
        if (ledger.now() < group.notBefore) {
            return true;
        }
        Consumer owner = group.owner;
        if (owner != null && owner.consumerSet() == consumerSet) {
            return false;
        }
        return group.held > 0 || (owner != null && queue.policy().strictOrder());
    }

    /** The consumer of this set that must have the group's next message, or null if any may. */
    @Nullable
    Consumer ownerIn(ConsumerSet consumerSet, Group group) {
        Consumer owner = group.owner;
        if (owner == null || owner.consumerSet() != consumerSet) {
            return null;
        }
        if (group.held > 0 || queue.policy().strictOrder() || owner.canTake()) {
            return owner;
        }
        if (group.neglectedSince == 0) {
            group.neglectedSince = ledger.now();
            wakeAt(group, ledger.now() + PATIENCE_MILLIS);
        }
        return ledger.now() - group.neglectedSince < PATIENCE_MILLIS ? owner : null;
    }

    void disown(Consumer consumer) {
        for (Group group : List.copyOf(consumer.groups)) {
            setOwner(group, null);
            wake(group);
        }
    }

    private static void setOwner(Group group, @Nullable Consumer consumer) {
        Consumer before = group.owner;
        if (before != consumer) {
            if (before != null) {
                before.groups = SmallSets.without(before.groups, group);
            }
            if (consumer != null) {
                consumer.groups = SmallSets.with(consumer.groups, group);
            }
            group.owner = consumer;
        }
    }

    void dropLine(ConsumerSet consumerSet, Group group) {
        group.lines.remove(consumerSet);
        tidy(group);
    }

    @Nullable
    GroupStatus statusOf(Entry entry) {
        Group group = byId.get(idOf(entry));
        return group == null ? null : group.status();
    }

    Stream<GroupStatus> stalledSince(long time) {
        return byId.values().stream()
                .filter(group -> group.stalledSince != 0 && group.stalledSince <= time)
                .filter(group -> group.held > 0 || ledger.now() < group.notBefore)
                .map(Group::status);
    }

    /** For a queue that is deleted, whose held entries nobody will let go. */
    void forgetAll() {
        List.copyOf(byId.values()).forEach(this::forget);
    }

    boolean isEmpty() {
        return byId.isEmpty();
    }

    private void wake(Group group) {
        group.lines.forEach(ConsumerSet::resumeLine);
        tidy(group);
    }

    private void wakeAt(Group group, long time) {
        if (group.timer != null) {
            group.timer.cancel();
        }
        group.timer = ledger.timers().at(time, () -> {
            group.timer = null;
            wake(group);
        });
    }

    private void tidy(Group group) {
        if (group.held > 0 || !group.lines.isEmpty() || ledger.now() < group.notBefore) {
            return;
        }
        group.stalledSince = 0;
        group.neglectedSince = 0;
        if (group.owner == null) {
            forget(group);
        } else if (idle.add(group)
                && (idle.size() > IDLE_GROUPS
                        || !ledger.memory().admits(Memory.Need.DEFINITION, (long) idle.size() * Weights.GROUP, 0))) {
            forget(idle.first());
        }
    }

    private void forget(Group group) {
        if (group.timer != null) {
            group.timer.cancel();
        }
        idle.remove(group);
        setOwner(group, null);
        if (byId.remove(group.id, group)) {
            ledger.memory().footprint().add(Footprint.Part.CLIENTS, -Weights.GROUP);
        }
        if (byId.isEmpty()) {
            emptied.run();
        }
    }

    private long idOf(Entry entry) {
        return queue.policy().strictOrder() ? WHOLE_QUEUE : messageOf(entry).group();
    }

    private StoredMessage messageOf(Entry entry) {
        return ledger.state().messages().get(entry.message());
    }

    /** Whether a queue in strict order is held up here, so that nothing behind is worth a look. */
    boolean isWholeQueueWaitingIn(ConsumerSet consumerSet) {
        Group whole = queue.policy().strictOrder() ? byId.get(WHOLE_QUEUE) : null;
        return whole != null && whole.lines.containsKey(consumerSet);
    }
}
