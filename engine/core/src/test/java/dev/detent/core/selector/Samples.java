package dev.detent.core.selector;

import dev.detent.wire.Address;
import dev.detent.wire.Encoder;
import dev.detent.wire.Id;
import dev.detent.wire.message.BodyKind;
import dev.detent.wire.message.EncodedMessage;
import dev.detent.wire.message.Header;
import java.util.Map;

/** Messages to select from. */
final class Samples {
    private Samples() {}

    static EncodedMessage message(Map<String, ?> properties) {
        return message(header(true, 500, "order-1", "car"), properties);
    }

    static EncodedMessage message(Header header, Map<String, ?> properties) {
        Encoder out = new Encoder(64);
        EncodedMessage.writeEnvelope(header, properties, out);
        return new EncodedMessage(out.toBytes());
    }

    static Header header(boolean persistent, long timeToLive, Object correlation, String type) {
        return new Header(
                BodyKind.NONE,
                persistent,
                4,
                new Id(1, 2, 255),
                1_700_000_000_000L,
                timeToLive,
                0,
                Address.queue("q"),
                null,
                correlation,
                type);
    }

    /** TRUE, FALSE or UNKNOWN. Only its negation tells a false selector from an unknown one. */
    static String truth(String selector, EncodedMessage message) {
        boolean holds = Selector.parse(selector).matches(message, 1);
        boolean fails = Selector.parse("NOT (" + selector + ")").matches(message, 1);
        if (holds == fails) {
            return holds ? "BOTH" : "UNKNOWN";
        }
        return holds ? "TRUE" : "FALSE";
    }
}
