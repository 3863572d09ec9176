package dev.detent.core.delivery;

import dev.detent.core.body.BodyLoader;
import dev.detent.core.index.Entry;
import dev.detent.core.selector.Selector;
import dev.detent.core.state.Ledger;
import dev.detent.core.state.MessageQueue;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** Knows who consumes from each queue, and runs those for whom something has changed. */
public final class Dispatcher {
    private final Ledger ledger;
    private final BodyLoader loader;
    private final Long2ObjectOpenHashMap<Map<String, Interest>> interests = new Long2ObjectOpenHashMap<>();
    private final Queue<Interest> runnable = new ArrayDeque<>();

    public Dispatcher(Ledger ledger, BodyLoader loader) {
        this.ledger = ledger;
        this.loader = loader;
    }

    public Consumer attach(MessageQueue queue, @Nullable Selector selector, Recipient recipient) {
        Interest interest = interests
                .computeIfAbsent(queue.id(), id -> new LinkedHashMap<>(2))
                .computeIfAbsent(Interest.keyOf(selector), key -> new Interest(ledger, loader, this, queue, selector));
        interest.join();
        return new Consumer(ledger, queue, this, interest, recipient);
    }

    public int consumersOf(MessageQueue queue) {
        return interestsIn(queue).stream().mapToInt(Interest::members).sum();
    }

    public void arrivedAt(MessageQueue queue) {
        interestsIn(queue).forEach(Interest::schedule);
    }

    /** Gives each waiting interest one run. */
    public void step() {
        for (int left = runnable.size(); left > 0; left--) {
            runnable.remove().runScheduled();
        }
    }

    public boolean hasWork() {
        return !runnable.isEmpty();
    }

    void enlist(Interest interest) {
        runnable.add(interest);
    }

    void detach(MessageQueue queue, Interest interest, Consumer consumer) {
        interest.leave(consumer);
        if (interest.members() == 0) {
            Map<String, Interest> siblings = interests.get(queue.id());
            siblings.remove(interest.key());
            if (siblings.isEmpty()) {
                interests.remove(queue.id());
            }
        }
    }

    /** Makes a held entry available again, in its old place. */
    void release(MessageQueue queue, Entry entry) {
        queue.backlog().release(entry);
        if (entry.hasExpired(ledger.now())) {
            ledger.expire(queue, entry); // Its deadline passed it by while it was held.
            return;
        }
        for (Interest interest : interestsIn(queue)) {
            interest.revisit(entry.key());
        }
    }

    private Collection<Interest> interestsIn(MessageQueue queue) {
        Map<String, Interest> found = interests.get(queue.id());
        return found == null ? List.of() : found.values();
    }
}
