package dev.detent.it.kill;

import static dev.detent.it.kill.Ledger.Outcome.CONFIRMED;
import static dev.detent.it.kill.Ledger.Outcome.IN_DOUBT;
import static dev.detent.it.kill.Ledger.Outcome.UNDONE;

import dev.detent.it.kill.Ledger.Unit;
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
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Applications that work until their connection fails, and tell the ledger all that they do. */
final class Workload {
    static final String BUSY = "busy";

    /** Read only at the end, so its messages outlive their segments and must be moved. */
    static final String PARKED = "parked";

    private static final int MAX_UNIT = 8;

    /** One application, on a connection of its own. */
    interface Application {
        void run(Connection connection, Random random) throws JMSException;
    }

    private final Ledger ledger;

    Workload(Ledger ledger) {
        this.ledger = ledger;
    }

    List<Application> applications() {
        List<Application> all = new ArrayList<>(senders());
        all.add(this::receiveAutomatically);
        all.add((connection, random) -> receiveInUnits(connection.createSession(Session.CLIENT_ACKNOWLEDGE), random));
        all.add(this::receiveInTransactions);
        return all;
    }

    List<Application> senders() {
        return List.of(this::sendOneByOne, this::sendOneByOne, this::sendInTransactions, this::sendInTransactions);
    }

    /** Goes by the depth, because a message that failed twice comes back only after a while. */
    void drain(Connection connection, Path data, String... queues) throws IOException, JMSException {
        Session session = connection.createSession(Session.SESSION_TRANSACTED);
        connection.start();
        Unit unit = ledger.beginReceipts();
        try (Observer observer = new Observer(data)) {
            for (String name : queues) {
                Queue queue = session.createQueue(name);
                MessageConsumer consumer = session.createConsumer(queue);
                for (int left = observer.depth(queue); left > 0; left--) {
                    ledger.saw(next(consumer), unit);
                }
            }
        }
        session.commit();
        unit.becomes(CONFIRMED);
    }

    private void sendOneByOne(Connection connection, Random random) throws JMSException {
        Session session = connection.createSession();
        MessageProducer producer = session.createProducer(null);
        while (true) {
            Unit unit = ledger.beginSends();
            unit.becomes(IN_DOUBT);
            producer.send(anyQueue(session, random), ledger.nextMessage(unit, session));
            unit.becomes(CONFIRMED);
        }
    }

    private void sendInTransactions(Connection connection, Random random) throws JMSException {
        Session session = connection.createSession(Session.SESSION_TRANSACTED);
        MessageProducer producer = session.createProducer(null);
        while (true) {
            Unit unit = ledger.beginSends();
            for (int left = 1 + random.nextInt(MAX_UNIT); left > 0; left--) {
                producer.send(anyQueue(session, random), ledger.nextMessage(unit, session));
            }
            if (random.nextInt(10) == 0) {
                session.rollback();
            } else {
                commit(session, unit);
            }
        }
    }

    void receiveAutomatically(Connection connection, Random random) throws JMSException {
        Session session = connection.createSession(Session.AUTO_ACKNOWLEDGE);
        MessageConsumer consumer = session.createConsumer(session.createQueue(BUSY));
        while (true) {
            Unit unit = ledger.beginReceipts();
            unit.becomes(IN_DOUBT); // An automatic acknowledgement is never confirmed.
            ledger.saw(next(consumer), unit);
        }
    }

    void receiveInTransactions(Connection connection, Random random) throws JMSException {
        receiveInUnits(connection.createSession(Session.SESSION_TRANSACTED), random);
    }

    private void receiveInUnits(Session session, Random random) throws JMSException {
        MessageConsumer consumer = session.createConsumer(session.createQueue(BUSY));
        boolean transacted = session.getTransacted();
        while (true) {
            Unit unit = ledger.beginReceipts();
            Message last = null;
            for (int left = 1 + random.nextInt(MAX_UNIT); left > 0; left--) {
                last = next(consumer);
                ledger.saw(last, unit);
            }
            if (random.nextInt(40) == 0) {
                if (transacted) {
                    session.rollback();
                } else {
                    session.recover();
                }
                continue;
            }
            if (transacted) {
                commit(session, unit);
            } else {
                unit.becomes(IN_DOUBT);
                last.acknowledge();
                unit.becomes(CONFIRMED);
            }
        }
    }

    private static void commit(Session session, Unit unit) throws JMSException {
        unit.becomes(IN_DOUBT);
        try {
            session.commit();
            unit.becomes(CONFIRMED);
        } catch (TransactionRolledBackException e) {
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
