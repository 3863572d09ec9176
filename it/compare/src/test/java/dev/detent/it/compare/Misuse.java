package dev.detent.it.compare;

import static jakarta.jms.DeliveryMode.PERSISTENT;

import jakarta.jms.Connection;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.Queue;
import jakarta.jms.Session;
import jakarta.jms.TemporaryQueue;
import java.util.List;

/** Mistakes for which the specification names the exception. */
record Misuse(String name, Attempt attempt) {
    interface Attempt {
        /** Gets a new, non-transacted session, and an empty queue. */
        void make(Connection connection, Session session, Queue queue) throws JMSException;
    }

    static final List<Misuse> ALL = List.of(
            new Misuse("commit without a transaction", (connection, session, queue) -> session.commit()),
            new Misuse("rollback without a transaction", (connection, session, queue) -> session.rollback()),
            new Misuse("recover in a transaction", (connection, session, queue) -> {
                try (Session transacted = connection.createSession(Session.SESSION_TRANSACTED)) {
                    transacted.recover();
                }
            }),
            new Misuse("a late client ID", (connection, session, queue) -> connection.setClientID("late")),
            new Misuse("a bad selector", (connection, session, queue) -> session.createConsumer(queue, "size >")),
            new Misuse(
                    "a browser's bad selector",
                    (connection, session, queue) ->
                            session.createBrowser(queue, "(a").getEnumeration()),
            new Misuse("a consumer of nothing", (connection, session, queue) -> session.createConsumer(null)),
            new Misuse("an unknown subscription", (connection, session, queue) -> session.unsubscribe("unknown")),
            new Misuse(
                    "a send to nowhere",
                    (connection, session, queue) -> session.createProducer(null).send(session.createMessage())),
            new Misuse(
                    "a second destination",
                    (connection, session, queue) ->
                            session.createProducer(queue).send(queue, session.createMessage())),
            new Misuse(
                    "a priority of 10",
                    (connection, session, queue) ->
                            session.createProducer(queue).send(session.createMessage(), PERSISTENT, 10, 0)),
            new Misuse(
                    "a nameless property",
                    (connection, session, queue) -> session.createMessage().setIntProperty("", 1)),
            new Misuse(
                    "a list as a property",
                    (connection, session, queue) -> session.createMessage().setObjectProperty("list", List.of())),
            new Misuse(
                    "a list in a map",
                    (connection, session, queue) -> session.createMapMessage().setObject("list", List.of())),
            new Misuse(
                    "reading what is being written",
                    (connection, session, queue) ->
                            session.createStreamMessage().readInt()),
            new Misuse("a closed session", (connection, session, queue) -> {
                session.close();
                session.createProducer(queue);
            }),
            new Misuse("a closed producer", (connection, session, queue) -> {
                MessageProducer producer = session.createProducer(queue);
                producer.close();
                producer.send(session.createMessage());
            }),
            new Misuse("a closed consumer", (connection, session, queue) -> {
                MessageConsumer consumer = session.createConsumer(queue);
                consumer.close();
                consumer.getMessageSelector();
            }),
            new Misuse("acknowledging after closing", (connection, session, queue) -> {
                TemporaryQueue temporary = session.createTemporaryQueue();
                session.createProducer(temporary).send(session.createMessage());
                Message message;
                try (Session manual = connection.createSession(Session.CLIENT_ACKNOWLEDGE)) {
                    message = manual.createConsumer(temporary).receive();
                }
                message.acknowledge();
            }));
}
