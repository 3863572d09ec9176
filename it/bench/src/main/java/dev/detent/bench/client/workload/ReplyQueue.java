package dev.detent.bench.client.workload;

import static jakarta.jms.DeliveryMode.PERSISTENT;
import static jakarta.jms.Session.AUTO_ACKNOWLEDGE;
import static jakarta.jms.Session.SESSION_TRANSACTED;

import dev.detent.bench.client.flow.Senders;
import dev.detent.bench.client.message.Bodies;
import dev.detent.bench.client.message.Tally;
import dev.detent.bench.client.round.Round;
import dev.detent.bench.process.Waits;
import jakarta.jms.Connection;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.Queue;
import jakarta.jms.Session;
import java.util.UUID;
import java.util.concurrent.TimeoutException;

/** A queue of persistent replies that requesters share. Each reply carries its token as a correlation ID and a property. */
public final class ReplyQueue {
    private static final int ORPHANS_PER_TRANSACTION = 100;
    private static final String PROPERTY = "requestId";

    /** How a requester's selector names its reply. */
    public enum Key {
        CORRELATION_ID("JMSCorrelationID = '"),
        STRING_PROPERTY(PROPERTY + " = '"),
        /** No index serves this one. */
        PATTERN(PROPERTY + " LIKE '%");

        private final String beforeToken;

        Key(String beforeToken) {
            this.beforeToken = beforeToken;
        }
    }

    private final Round round;
    private final Session sending;
    private final Session receiving;
    private final Queue queue;
    private final MessageProducer producer;
    private final Bodies bodies;
    private final Tally tally;
    private final String tokenPrefix = UUID.randomUUID() + "-";
    private int sent;

    public ReplyQueue(Round round, String name, int bodySize) throws JMSException {
        bodies = new Bodies(bodySize);
        tally = new Tally(1, bodySize);
        this.round = round;
        sending = round.connect().createSession(AUTO_ACKNOWLEDGE);
        queue = sending.createQueue(name);
        producer = Senders.producer(sending, queue, PERSISTENT);
        Connection connection = round.connect();
        receiving = connection.createSession(AUTO_ACKNOWLEDGE);
        connection.start();
    }

    /** Sends replies that nobody will collect. */
    public void addOrphans(int count) throws JMSException {
        try (Session session = round.connect().createSession(SESSION_TRANSACTED)) {
            MessageProducer orphans = Senders.producer(session, queue, PERSISTENT);
            for (int left = count; left > 0; left--) {
                orphans.send(nextReply(session));
                if (left % ORPHANS_PER_TRANSACTION == 1) {
                    session.commit();
                }
            }
        }
    }

    /** Sends a reply, opens a consumer for it alone, receives it and closes the consumer. */
    public void collectOne(Key key) throws JMSException, TimeoutException {
        int sequence = sent;
        Message reply = nextReply(sending);
        String selector = key.beforeToken + reply.getJMSCorrelationID() + "'";
        producer.send(reply);
        try (MessageConsumer consumer = receiving.createConsumer(queue, selector)) {
            Message received = consumer.receive(Round.PATIENCE.toMillis());
            if (received == null) {
                throw Waits.timeout("a reply", Round.PATIENCE);
            }
            if (Bodies.sequence(tally.record(received)) != sequence) {
                throw new IllegalStateException(selector + " brought another's reply");
            }
        }
    }

    private Message nextReply(Session session) throws JMSException {
        String token = tokenPrefix + sent;
        Message reply = Bodies.message(session, bodies.stamped(0, sent++));
        reply.setJMSCorrelationID(token);
        reply.setStringProperty(PROPERTY, token);
        return reply;
    }
}
