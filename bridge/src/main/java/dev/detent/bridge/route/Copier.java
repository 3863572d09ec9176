package dev.detent.bridge.route;

import dev.detent.bridge.broker.ObjectGuard;
import jakarta.jms.BytesMessage;
import jakarta.jms.JMSException;
import jakarta.jms.MapMessage;
import jakarta.jms.Message;
import jakarta.jms.MessageEOFException;
import jakarta.jms.ObjectMessage;
import jakarta.jms.Session;
import jakarta.jms.StreamMessage;
import jakarta.jms.TextMessage;
import java.util.Enumeration;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Copies a message's body, type and properties to a new message of the target. */
final class Copier {
    private static final String GROUP = "JMSXGroupID";
    private static final String GROUP_SEQUENCE = "JMSXGroupSeq";

    /** JMS does not tell an object's size. */
    private static final int OBJECT_SIZE = 64 << 10;

    /** These describe one delivery by one broker. */
    static final Set<String> OF_A_DELIVERY = Set.of(
            "JMSXDeliveryCount",
            "JMSXRcvTimestamp",
            "JMSXProducerTXID",
            "JMSXConsumerTXID",
            "JMSXState",
            "JMSXGroupFirstForConsumer",
            "JMS_Detent_Position");

    /** ActiveMQ's own book-keeping, on which such a broker would act again if the message ever came back. */
    private static final List<String> INTERNAL_PREFIXES =
            List.of("__AMQ_", "_AMQ_LARGE_", "_AMQ_GROUP_", "_AMQ_ROUTING_", "_AMQ_SCHED_", "AMQ_SCHEDULED_");

    private final BrokerSession target;
    private final ObjectGuard objects;
    private long size;

    Copier(BrokerSession target, ObjectGuard objects) {
        this.target = target;
        this.objects = objects;
    }

    Message copy(Message original) throws JMSException {
        size = 0;
        Message copy = copyBody(original, target.session);
        if (original.getJMSType() != null) {
            copy.setJMSType(original.getJMSType());
        }
        for (Enumeration<?> names = original.getPropertyNames(); names.hasMoreElements(); ) {
            String name = (String) names.nextElement();
            if (!OF_A_DELIVERY.contains(name)
                    && !name.startsWith(RefusalLabel.PREFIX)
                    && INTERNAL_PREFIXES.stream().noneMatch(name::startsWith)) {
                target.broker.setProperty(copy, name, measured(original.getObjectProperty(name)));
            }
        }
        // ActiveMQ Classic does not list these two, and gives 0 for a sequence that was never set.
        String group = original.getStringProperty(GROUP);
        if (group != null) {
            copy.setStringProperty(GROUP, group);
            if (original.getObjectProperty(GROUP_SEQUENCE) instanceof Integer sequence && sequence != 0) {
                copy.setIntProperty(GROUP_SEQUENCE, sequence);
            }
        }
        return copy;
    }

    /** Roughly the bytes of the last copy. */
    long size() {
        return size;
    }

    private Message copyBody(Message original, Session session) throws JMSException {
        if (original instanceof TextMessage text) {
            return session.createTextMessage(measured(text.getText()));
        } else if (original instanceof BytesMessage bytes) {
            byte[] body = measured(new byte[Math.toIntExact(bytes.getBodyLength())]);
            BytesMessage copy = session.createBytesMessage();
            if (body.length > 0) {
                bytes.readBytes(body);
            }
            copy.writeBytes(body); // Even if empty: Artemis gives a body that was never written four bytes.
            return copy;
        } else if (original instanceof MapMessage map) {
            MapMessage copy = session.createMapMessage();
            for (Enumeration<?> names = map.getMapNames(); names.hasMoreElements(); ) {
                String name = measured((String) names.nextElement());
                copy.setObject(name, measured(map.getObject(name)));
            }
            return copy;
        } else if (original instanceof StreamMessage stream) {
            StreamMessage copy = session.createStreamMessage();
            try {
                while (true) {
                    copy.writeObject(measured(stream.readObject()));
                }
            } catch (MessageEOFException end) {
                return copy;
            }
        } else if (original instanceof ObjectMessage object) {
            size += OBJECT_SIZE;
            return session.createObjectMessage(objects.read(object));
        }
        return session.createMessage();
    }

    private <T extends @Nullable Object> T measured(T value) {
        size += value instanceof String text
                ? text.length()
                : value instanceof byte[] bytes ? bytes.length : Long.BYTES;
        return value;
    }
}
