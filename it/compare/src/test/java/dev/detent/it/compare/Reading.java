package dev.detent.it.compare;

import jakarta.jms.BytesMessage;
import jakarta.jms.JMSException;
import jakarta.jms.MapMessage;
import jakarta.jms.Message;
import jakarta.jms.ObjectMessage;
import jakarta.jms.StreamMessage;
import jakarta.jms.TextMessage;
import java.lang.reflect.InvocationTargetException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Reads a received message in every way that the API offers, and notes each value or exception. */
final class Reading {
    private static final List<String> PROPERTY_TYPES =
            List.of("Boolean", "Byte", "Short", "Int", "Long", "Float", "Double", "String", "Object");
    private static final List<String> ITEM_TYPES = with(PROPERTY_TYPES, "Char");
    private static final List<String> BYTES_TYPES =
            List.of("Boolean", "Byte", "UnsignedByte", "Short", "UnsignedShort", "Char", "Int", "Long", "Double");

    private final Message message;
    private final Transcript transcript;

    Reading(Message message, Transcript transcript) {
        this.message = message;
        this.transcript = transcript;
    }

    void noteAll() throws JMSException {
        for (String header : List.of("Priority", "DeliveryMode", "Type", "CorrelationID", "Expiration", "ReplyTo")) {
            call(Message.class, "getJMS" + header);
        }
        note("ID", Outcome.of(() -> message.getJMSMessageID().startsWith("ID:")));
        note("properties", names(message.getPropertyNames()));
        PROPERTY_TYPES.forEach(type -> call(Message.class, "get" + type + "Property", Letters.ANYTHING));
        note("setting a property", Outcome.ofDoing(() -> message.setIntProperty("size", 1)));
        // Artemis departs from the specification for getBody without a body, and for an empty BytesMessage.
        boolean hasBody = message.getBooleanProperty(Letters.HAS_BODY);
        if (hasBody) {
            for (Class<?> type : List.of(String.class, byte[].class, Map.class, Object.class, Integer.class)) {
                note("assignable to " + type.getSimpleName(), Outcome.of(() -> message.isBodyAssignableTo(type)));
                note("body as " + type.getSimpleName(), Outcome.of(() -> message.getBody(type)));
            }
        }
        noteBody(hasBody);
    }

    private void noteBody(boolean hasBody) throws JMSException {
        if (message instanceof TextMessage text) {
            call(TextMessage.class, "getText");
            note("writing", Outcome.ofDoing(() -> text.setText("x")));
        } else if (message instanceof ObjectMessage object) {
            call(ObjectMessage.class, "getObject");
            note("writing", Outcome.ofDoing(() -> object.setObject("x")));
        } else if (message instanceof MapMessage map) {
            note("items", names(map.getMapNames()));
            with(ITEM_TYPES, "Bytes").forEach(type -> call(MapMessage.class, "get" + type, "item1"));
            note("writing", Outcome.ofDoing(() -> map.setInt("x", 1)));
        } else if (message instanceof StreamMessage stream) {
            for (String type : ITEM_TYPES) {
                stream.reset();
                call(StreamMessage.class, "read" + type);
            }
            stream.reset(); // Artemis moves on after a failed read, which the specification forbids.
            for (int item = 0; item <= Letters.ITEMS; item++) {
                call(StreamMessage.class, "readObject");
            }
            note("writing", Outcome.ofDoing(() -> stream.writeInt(1)));
        } else if (message instanceof BytesMessage bytes && hasBody) {
            call(BytesMessage.class, "getBodyLength");
            for (String type : BYTES_TYPES) {
                bytes.reset();
                call(BytesMessage.class, "read" + type);
            }
            note("writing", Outcome.ofDoing(() -> bytes.writeInt(1)));
        }
    }

    private void call(Class<? extends Message> api, String method, String... names) {
        Class<?>[] parameters = Stream.of(names).map(Object::getClass).toArray(Class<?>[]::new);
        note(method, Outcome.of(() -> {
            try {
                return api.getMethod(method, parameters).invoke(message, (Object[]) names);
            } catch (InvocationTargetException e) {
                throw (Exception) e.getCause();
            } catch (ReflectiveOperationException e) {
                throw new LinkageError(method, e);
            }
        }));
    }

    private void note(String what, String outcome) {
        transcript.note("  " + what + ": " + outcome);
    }

    /** Without those that a provider adds. */
    private static String names(Enumeration<?> names) {
        return Collections.list(names).stream()
                .map(String::valueOf)
                .filter(name -> !name.matches("(JMS|_).*"))
                .sorted()
                .toList()
                .toString();
    }

    private static List<String> with(List<String> some, String more) {
        List<String> all = new ArrayList<>(some);
        all.add(more);
        return all;
    }
}
