package dev.detent.core;

import static dev.detent.wire.message.DeadLetterProperties.DELIVERIES;
import static dev.detent.wire.message.DeadLetterProperties.ORIGIN;
import static dev.detent.wire.message.DeadLetterProperties.REASON;

import dev.detent.core.state.MessageQueue;
import dev.detent.wire.message.EncodedMessage;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The properties that say where a dead letter came from, and why. */
public final class DeadLetter {
    private DeadLetter() {}

    static EncodedMessage of(EncodedMessage message, MessageQueue origin, int deliveries, String reason) {
        Map<String, @Nullable Object> properties = message.properties();
        properties.put(ORIGIN, origin.definition().describe());
        properties.put(REASON, reason);
        properties.put(DELIVERIES, deliveries);
        return message.with(message.header().timed(0, 0), properties);
    }

    /** As {@link dev.detent.core.journal.Change.Definition#describe} gives it, or null for any other message. */
    public static @Nullable String originOf(EncodedMessage message) {
        return message.properties().get(ORIGIN) instanceof String origin ? origin : null;
    }

    /** How often an application of its origin may have seen it. One that does not say is taken for a repeat. */
    public static int deliveriesOf(EncodedMessage letter) {
        return letter.properties().get(DELIVERIES) instanceof Integer count && count >= 0 ? count : 1;
    }

    public static EncodedMessage revived(EncodedMessage letter) {
        Map<String, @Nullable Object> properties = letter.properties();
        properties.remove(ORIGIN);
        properties.remove(REASON);
        properties.remove(DELIVERIES);
        return letter.with(letter.header(), properties);
    }
}
