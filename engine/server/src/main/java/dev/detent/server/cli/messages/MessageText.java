package dev.detent.server.cli.messages;

import static java.util.stream.Collectors.joining;

import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.ObjectMessage;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The parts of a message as text, not yet escaped. */
final class MessageText {
    private MessageText() {}

    static String body(Message message) throws JMSException {
        Object body = MessageParts.body(message).value();
        if (body == null) {
            return message instanceof ObjectMessage ? "(a serialised Java object)" : "";
        }
        return text(body);
    }

    /** The headers that are set, then the properties. */
    static Map<String, String> headers(Message message) throws JMSException {
        Map<String, @Nullable Object> all = MessageParts.headers(message);
        all.putAll(MessageParts.properties(message));
        Map<String, String> set = new LinkedHashMap<>();
        all.forEach((name, value) -> {
            if (value != null) {
                set.put(name, text(value));
            }
        });
        return set;
    }

    private static String text(@Nullable Object value) {
        if (value instanceof Map<?, ?> entries) {
            return entries.entrySet().stream()
                    .map(entry -> entry.getKey() + "=" + text(entry.getValue()))
                    .collect(joining(", ", "{", "}"));
        }
        if (value instanceof List<?> items) {
            return items.stream().map(MessageText::text).collect(joining(", ", "[", "]"));
        }
        return value instanceof byte[] bytes ? "0x" + HexFormat.of().formatHex(bytes) : String.valueOf(value);
    }
}
