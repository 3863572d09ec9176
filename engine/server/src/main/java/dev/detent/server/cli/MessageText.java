package dev.detent.server.cli;

import dev.detent.wire.Printable;
import jakarta.jms.BytesMessage;
import jakarta.jms.DeliveryMode;
import jakarta.jms.JMSException;
import jakarta.jms.MapMessage;
import jakarta.jms.Message;
import jakarta.jms.MessageEOFException;
import jakarta.jms.ObjectMessage;
import jakarta.jms.StreamMessage;
import jakarta.jms.TextMessage;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Enumeration;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The parts of a message as text, not yet escaped. */
final class MessageText {
    private MessageText() {}

    static String body(Message message) throws JMSException {
        if (message instanceof TextMessage text) {
            return Objects.requireNonNullElse(text.getText(), "");
        }
        if (message instanceof BytesMessage) {
            return value(bytes(message));
        }
        if (message instanceof MapMessage map) {
            Map<String, String> entries = new TreeMap<>();
            for (String name : names(map.getMapNames())) {
                entries.put(name, value(map.getObject(name)));
            }
            return entries.toString();
        }
        if (message instanceof StreamMessage stream) {
            return items(stream).toString();
        }
        return message instanceof ObjectMessage ? "(a serialised Java object)" : "";
    }

    static byte[] bytes(Message message) throws JMSException {
        return Objects.requireNonNullElse(message.getBody(byte[].class), new byte[0]);
    }

    /** The headers that are set, then the properties. */
    static Map<String, String> headers(Message message) throws JMSException {
        Map<String, @Nullable Object> all = new LinkedHashMap<>();
        all.put("JMSMessageID", message.getJMSMessageID());
        all.put("JMSTimestamp", time(message.getJMSTimestamp()));
        all.put("JMSExpiration", time(message.getJMSExpiration()));
        all.put(
                "JMSDeliveryMode",
                message.getJMSDeliveryMode() == DeliveryMode.PERSISTENT ? "PERSISTENT" : "NON_PERSISTENT");
        all.put("JMSPriority", message.getJMSPriority());
        all.put("JMSRedelivered", message.getJMSRedelivered());
        all.put("JMSCorrelationID", message.getJMSCorrelationID());
        all.put("JMSReplyTo", message.getJMSReplyTo());
        all.put("JMSType", message.getJMSType());
        for (String name : names(message.getPropertyNames())) {
            all.put(name, message.getObjectProperty(name));
        }
        Map<String, String> set = new LinkedHashMap<>();
        all.forEach((name, value) -> {
            if (value != null) {
                set.put(name, value(value));
            }
        });
        return set;
    }

    private static List<String> items(StreamMessage stream) throws JMSException {
        List<String> items = new ArrayList<>();
        try {
            while (true) {
                items.add(value(stream.readObject()));
            }
        } catch (MessageEOFException end) {
            return items;
        }
    }

    private static List<String> names(Enumeration<?> names) {
        return Collections.list(names).stream().map(String::valueOf).sorted().toList();
    }

    private static String value(@Nullable Object value) {
        return value instanceof byte[] bytes ? "0x" + HexFormat.of().formatHex(bytes) : String.valueOf(value);
    }

    private static @Nullable String time(long epochMillis) {
        return epochMillis == 0 ? null : Printable.time(Instant.ofEpochMilli(epochMillis), ZoneId.systemDefault());
    }
}
