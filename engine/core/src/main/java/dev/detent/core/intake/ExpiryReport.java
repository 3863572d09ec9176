package dev.detent.core.intake;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.detent.wire.message.BodyKind;
import dev.detent.wire.message.EncodedMessage;
import dev.detent.wire.mq.MqProperties;
import java.util.Arrays;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** MQ's report that a message has expired, for a sender that asked for one. */
record ExpiryReport(BodyKind kind, Map<String, @Nullable Object> properties, Body body) {
    /** How much of the original a report carries. */
    enum Body {
        NONE,
        START,
        WHOLE
    }

    private static final byte[] REQUEST = MqProperties.REPORT_EXPIRATION.getBytes(UTF_8);
    private static final int PLAIN = 0x200000;
    private static final int WITH_DATA = 0x600000;
    private static final int WITH_FULL_DATA = 0xE00000;
    private static final int START_BYTES = 100;
    private static final int REPORT_TYPE = 4;
    private static final int EXPIRATION_FEEDBACK = 258;

    static boolean isAskedFor(EncodedMessage message) {
        return message.header().replyTo() != null && asks(message, PLAIN);
    }

    static ExpiryReport on(EncodedMessage expired) {
        Map<String, @Nullable Object> properties = expired.properties();
        properties.keySet().removeIf(name -> name.startsWith("JMS_IBM_Report_") || name.startsWith("JMSXGroup"));
        properties.put(MqProperties.MESSAGE_TYPE, REPORT_TYPE);
        properties.put(MqProperties.FEEDBACK, EXPIRATION_FEEDBACK);
        if (asks(expired, WITH_FULL_DATA)) {
            return new ExpiryReport(expired.header().kind(), properties, Body.WHOLE);
        }
        return asks(expired, WITH_DATA)
                ? new ExpiryReport(BodyKind.BYTES, properties, Body.START)
                : new ExpiryReport(BodyKind.NONE, properties, Body.NONE);
    }

    byte[] bodyFrom(EncodedMessage expired) {
        byte[] bytes = expired.bytes();
        return switch (body) {
            case NONE -> new byte[0];
            case START ->
                Arrays.copyOfRange(
                        bytes, expired.dataOffset(), Math.min(bytes.length, expired.dataOffset() + START_BYTES));
            case WHOLE -> Arrays.copyOfRange(bytes, expired.bodyOffset(), bytes.length);
        };
    }

    private static boolean asks(EncodedMessage message, int bits) {
        return message.property(REQUEST) instanceof Integer asked && (asked & bits) == bits;
    }
}
