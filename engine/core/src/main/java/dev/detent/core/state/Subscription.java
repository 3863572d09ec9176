package dev.detent.core.state;

import dev.detent.core.journal.Change.Subscribed;
import dev.detent.core.selector.Selector;
import org.jspecify.annotations.Nullable;

/** A topic's link to a queue. */
public final class Subscription {
    private final @Nullable Selector selector;
    private final MessageQueue queue;

    Subscription(@Nullable Selector selector, MessageQueue queue) {
        this.selector = selector;
        this.queue = queue;
    }

    public Subscribed definition() {
        return (Subscribed) queue.definition();
    }

    public @Nullable Selector selector() {
        return selector;
    }

    public MessageQueue queue() {
        return queue;
    }
}
