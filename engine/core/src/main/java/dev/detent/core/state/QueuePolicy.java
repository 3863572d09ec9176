package dev.detent.core.state;

import static dev.detent.core.state.QueueAttribute.BOQNAME;
import static dev.detent.core.state.QueueAttribute.BOTHRESH;
import static dev.detent.core.state.QueueAttribute.MAXDEPTH;
import static dev.detent.core.state.QueueAttribute.STRICTORD;

import dev.detent.core.journal.Change;
import dev.detent.wire.Address;
import java.util.Map;

/** A queue's attributes, ready for use. Subscriptions and temporary queues have the defaults. */
public record QueuePolicy(int maxDepth, int failureLimit, Address deadLetterQueue, boolean strictOrder) {
    private static final int NO_LIMIT = Integer.MAX_VALUE;

    static QueuePolicy of(Change.Definition definition) {
        Map<String, String> attributes =
                definition instanceof Change.QueueDefined queue ? queue.attributes() : Map.of();
        Address deadLetterQueue = Address.queue(BOQNAME.in(attributes));
        boolean isOwnDeadLetterQueue = definition instanceof Change.QueueDefined queue
                && queue.address().equals(deadLetterQueue);
        int threshold = Integer.parseInt(BOTHRESH.in(attributes));
        String maxDepth = MAXDEPTH.in(attributes);
        return new QueuePolicy(
                maxDepth.equals("NOLIMIT") ? NO_LIMIT : Integer.parseInt(maxDepth),
                threshold == 0 || isOwnDeadLetterQueue ? NO_LIMIT : threshold,
                deadLetterQueue,
                STRICTORD.in(attributes).equals("YES"));
    }
}
