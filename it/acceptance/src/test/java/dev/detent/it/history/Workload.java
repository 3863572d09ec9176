package dev.detent.it.history;

import static dev.detent.it.history.Ledger.Outcome.CONFIRMED;
import static dev.detent.it.history.Ledger.Outcome.IN_DOUBT;
import static dev.detent.it.history.Ledger.Outcome.UNDONE;

import dev.detent.it.history.Ledger.Unit;
import dev.detent.it.recovery.Observer;
import jakarta.jms.Connection;
import jakarta.jms.Destination;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.Queue;
import jakarta.jms.Session;
import jakarta.jms.TransactionRolledBackException;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;

/** Applications that work until their connection fails, and tell the ledger all that they do. */
public final class Workload {
    public static final String BUSY = "busy";

    /** Read only at the end, so its messages outlive their segments and must be moved. */
    public static final String PARKED = "parked";

    /** Never read. Its messages are in no ledger, and must expire. */
    public static final String FLEETING = "fleeting";

    private static final String NEWS = "news";
    private static final int MAX_UNIT = 8;
    private static final long SHORT_LIFE = Duration.ofSeconds(1).toMillis();
    private static final long LONG_LIFE = Duration.ofHours(1).toMillis();

    /** One application, on a connection of its own. */
    public interface Application {
        void run(Connection connection, Random random) throws JMSException;
    }

    private final Ledger ledger;
    private final AtomicInteger completed = new AtomicInteger();

    public Workload(Ledger ledger) {
        this.ledger = ledger;
    }

    public List<Application> applications() {
        List<Application> all = new ArrayList<>(senders());
        all.add(this::receiveAutomatically);
        all.add(this::receiveAndAcknowledge);
        all.add(this::receiveInTransactions);
        return all;
    }

    public List<Application> senders() {
        return List.of(this::sendOneByOne, this::sendOneByOne, this::sendInTransactions, this::sendInTransactions);
    }

    /** Goes by the depth, because a message that failed twice comes back only after a while. */
    public void drain(Connection connection, Path data, String... queues) throws IOException, JMSException {
        Session session = connection.createSession(Session.SESSION_TRANSACTED);
        connection.start();
        Unit unit = begin();
        try (Observer observer = new Observer(data)) {
            for (String name : queues) {
                Queue queue = session.createQueue(name);
                MessageConsumer consumer = session.createConsumer(queue);
                for (int left = observer.depth(queue); left > 0; left--) {
                    receive(consumer, unit);
                }
            }
        }
        session.commit();
        unit.becomes(CONFIRMED);
    }

    public void sendOneByOne(Connection connection, Random random) throws JMSException {
        Session session = connection.createSession();
        MessageProducer producer = session.createProducer(null);
        while (true) {
            Unit unit = begin();
            unit.becomes(IN_DOUBT);
            send(session, producer, unit, random);
            unit.becomes(CONFIRMED);
            countOne();
        }
    }

    public void sendInTransactions(Connection connection, Random random) throws JMSException {
        Session session = connection.createSession(Session.SESSION_TRANSACTED);
        MessageProducer producer = session.createProducer(null);
        while (true) {
            Unit unit = begin();
            for (int left = 1 + random.nextInt(MAX_UNIT); left > 0; left--) {
                send(session, producer, unit, random);
            }
            if (random.nextInt(10) == 0) {
                session.rollback();
            } else {
                commit(session, unit);
            }
        }
    }

    public void receiveAutomatically(Connection connection, Random random) throws JMSException {
        Session session = connection.createSession(Session.AUTO_ACKNOWLEDGE);
        MessageConsumer consumer = session.createConsumer(session.createQueue(BUSY));
        while (true) {
            Unit unit = begin();
            unit.becomes(IN_DOUBT); // An automatic acknowledgement is never confirmed.
            receive(consumer, unit);
            countOne();
        }
    }

    public void receiveAndAcknowledge(Connection connection, Random random) throws JMSException {
        Session session = connection.createSession(Session.CLIENT_ACKNOWLEDGE);
        receiveInUnits(session, session.createConsumer(session.createQueue(BUSY)), null, random);
    }

    public void receiveInTransactions(Connection connection, Random random) throws JMSException {
        Session session = connection.createSession(Session.SESSION_TRANSACTED);
        receiveInUnits(session, session.createConsumer(session.createQueue(BUSY)), null, random);
    }

    public void forwardInTransactions(Connection connection, Random random) throws JMSException {
        Session session = connection.createSession(Session.SESSION_TRANSACTED);
        receiveInUnits(
                session, session.createConsumer(session.createQueue(BUSY)), session.createProducer(null), random);
    }

    /** Each transaction also sends to a queue. */
    public void publish(Connection connection, Random random) throws JMSException {
        Session session = connection.createSession(Session.SESSION_TRANSACTED);
        MessageProducer producer = session.createProducer(null);
        while (true) {
            Unit unit = begin();
            send(session, producer, unit, random);
            producer.send(session.createTopic(NEWS), ledger.nextMessage(unit, session));
            commit(session, unit);
        }
    }

    /** Needs a client ID. */
    public void subscribe(Connection connection, Random random) throws JMSException {
        Session session = connection.createSession(Session.SESSION_TRANSACTED);
        receiveInUnits(session, subscriber(session), null, random);
    }

    public static MessageConsumer subscriber(Session session) throws JMSException {
        return session.createDurableConsumer(session.createTopic(NEWS), NEWS);
    }

    public void drainSubscription(Connection connection, Observer observer) throws JMSException {
        Session session = connection.createSession(Session.SESSION_TRANSACTED);
        MessageConsumer consumer = subscriber(session);
        Unit unit = begin();
        for (int left = observer.depthOfSubscriptions(); left > 0; left--) {
            receive(consumer, unit);
        }
        session.commit();
        unit.becomes(CONFIRMED);
    }

    public void sendShortLived(Connection connection, Random random) throws JMSException {
        Session session = connection.createSession();
        MessageProducer producer = session.createProducer(session.createQueue(FLEETING));
        while (true) {
            producer.setTimeToLive(SHORT_LIFE + random.nextLong(SHORT_LIFE));
            producer.send(session.createMessage());
            countOne();
        }
    }

    /** The units of work that have taken effect. */
    public int completed() {
        return completed.get();
    }

    public void countOne() {
        completed.incrementAndGet();
    }

    public Unit begin() {
        return ledger.begin();
    }

    /** Half of the messages have a lifetime, which outlasts the test. */
    public void send(Session session, MessageProducer producer, Unit unit, Random random) throws JMSException {
        producer.setTimeToLive(random.nextBoolean() ? LONG_LIFE : 0);
        producer.send(anyQueue(session, random), ledger.nextMessage(unit, session));
    }

    public void saw(Message message, Unit unit) throws JMSException {
        ledger.saw(message, unit);
    }

    Message receive(MessageConsumer consumer, Unit unit) throws JMSException {
        Message message = next(consumer);
        saw(message, unit);
        return message;
    }

    /** With a producer, each unit also sends a message. */
    private void receiveInUnits(Session session, MessageConsumer consumer, MessageProducer onward, Random random)
            throws JMSException {
        boolean transacted = session.getTransacted();
        while (true) {
            Unit unit = begin();
            Message last = null;
            for (int left = 1 + random.nextInt(MAX_UNIT); left > 0; left--) {
                last = receive(consumer, unit);
            }
            if (onward != null) {
                send(session, onward, unit, random);
            }
            if (random.nextInt(40) == 0) {
                if (transacted) {
                    session.rollback();
                } else {
                    session.recover();
                }
            } else if (transacted) {
                commit(session, unit);
            } else {
                acknowledge(last, unit);
            }
        }
    }

    private void commit(Session session, Unit unit) throws JMSException {
        unit.becomes(IN_DOUBT);
        try {
            session.commit();
            unit.becomes(CONFIRMED);
            countOne();
        } catch (TransactionRolledBackException e) {
            unit.becomes(UNDONE);
        }
    }

    private void acknowledge(Message last, Unit unit) throws JMSException {
        unit.becomes(IN_DOUBT);
        try {
            last.acknowledge();
            unit.becomes(CONFIRMED);
            countOne();
        } catch (jakarta.jms.IllegalStateException recoveredOrClosed) {
            unit.becomes(UNDONE);
        }
    }

    private static Message next(MessageConsumer consumer) throws JMSException {
        Message message = consumer.receive();
        if (message == null) {
            throw new JMSException("The consumer was closed");
        }
        return message;
    }

    private static Destination anyQueue(Session session, Random random) throws JMSException {
        return session.createQueue(random.nextInt(50) == 0 ? PARKED : BUSY);
    }
}
