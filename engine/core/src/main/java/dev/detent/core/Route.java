package dev.detent.core;

import dev.detent.core.state.Lifetimes;
import dev.detent.core.state.MessageQueue;
import dev.detent.wire.Address;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Where a message goes.
 *
 * @param lifetimeCap that of the alias and topic on the way. Each queue may have its own.
 * @param capsOfDestinations that of each alias which a subscription has as its {@code DEST}, by its queue's index
 * @param limited whether a limit could refuse the next message, although it let this one pass
 * @param retainedAs the topic to which it is published, if that retains it
 */
record Route(
        List<MessageQueue> queues,
        long lifetimeCap,
        Map<Integer, Long> capsOfDestinations,
        boolean limited,
        @Nullable Address retainedAs) {
    /** The least cap on the way to one of the queues, with that queue's own. */
    long capAt(int index) {
        long onTheWay = Lifetimes.shorter(lifetimeCap, capsOfDestinations.getOrDefault(index, Lifetimes.UNLIMITED));
        return Lifetimes.shorter(onTheWay, queues.get(index).policy().lifetimeCap());
    }

    boolean isCapped() {
        for (MessageQueue queue : queues) {
            if (queue.policy().lifetimeCap() != Lifetimes.UNLIMITED) {
                return true;
            }
        }
        return lifetimeCap != Lifetimes.UNLIMITED || !capsOfDestinations.isEmpty();
    }
}
