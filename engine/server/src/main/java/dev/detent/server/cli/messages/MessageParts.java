package dev.detent.server.cli.messages;

import dev.detent.server.cli.JsonOption;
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
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The parts of a message as plain values. An object is never deserialised. */
final class MessageParts {
    /** @param value a text, bytes, a map, a list, or null */
    record Body(String type, @Nullable Object value) {}

    private MessageParts() {}

    static Map<String, @Nullable Object> all(Message message) throws JMSException {
        Body body = body(message);
        return JsonOption.object(
                "headers", headers(message), "properties", properties(message), "type", body.type, "body", body.value);
    }

    static Body body(Message message) throws JMSException {
        if (message instanceof TextMessage text) {
            return new Body("text", text.getText());
        }
        if (message instanceof BytesMessage) {
            return new Body("bytes", bytes(message));
        }
        if (message instanceof MapMessage map) {
            Map<String, @Nullable Object> entries = new LinkedHashMap<>();
            for (String name : names(map.getMapNames())) {
                entries.put(name, map.getObject(name));
            }
            return new Body("map", entries);
        }
        if (message instanceof StreamMessage stream) {
            return new Body("stream", items(stream));
        }
        return new Body(message instanceof ObjectMessage ? "object" : "none", null);
    }

    static byte[] bytes(Message message) throws JMSException {
        return Objects.requireNonNullElse(message.getBody(byte[].class), new byte[0]);
    }

    /** Those that are not set are null. */
    static Map<String, @Nullable Object> headers(Message message) throws JMSException {
        Map<String, @Nullable Object> headers = new LinkedHashMap<>();
        headers.put("JMSMessageID", message.getJMSMessageID());
        headers.put("JMSTimestamp", time(message.getJMSTimestamp()));
        headers.put("JMSExpiration", time(message.getJMSExpiration()));
        headers.put(
                "JMSDeliveryMode",
                message.getJMSDeliveryMode() == DeliveryMode.PERSISTENT ? "PERSISTENT" : "NON_PERSISTENT");
        headers.put("JMSPriority", message.getJMSPriority());
        headers.put("JMSRedelivered", message.getJMSRedelivered());
        headers.put("JMSCorrelationID", message.getJMSCorrelationID());
        headers.put("JMSReplyTo", message.getJMSReplyTo());
        headers.put("JMSType", message.getJMSType());
        return headers;
    }

    static Map<String, @Nullable Object> properties(Message message) throws JMSException {
        Map<String, @Nullable Object> properties = new LinkedHashMap<>();
        for (String name : names(message.getPropertyNames())) {
            properties.put(name, message.getObjectProperty(name));
        }
        return properties;
    }

    private static List<@Nullable Object> items(StreamMessage stream) throws JMSException {
        List<@Nullable Object> items = new ArrayList<>();
        try {
            while (true) {
                items.add(stream.readObject());
            }
        } catch (MessageEOFException end) {
            return items;
        }
    }

    private static List<String> names(Enumeration<?> names) {
        return Collections.list(names).stream().map(String::valueOf).sorted().toList();
    }

    private static @Nullable String time(long epochMillis) {
        return epochMillis == 0 ? null : Printable.time(Instant.ofEpochMilli(epochMillis), ZoneId.systemDefault());
    }
}
