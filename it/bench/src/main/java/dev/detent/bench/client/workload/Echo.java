package dev.detent.bench.client.workload;

import static jakarta.jms.DeliveryMode.NON_PERSISTENT;
import static jakarta.jms.Session.AUTO_ACKNOWLEDGE;

import dev.detent.bench.client.flow.Senders;
import dev.detent.bench.client.message.Bodies;
import dev.detent.bench.client.message.Tally;
import dev.detent.bench.client.round.Round;
import dev.detent.bench.process.Waits;
import jakarta.jms.Connection;
import jakarta.jms.Destination;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.Queue;
import jakarta.jms.Session;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeoutException;

/** Non-persistent requests from one thread, which a listener echoes to a temporary queue. */
public final class Echo {

    private final Tally requests;
    private final Tally replies;
    private final Bodies bodies;
    private final Session session;
    private final MessageProducer producer;
    private final Queue replyTo;
    private final MessageConsumer consumer;
    private int sent;

    public Echo(Round round, int bodySize) throws JMSException {
        requests = new Tally(1, bodySize);
        replies = new Tally(1, bodySize);
        bodies = new Bodies(bodySize);
        startResponder(round, requests);
        Connection connection = round.connect();
        session = connection.createSession(AUTO_ACKNOWLEDGE);
        producer = Senders.producer(session, session.createQueue(round.destination()), NON_PERSISTENT);
        replyTo = session.createTemporaryQueue();
        consumer = session.createConsumer(replyTo);
        connection.start();
    }

    /** Returns the microseconds from {@code startNanos} to the reply. */
    public double ask(long startNanos) throws JMSException, TimeoutException {
        Message request = Bodies.message(session, bodies.stamped(0, sent++));
        request.setJMSReplyTo(replyTo);
        producer.send(request);
        Message reply = consumer.receive(Round.PATIENCE.toMillis());
        double micros = (System.nanoTime() - startNanos) / 1e3;
        if (reply == null) {
            throw Waits.timeout("a reply", Round.PATIENCE);
        }
        replies.record(reply);
        return micros;
    }

    /** Call it once the round has disconnected. */
    public void audit() {
        Tally.audit(List.of(requests), List.of(sent));
        Tally.audit(List.of(replies), List.of(sent));
    }

    private static void startResponder(Round round, Tally requests) throws JMSException {
        Connection connection = round.connect();
        Session session = connection.createSession(AUTO_ACKNOWLEDGE);
        // Not one producer without a destination: Artemis's asks the broker about the address before a reply.
        Map<Destination, MessageProducer> producers = new HashMap<>();
        session.createConsumer(session.createQueue(round.destination())).setMessageListener(request -> {
            try {
                Destination replyTo = request.getJMSReplyTo();
                MessageProducer producer = producers.get(replyTo);
                if (producer == null) {
                    producer = Senders.producer(session, replyTo, NON_PERSISTENT);
                    producers.put(replyTo, producer);
                }
                producer.send(Bodies.message(session, requests.record(request)));
            } catch (JMSException | RuntimeException e) {
                round.fail(e);
            }
        });
        connection.start();
    }
}
