package dev.detent.core.delivery;

import dev.detent.core.state.Ledger;
import dev.detent.core.state.MessageQueue;
import java.util.LinkedHashMap;
import java.util.Map;

/** The consuming side of a queue. It exists while the queue has consumers, or a group that is held or backing off. */
final class QueueConsumers {
    private final MessageQueue queue;
    private final Dispatcher dispatcher;
    private final Groups groups;
    /** By the text of their selector. */
    private final Map<String, ConsumerSet> consumerSets = new LinkedHashMap<>(2);

    int count;

    QueueConsumers(Ledger ledger, Dispatcher dispatcher, MessageQueue queue) {
        this.queue = queue;
        this.dispatcher = dispatcher;
        this.groups = new Groups(ledger, queue, this::closeIfUnused);
    }

    void remove(ConsumerSet consumerSet) {
        consumerSets.remove(consumerSet.key());
        consumerSet.dropLines();
        closeIfUnused();
    }

    MessageQueue queue() {
        return queue;
    }

    Groups groups() {
        return groups;
    }

    Map<String, ConsumerSet> consumerSets() {
        return consumerSets;
    }

    private void closeIfUnused() {
        if (consumerSets.isEmpty() && groups.isEmpty()) {
            dispatcher.dropConsumersAt(queue);
        }
    }
}
