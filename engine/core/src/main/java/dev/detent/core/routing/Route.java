package dev.detent.core.routing;

import dev.detent.core.state.Lifetimes;
import dev.detent.core.state.MessageQueue;
import dev.detent.wire.Address;
import dev.detent.wire.message.EncodedMessage;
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
 * @param departures the copies that go to other engines
 */
public record Route(
        List<MessageQueue> queues,
        long lifetimeCap,
        Map<Integer, Long> capsOfDestinations,
        boolean limited,
        @Nullable Address retainedAs,
        List<Departure> departures) {
    /** A message as it is to wait on a transmission queue. The cap is the least on its way, with that queue's own. */
    public record Departure(MessageQueue queue, EncodedMessage message, long cap) {}

    public boolean leadsNowhere() {
        return queues.isEmpty() && departures.isEmpty();
    }

    /** The least cap on the way to one of the queues, with that queue's own. */
    public long capAt(int index) {
        long onTheWay = Lifetimes.shorter(lifetimeCap, capsOfDestinations.getOrDefault(index, Lifetimes.UNLIMITED));
        return Lifetimes.shorter(onTheWay, queues.get(index).policy().lifetimeCap());
    }

    public boolean isCapped() {
        for (MessageQueue queue : queues) {
            if (queue.policy().lifetimeCap() != Lifetimes.UNLIMITED) {
                return true;
            }
        }
        return lifetimeCap != Lifetimes.UNLIMITED || !capsOfDestinations.isEmpty();
    }
}
