package dev.detent.bench.scale;

import static jakarta.jms.DeliveryMode.NON_PERSISTENT;
import static jakarta.jms.Session.AUTO_ACKNOWLEDGE;

import dev.detent.bench.client.flow.Senders;
import dev.detent.bench.client.message.Bodies;
import dev.detent.bench.client.message.Tally;
import dev.detent.bench.client.round.Round;
import dev.detent.bench.process.Waits;
import jakarta.jms.Connection;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageProducer;
import jakarta.jms.Session;
import jakarta.jms.Topic;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** A topic whose listeners each select one account, and a publisher that goes round the accounts. */
final class Subscribers {
    private static final int BODY_SIZE = 256;

    private final Round round;
    private final int count;
    private final Session publishing;
    private final MessageProducer producer;
    private final Bodies bodies = new Bodies(BODY_SIZE);
    private final Tally tally = new Tally(1, BODY_SIZE);
    private final Semaphore arrivals = new Semaphore(0);
    private int sent;

    Subscribers(Round round, int count) throws JMSException {
        this.round = round;
        this.count = count;
        publishing = round.connect().createSession(AUTO_ACKNOWLEDGE);
        Topic topic = publishing.createTopic("accounts" + count);
        producer = Senders.producer(publishing, topic, NON_PERSISTENT);
        Connection connection = round.connect();
        Session session = connection.createSession(AUTO_ACKNOWLEDGE);
        for (int subscriber = 0; subscriber < count; subscriber++) {
            int account = subscriber;
            session.createConsumer(topic, "account = 'A" + account + "'")
                    .setMessageListener(message -> receive(account, message));
        }
        connection.start();
    }

    /** Returns once all have arrived. */
    void publish(int messages) throws JMSException, InterruptedException, TimeoutException {
        for (int i = 0; i < messages; i++, sent++) {
            Message message = Bodies.message(publishing, bodies.stamped(0, sent));
            message.setStringProperty("account", "A" + sent % count);
            producer.send(message);
        }
        if (!arrivals.tryAcquire(messages, Round.PATIENCE.toMillis(), TimeUnit.MILLISECONDS)) {
            throw Waits.timeout(messages + " publications", Round.PATIENCE);
        }
    }

    private void receive(int account, Message message) {
        try {
            if (Bodies.sequence(tally.record(message)) % count != account) {
                throw new IllegalStateException("account " + account + " got another's publication");
            }
        } catch (JMSException | RuntimeException e) {
            round.fail(e);
        }
        arrivals.release();
    }
}
