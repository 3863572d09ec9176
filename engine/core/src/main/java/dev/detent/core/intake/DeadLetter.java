package dev.detent.core.intake;

import static dev.detent.wire.message.DeadLetterProperties.CHANNEL;
import static dev.detent.wire.message.DeadLetterProperties.DELIVERIES;
import static dev.detent.wire.message.DeadLetterProperties.ORIGIN;
import static dev.detent.wire.message.DeadLetterProperties.REASON;

import dev.detent.core.state.MessageQueue;
import dev.detent.wire.Address;
import dev.detent.wire.message.EncodedMessage;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The properties that say where a dead letter came from, and why. */
public final class DeadLetter {
    private DeadLetter() {}

    static EncodedMessage of(EncodedMessage message, MessageQueue origin, int deliveries, String reason) {
        Map<String, @Nullable Object> properties =
                propertiesOf(message, origin.definition().describe(), deliveries, reason);
        properties.remove(CHANNEL);
        return message.with(message.header().timed(0, 0), properties);
    }

    /** For a message that never reached its destination. That stands as its origin. */
    static EncodedMessage ofLink(
            EncodedMessage message, Address destination, String channel, int deliveries, String reason) {
        Map<String, @Nullable Object> properties = propertiesOf(message, destination.toString(), deliveries, reason);
        properties.put(CHANNEL, channel);
        return message.with(message.header().timed(0, 0).addressedTo(destination), properties);
    }

    private static Map<String, @Nullable Object> propertiesOf(
            EncodedMessage message, String origin, int deliveries, String reason) {
        Map<String, @Nullable Object> properties = message.properties();
        properties.put(ORIGIN, origin);
        properties.put(REASON, reason);
        properties.put(DELIVERIES, deliveries);
        return properties;
    }

    public static boolean isOfLink(EncodedMessage letter) {
        return letter.properties().containsKey(CHANNEL);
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
        properties.remove(CHANNEL);
        return letter.with(letter.header(), properties);
    }
}
