package dev.detent.core.selector;

import dev.detent.wire.message.Header;
import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The identifiers whose values come from the header or the delivery, not from the properties. */
enum HeaderField {
    DELIVERY_MODE("JMSDeliveryMode", Type.STRING),
    PRIORITY("JMSPriority", Type.NUMBER),
    MESSAGE_ID("JMSMessageID", Type.STRING),
    TIMESTAMP("JMSTimestamp", Type.NUMBER),
    CORRELATION_ID("JMSCorrelationID", Type.STRING),
    TYPE("JMSType", Type.STRING),
    EXPIRATION("JMSExpiration", Type.NUMBER),
    REDELIVERED("JMSRedelivered", Type.BOOLEAN),
    DELIVERY_COUNT("JMSXDeliveryCount", Type.NUMBER);

    private final String identifier;
    private final Type type;

    HeaderField(String identifier, Type type) {
        this.identifier = identifier;
        this.type = type;
    }

    static Optional<HeaderField> named(String identifier) {
        return Arrays.stream(values())
                .filter(field -> field.identifier.equals(identifier))
                .findFirst();
    }

    String identifier() {
        return identifier;
    }

    /** Whether an index on it could pay: it is fixed, and can have many values. */
    boolean tellsMessagesApart() {
        return this == MESSAGE_ID || this == CORRELATION_ID || this == TYPE;
    }

    Type type() {
        return type;
    }

    @Nullable
    Object read(Header header, int deliveryCount) {
        return switch (this) {
            case DELIVERY_MODE -> header.persistent() ? "PERSISTENT" : "NON_PERSISTENT";
            case PRIORITY -> header.priority();
            case MESSAGE_ID -> header.id().toString();
            case TIMESTAMP -> header.sentAt();
            case CORRELATION_ID -> header.correlationText();
            case TYPE -> header.type();
            case EXPIRATION -> header.expiration();
            case REDELIVERED -> deliveryCount > 1;
            case DELIVERY_COUNT -> deliveryCount;
        };
    }
}
