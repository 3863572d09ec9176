package dev.detent.bench.client.message;

import dev.detent.bench.client.flow.MessageForm;
import jakarta.jms.BytesMessage;
import jakarta.jms.JMSException;
import jakarta.jms.MapMessage;
import jakarta.jms.Message;
import jakarta.jms.ObjectMessage;
import jakarta.jms.Session;
import jakarta.jms.StreamMessage;

/** The contents that carry a body as bytes. */
public final class Contents {
    private static final String BODY = "body";

    private Contents() {}

    public static final class Bytes implements Content {
        private final byte[] buffer;

        public Bytes(int size) {
            buffer = new byte[size];
        }

        @Override
        public Message write(Session session, byte[] body) throws JMSException {
            return Bodies.message(session, body);
        }

        @Override
        public byte[] read(Message message) throws JMSException {
            BytesMessage bytes = (BytesMessage) message;
            if (bytes.getBodyLength() != buffer.length || bytes.readBytes(buffer) != buffer.length) {
                throw new IllegalStateException(
                        "a body of " + buffer.length + " bytes arrived with " + bytes.getBodyLength());
            }
            return buffer;
        }
    }

    public record InMap(Fields fields) implements Content {
        @Override
        public Message write(Session session, byte[] body) throws JMSException {
            MapMessage map = session.createMapMessage();
            map.setBytes(BODY, body);
            for (int field = 0; field < fields.count(); field++) {
                map.setObject(fields.name(field), fields.value(field, body));
            }
            return map;
        }

        @Override
        public byte[] read(Message message) throws JMSException {
            MapMessage map = (MapMessage) message;
            byte[] body = map.getBytes(BODY);
            for (int field = 0; field < fields.count(); field++) {
                fields.check(field, body, map.getObject(fields.name(field)));
            }
            return body;
        }
    }

    public record InStream(Fields fields) implements Content {
        @Override
        public Message write(Session session, byte[] body) throws JMSException {
            StreamMessage stream = session.createStreamMessage();
            stream.writeBytes(body);
            for (int field = 0; field < fields.count(); field++) {
                stream.writeObject(fields.value(field, body));
            }
            return stream;
        }

        @Override
        public byte[] read(Message message) throws JMSException {
            StreamMessage stream = (StreamMessage) message;
            byte[] body = (byte[]) stream.readObject();
            for (int field = 0; field < fields.count(); field++) {
                fields.check(field, body, stream.readObject());
            }
            return body;
        }
    }

    /** An array of the fields and then the body, which every provider trusts. */
    public record InObject(Fields fields) implements Content {
        @Override
        public Message write(Session session, byte[] body) throws JMSException {
            Object[] values = new Object[fields.count() + 1];
            for (int field = 0; field < fields.count(); field++) {
                values[field] = fields.value(field, body);
            }
            values[fields.count()] = body;
            return session.createObjectMessage(values);
        }

        @Override
        public byte[] read(Message message) throws JMSException {
            Object[] values = (Object[]) ((ObjectMessage) message).getObject();
            byte[] body = (byte[]) values[fields.count()];
            for (int field = 0; field < fields.count(); field++) {
                fields.check(field, body, values[field]);
            }
            return body;
        }
    }

    public record WithProperties(Bytes bytes, Fields fields) implements Content {
        @Override
        public Message write(Session session, byte[] body) throws JMSException {
            Message message = bytes.write(session, body);
            for (int field = 0; field < fields.count(); field++) {
                message.setObjectProperty(fields.name(field), fields.value(field, body));
            }
            return message;
        }

        @Override
        public byte[] read(Message message) throws JMSException {
            byte[] body = bytes.read(message);
            for (int field = 0; field < fields.count(); field++) {
                fields.check(field, body, message.getObjectProperty(fields.name(field)));
            }
            return body;
        }
    }

    public record Keyed(Bytes bytes, int consumers) implements Content {
        @Override
        public Message write(Session session, byte[] body) throws JMSException {
            Message message = bytes.write(session, body);
            message.setIntProperty(MessageForm.KEY, Bodies.sequence(body) % consumers);
            return message;
        }

        @Override
        public byte[] read(Message message) throws JMSException {
            return bytes.read(message);
        }
    }
}
