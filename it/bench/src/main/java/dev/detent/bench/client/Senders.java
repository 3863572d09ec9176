package dev.detent.bench.client;

import static jakarta.jms.DeliveryMode.NON_PERSISTENT;
import static jakarta.jms.DeliveryMode.PERSISTENT;
import static jakarta.jms.Session.AUTO_ACKNOWLEDGE;
import static jakarta.jms.Session.SESSION_TRANSACTED;

import jakarta.jms.BytesMessage;
import jakarta.jms.Connection;
import jakarta.jms.Destination;
import jakarta.jms.JMSException;
import jakarta.jms.MessageProducer;
import jakarta.jms.Session;

/** The ways of sending. */
final class Senders {
    static final int MESSAGES_PER_TRANSACTION = 100;

    private Senders() {}

    static Sender persistent(Round round, Route route) throws JMSException {
        return on(round.connect().createSession(AUTO_ACKNOWLEDGE), route, PERSISTENT);
    }

    static Sender nonPersistent(Round round, Route route) throws JMSException {
        return on(round.connect().createSession(AUTO_ACKNOWLEDGE), route, NON_PERSISTENT);
    }

    static Sender transacted(Round round, Route route) throws JMSException {
        Session session = round.connect().createSession(SESSION_TRANSACTED);
        Sender sender = on(session, route, PERSISTENT);
        return new Sender() {
            private int sent;

            @Override
            public void send(byte[] body) throws JMSException {
                sender.send(body);
                if (++sent % MESSAGES_PER_TRANSACTION == 0) {
                    session.commit();
                }
            }

            @Override
            public void finish() throws JMSException {
                session.commit();
            }
        };
    }

    /** Opens and closes a connection for each persistent message. */
    static Sender reconnecting(Round round, Route route) {
        return body -> {
            try (Connection connection = round.factory().createConnection()) {
                on(connection.createSession(AUTO_ACKNOWLEDGE), route, PERSISTENT)
                        .send(body);
            }
        };
    }

    static MessageProducer producer(Session session, Destination destination, int deliveryMode) throws JMSException {
        MessageProducer producer = session.createProducer(destination);
        producer.setDeliveryMode(deliveryMode);
        return producer;
    }

    static BytesMessage message(Session session, byte[] body) throws JMSException {
        BytesMessage message = session.createBytesMessage();
        message.writeBytes(body);
        return message;
    }

    private static Sender on(Session session, Route route, int deliveryMode) throws JMSException {
        MessageProducer producer = producer(session, route.destination(session), deliveryMode);
        return body -> producer.send(message(session, body));
    }
}
