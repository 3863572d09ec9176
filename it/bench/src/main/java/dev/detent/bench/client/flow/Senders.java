package dev.detent.bench.client.flow;

import static jakarta.jms.DeliveryMode.NON_PERSISTENT;
import static jakarta.jms.DeliveryMode.PERSISTENT;
import static jakarta.jms.Session.AUTO_ACKNOWLEDGE;
import static jakarta.jms.Session.SESSION_TRANSACTED;

import dev.detent.bench.client.message.Bodies;
import dev.detent.bench.client.message.Content;
import dev.detent.bench.client.round.Round;
import jakarta.jms.CompletionListener;
import jakarta.jms.Connection;
import jakarta.jms.Destination;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageProducer;
import jakarta.jms.Session;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.stream.IntStream;

/** The ways of sending. */
public final class Senders {
    private static final int PRIORITIES = 10;
    private static final long LIFETIME_MILLIS = 600_000;
    private static final long DELAY_MILLIS = 5;
    private static final int IN_FLIGHT = 1000;
    private static final List<String> GROUPS =
            IntStream.range(0, 1000).mapToObj(group -> "group-" + group).toList();

    private Senders() {}

    public static Sender persistent(Round round, Route route) throws JMSException {
        return on(round.connect().createSession(AUTO_ACKNOWLEDGE), route, PERSISTENT);
    }

    public static Sender nonPersistent(Round round, Route route) throws JMSException {
        return on(round.connect().createSession(AUTO_ACKNOWLEDGE), route, NON_PERSISTENT);
    }

    /** Non-persistent, with each message at the next of the priorities. */
    public static Sender prioritised(Round round, Route route) throws JMSException {
        Session session = round.connect().createSession(AUTO_ACKNOWLEDGE);
        MessageProducer producer = session.createProducer(route.destination(session));
        return body -> producer.send(
                Bodies.message(session, body),
                NON_PERSISTENT,
                Bodies.sequence(body) % PRIORITIES,
                Message.DEFAULT_TIME_TO_LIVE);
    }

    /** Non-persistent, with a lifetime that no message reaches. */
    public static Sender expiring(Round round, Route route) throws JMSException {
        Session session = round.connect().createSession(AUTO_ACKNOWLEDGE);
        MessageProducer producer = producer(session, route.destination(session), NON_PERSISTENT);
        producer.setTimeToLive(LIFETIME_MILLIS);
        return body -> producer.send(Bodies.message(session, body));
    }

    public static Sender delayed(Round round, Route route) throws JMSException {
        Session session = round.connect().createSession(AUTO_ACKNOWLEDGE);
        MessageProducer producer = producer(session, route.destination(session), NON_PERSISTENT);
        producer.setDeliveryDelay(DELAY_MILLIS);
        return body -> producer.send(Bodies.message(session, body));
    }

    /** Non-persistent, with a new {@code JMSProducer} for each message, as that API is meant to be used. */
    public static Sender inContext(Round round, Route route) {
        JMSContext context = round.context();
        Destination queue = context.createQueue(route.name());
        return body -> context.createProducer().setDeliveryMode(NON_PERSISTENT).send(queue, body);
    }

    public static Sender transacted(Round round, Route route) throws JMSException {
        Session session = round.connect().createSession(SESSION_TRANSACTED);
        return committing(session, route, on(session, route, PERSISTENT));
    }

    /** As {@link #transacted}, with each message in the next of the groups. */
    public static Sender grouped(Round round, Route route) throws JMSException {
        Session session = round.connect().createSession(SESSION_TRANSACTED);
        MessageProducer producer = producer(session, route.destination(session), PERSISTENT);
        return committing(session, route, body -> {
            Message message = Bodies.message(session, body);
            message.setStringProperty("JMSXGroupID", GROUPS.get(Bodies.sequence(body) % GROUPS.size()));
            producer.send(message);
        });
    }

    public static Sender asynchronous(Round round, Route route) throws JMSException {
        Session session = round.connect().createSession(AUTO_ACKNOWLEDGE);
        MessageProducer producer = producer(session, route.destination(session), PERSISTENT);
        Semaphore room = new Semaphore(IN_FLIGHT);
        CompletionListener listener = new CompletionListener() {
            @Override
            public void onCompletion(Message message) {
                room.release();
            }

            @Override
            public void onException(Message message, Exception failure) {
                round.fail(failure);
            }
        };
        return new Sender() {
            @Override
            public void send(byte[] body) throws JMSException {
                room.acquireUninterruptibly();
                producer.send(Bodies.message(session, body), listener);
            }

            @Override
            public void finish() {
                room.acquireUninterruptibly(IN_FLIGHT);
            }
        };
    }

    public static Sender committing(Session session, Route route, Sender sender) {
        int batch = route.batch();
        return new Sender() {
            private int sent;

            @Override
            public void send(byte[] body) throws JMSException {
                sender.send(body);
                if (++sent % batch == 0) {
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
    public static Sender reconnecting(Round round, Route route) {
        return body -> {
            try (Connection connection = round.factory().createConnection()) {
                Session session = connection.createSession(AUTO_ACKNOWLEDGE);
                producer(session, route.destination(session), PERSISTENT).send(Bodies.message(session, body));
            }
        };
    }

    public static MessageProducer producer(Session session, Destination destination, int deliveryMode)
            throws JMSException {
        MessageProducer producer = session.createProducer(destination);
        producer.setDeliveryMode(deliveryMode);
        return producer;
    }

    private static Sender on(Session session, Route route, int deliveryMode) throws JMSException {
        MessageProducer producer = producer(session, route.destination(session), deliveryMode);
        Content content = route.content();
        return body -> producer.send(content.write(session, body));
    }
}
