package dev.detent.it.bridge;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.it.fixtures.Run;
import jakarta.jms.BytesMessage;
import jakarta.jms.Connection;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.Destination;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.Queue;
import jakarta.jms.Session;
import jakarta.jms.TextMessage;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;

/** An application on either side. */
final class Client implements AutoCloseable {
    final Session session;
    final MessageProducer producer;
    private final Connection connection;

    Client(ConnectionFactory factory) throws JMSException {
        connection = factory.createConnection();
        session = connection.createSession(false, Session.DUPS_OK_ACKNOWLEDGE);
        producer = session.createProducer(null);
        connection.start();
    }

    Queue queue(String name) throws JMSException {
        return session.createQueue(name);
    }

    TextMessage text(String text) throws JMSException {
        return session.createTextMessage(text);
    }

    void send(String queue, Message... messages) throws JMSException {
        for (Message message : messages) {
            producer.send(queue(queue), message);
        }
    }

    /** Sends texts that count from 0, in transactions. */
    void fill(String queue, int count) throws JMSException {
        try (Session batch = connection.createSession(true, Session.SESSION_TRANSACTED)) {
            MessageProducer sender = batch.createProducer(queue(queue));
            for (int i = 0; i < count; i++) {
                sender.send(batch.createTextMessage(String.valueOf(i)));
                if (i % 1000 == 999) {
                    batch.commit();
                }
            }
            batch.commit();
        }
    }

    Message receive(String queue) throws JMSException {
        return receive(queue(queue), 1).get(0);
    }

    List<Message> receive(Destination from, int count) throws JMSException {
        try (MessageConsumer consumer = session.createConsumer(from)) {
            List<Message> messages = new ArrayList<>();
            while (messages.size() < count) {
                Message message = next(consumer);
                // Artemis fetches a large body on demand, and only while the consumer is open.
                if (message instanceof BytesMessage bytes) {
                    bytes.readBytes(new byte[1]);
                    bytes.reset();
                }
                messages.add(message);
            }
            return messages;
        }
    }

    static Message next(MessageConsumer consumer) throws JMSException {
        Message message = consumer.receive(Run.PATIENCE.toMillis());
        assertThat(message).as("a message").isNotNull();
        return message;
    }

    List<String> browse(String queue) throws JMSException {
        try (var browser = session.createBrowser(queue(queue))) {
            Enumeration<?> messages = browser.getEnumeration();
            return texts(Collections.list(messages));
        }
    }

    static List<String> texts(List<?> messages) throws JMSException {
        List<String> texts = new ArrayList<>();
        for (Object message : messages) {
            texts.add(((TextMessage) message).getText());
        }
        return texts;
    }

    @Override
    public void close() throws JMSException {
        connection.close();
    }
}
