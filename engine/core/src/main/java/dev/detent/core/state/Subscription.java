package dev.detent.core.state;

import dev.detent.core.journal.Change.Subscribed;
import dev.detent.core.selector.Selector;
import org.jspecify.annotations.Nullable;

/** A topic's link to a queue. */
public record Subscription(@Nullable Selector selector, MessageQueue queue) {
    public Subscribed definition() {
        return (Subscribed) queue.definition();
    }
}
