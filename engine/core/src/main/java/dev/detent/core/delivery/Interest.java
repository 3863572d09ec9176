package dev.detent.core.delivery;

import dev.detent.core.body.BodyLoader;
import dev.detent.core.index.Entry;
import dev.detent.core.index.Place;
import dev.detent.core.selector.Selector;
import dev.detent.core.state.Ledger;
import dev.detent.core.state.MessageQueue;
import dev.detent.wire.message.EncodedMessage;
import it.unimi.dsi.fastutil.objects.ObjectLinkedOpenHashSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The consumers of one queue that have the same selector. They share a place in it, and take turns. */
final class Interest {
    /** A long scan yields to other work after this many entries. */
    private static final int ENTRIES_PER_RUN = 4096;

    private final Ledger ledger;
    private final BodyLoader loader;
    private final Dispatcher dispatcher;
    private final MessageQueue queue;
    private final @Nullable Selector selector;
    private final Place place;
    /** Those that had credit and room when last asked, next in turn first. */
    private final ObjectLinkedOpenHashSet<Consumer> ready = new ObjectLinkedOpenHashSet<>(2);

    private final ObjectLinkedOpenHashSet<Consumer> polling = new ObjectLinkedOpenHashSet<>(0);
    private int members;
    private boolean scheduled;
    private boolean loading;

    Interest(Ledger ledger, BodyLoader loader, Dispatcher dispatcher, MessageQueue queue, @Nullable Selector selector) {
        this.ledger = ledger;
        this.loader = loader;
        this.dispatcher = dispatcher;
        this.queue = queue;
        this.selector = selector;
        this.place = new Place(queue.backlog());
    }

    static String keyOf(@Nullable Selector selector) {
        return selector == null ? "" : selector.text();
    }

    String key() {
        return keyOf(selector);
    }

    int members() {
        return members;
    }

    void join() {
        members++;
    }

    void leave(Consumer consumer) {
        members--;
        ready.remove(consumer);
        polling.remove(consumer);
    }

    void offer(Consumer consumer) {
        ready.add(consumer);
        schedule();
    }

    void poll(Consumer consumer) {
        polling.add(consumer);
        offer(consumer);
    }

    void revisit(long key) {
        place.revisit(key);
        schedule();
    }

    void schedule() {
        if (!scheduled && !loading && !ready.isEmpty()) {
            scheduled = true;
            dispatcher.enlist(this);
        }
    }

    void runScheduled() {
        scheduled = false;
        if (!loading) {
            run();
        }
    }

    private void run() {
        for (int left = ENTRIES_PER_RUN; left > 0; left--) {
            Entry entry = place.peek();
            if (entry == null) {
                answerPolls();
                return;
            }
            Consumer consumer = nextInTurn();
            if (consumer == null || !examine(entry, consumer)) {
                return;
            }
        }
        schedule();
    }

    /** Delivers or passes over an entry. Returns false if that must wait for its body. */
    private boolean examine(Entry entry, Consumer consumer) {
        long key = entry.key();
        if (entry.isHeld()) {
            place.pass(key);
            return true;
        }
        if (entry.hasExpired(ledger.now())) {
            ledger.expire(queue, entry);
            return true;
        }
        byte[] body = ledger.state().messages().get(entry.message()).cachedBody();
        if (body == null) {
            loading = true;
            loader.loadFrom(queue.backlog(), key, this::loaded);
            return false;
        }
        place.pass(key);
        if (selector == null || selector.matches(new EncodedMessage(body), entry.deliveries() + 1)) {
            consumer.deliver(entry, body);
            ready.addAndMoveToLast(consumer);
        }
        return true;
    }

    /** Runs at once, since the bodies may be evicted before a scheduled run. */
    private void loaded() {
        loading = false;
        run();
    }

    private @Nullable Consumer nextInTurn() {
        while (!ready.isEmpty()) {
            if (ready.first().canTake()) {
                return ready.first();
            }
            ready.removeFirst();
        }
        return null;
    }

    private void answerPolls() {
        if (!polling.isEmpty()) {
            List<Consumer> waiting = List.copyOf(polling);
            polling.clear();
            waiting.forEach(Consumer::answerPoll);
        }
    }
}
