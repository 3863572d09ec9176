package dev.detent.core.delivery;

import dev.detent.core.state.Ledger;
import dev.detent.core.state.MessageQueue;
import java.util.LinkedHashMap;
import java.util.Map;

/** The consuming side of a queue. It exists while the queue has consumers, or a group that is held or backing off. */
final class Outlet {
    private final MessageQueue queue;
    private final Dispatcher dispatcher;
    private final Groups groups;
    /** By the text of their selector. */
    private final Map<String, Interest> interests = new LinkedHashMap<>(2);

    int consumers;

    Outlet(Ledger ledger, Dispatcher dispatcher, MessageQueue queue) {
        this.queue = queue;
        this.dispatcher = dispatcher;
        this.groups = new Groups(ledger, queue, this::closeIfUnused);
    }

    void remove(Interest interest) {
        interests.remove(interest.key());
        groups.dropLinesOf(interest);
        closeIfUnused();
    }

    MessageQueue queue() {
        return queue;
    }

    Groups groups() {
        return groups;
    }

    Map<String, Interest> interests() {
        return interests;
    }

    private void closeIfUnused() {
        if (interests.isEmpty() && groups.isEmpty()) {
            dispatcher.dropOutletOf(queue);
        }
    }
}
