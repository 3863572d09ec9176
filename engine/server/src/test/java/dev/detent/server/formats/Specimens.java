package dev.detent.server.formats;

import static org.assertj.core.api.Assertions.assertThat;

import jakarta.jms.BytesMessage;
import jakarta.jms.DeliveryMode;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.MapMessage;
import jakarta.jms.Message;
import jakarta.jms.StreamMessage;
import jakarta.jms.Topic;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Enumeration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A message of each type, each with every header and a property of each type. */
final class Specimens {
    static final String QUEUE = "specimens";
    static final int COUNT = 6;

    private static final String TEXT = "Größe € 🚀";
    private static final byte[] BYTES = {0, -1, 127, -128};
    private static final Map<String, Object> PROPERTIES = Map.of(
            "aBoolean",
            true,
            "aByte",
            (byte) -2,
            "aShort",
            (short) -300,
            "anInt",
            -70_000,
            "aLong",
            Long.MIN_VALUE,
            "aFloat",
            1.5f,
            "aDouble",
            -2.25e100,
            "aString",
            TEXT);
    private static final List<Object> VALUES =
            List.of(true, (byte) -2, (short) -300, '€', -70_000, Long.MIN_VALUE, 1.5f, -2.25e100, TEXT, BYTES);

    private Specimens() {}

    /** In rising priority, so they come back in reverse. */
    static void send(JMSContext context) throws JMSException {
        BytesMessage bytes = context.createBytesMessage();
        bytes.writeBytes(BYTES);
        MapMessage map = context.createMapMessage();
        StreamMessage stream = context.createStreamMessage();
        for (int i = 0; i < VALUES.size(); i++) {
            map.setObject("v" + i, VALUES.get(i));
            stream.writeObject(VALUES.get(i));
        }
        stream.writeObject(null);
        List<Message> all = List.of(
                context.createObjectMessage(new ArrayList<>(List.of(TEXT, 7))),
                stream,
                map,
                bytes,
                context.createTextMessage(TEXT),
                context.createMessage());
        for (int priority = 0; priority < COUNT; priority++) {
            Message message = all.get(priority);
            for (Map.Entry<String, Object> property : PROPERTIES.entrySet()) {
                message.setObjectProperty(property.getKey(), property.getValue());
            }
            message.setJMSType("specimen");
            message.setJMSCorrelationID("specimen " + priority);
            message.setJMSReplyTo(context.createTopic("replies"));
            context.createProducer().setPriority(priority).send(context.createQueue(QUEUE), message);
        }
    }

    static void check(List<Message> received) throws JMSException {
        assertThat(received).hasSize(COUNT);
        for (int i = 0; i < COUNT; i++) {
            checkEnvelope(received.get(i), COUNT - 1 - i);
        }
        assertThat(received.get(0).getBody(Object.class)).isNull();
        assertThat(received.get(1).getBody(String.class)).isEqualTo(TEXT);
        assertThat(received.get(2).getBody(byte[].class)).isEqualTo(BYTES);
        MapMessage map = (MapMessage) received.get(3);
        StreamMessage stream = (StreamMessage) received.get(4);
        for (int i = 0; i < VALUES.size(); i++) {
            assertThat(map.getObject("v" + i)).isEqualTo(VALUES.get(i));
            assertThat(stream.readObject()).isEqualTo(VALUES.get(i));
        }
        assertThat(stream.readObject()).isNull();
        assertThat(received.get(5).getBody(Object.class)).isEqualTo(List.of(TEXT, 7));
    }

    private static void checkEnvelope(Message message, int priority) throws JMSException {
        Map<String, Object> properties = new HashMap<>();
        for (Object name : Collections.list((Enumeration<?>) message.getPropertyNames())) {
            properties.put((String) name, message.getObjectProperty((String) name));
        }
        assertThat(properties).containsAllEntriesOf(PROPERTIES);
        assertThat(message.getJMSPriority()).isEqualTo(priority);
        assertThat(message.getJMSType()).isEqualTo("specimen");
        assertThat(message.getJMSCorrelationID()).isEqualTo("specimen " + priority);
        assertThat(((Topic) message.getJMSReplyTo()).getTopicName()).isEqualTo("replies");
        assertThat(message.getJMSDeliveryMode()).isEqualTo(DeliveryMode.PERSISTENT);
        assertThat(message.getJMSExpiration()).isZero();
    }
}
