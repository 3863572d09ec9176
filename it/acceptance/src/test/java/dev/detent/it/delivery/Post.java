package dev.detent.it.delivery;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.it.fixtures.Run;
import dev.detent.jms.AdminClient;
import dev.detent.jms.destination.DetentQueue;
import dev.detent.server.RunningEngine;
import dev.detent.wire.AdminCommand;
import jakarta.jms.Connection;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.Queue;
import jakarta.jms.Session;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;

/** Sending, receiving and administration, in few words. */
final class Post {
    static final Queue QUEUE = new DetentQueue("orders");
    static final Queue DEAD_LETTERS = new DetentQueue("SYSTEM.DEAD.LETTER.QUEUE");
    static final String GROUP = "JMSXGroupID";

    private Post() {}

    /** A text such as {@code a:1} is in the group {@code a}. */
    static Message message(Session session, String text) throws JMSException {
        Message message = session.createTextMessage(text);
        if (text.contains(":")) {
            message.setStringProperty(GROUP, text.substring(0, text.indexOf(':')));
        }
        return message;
    }

    static void send(Connection connection, String... texts) throws JMSException {
        try (Session session = connection.createSession(Session.SESSION_TRANSACTED)) {
            MessageProducer producer = session.createProducer(QUEUE);
            for (String text : texts) {
                producer.send(message(session, text));
            }
            session.commit();
        }
    }

    static Message next(MessageConsumer consumer) throws JMSException {
        Message message = consumer.receive(Run.PATIENCE.toMillis());
        assertThat(message).as("the next message").isNotNull();
        return message;
    }

    /** The next messages' texts, each followed for a redelivery by {@code #} and its delivery count. */
    static List<String> take(MessageConsumer consumer, int count) throws JMSException {
        List<String> taken = new ArrayList<>();
        while (taken.size() < count) {
            Message message = next(consumer);
            taken.add(message.getBody(String.class) + (message.getJMSRedelivered() ? "#" + deliveries(message) : ""));
        }
        return taken;
    }

    static int deliveries(Message message) throws JMSException {
        return message.getIntProperty("JMSXDeliveryCount");
    }

    static ConditionFactory patiently() {
        return Awaitility.await().pollInterval(Duration.ofMillis(10)).atMost(Run.PATIENCE);
    }

    static void define(Path data, Map<String, String> attributes) throws IOException, JMSException {
        administer(data, new AdminCommand(AdminCommand.Verb.DEFINE, AdminCommand.Subject.QUEUE, "orders", attributes));
    }

    static long count(Path data, Queue queue, String counter) throws IOException, JMSException {
        return administer(data, AdminCommand.display(AdminCommand.Subject.QUEUE_STATUS, queue.getQueueName())).stream()
                .mapToLong(row -> Long.parseLong(row.get(counter)))
                .sum();
    }

    static List<Map<String, String>> administer(Path data, AdminCommand command) throws IOException, JMSException {
        RunningEngine engine = RunningEngine.read(data);
        try (AdminClient admin = new AdminClient(engine.url(), engine.token())) {
            return admin.execute(command);
        }
    }
}
