package dev.detent.it.recovery;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.it.fixtures.Run;
import dev.detent.jms.AdminClient;
import dev.detent.jms.DetentConnectionFactory;
import dev.detent.server.RunningEngine;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.AdminCommand.Subject;
import jakarta.jms.Connection;
import jakarta.jms.Destination;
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

/** Fills and inspects a running engine's queues, over links that no test breaks. */
public final class Observer implements AutoCloseable {
    private static final Duration PATIENCE = Run.PATIENCE.dividedBy(3);

    private final AdminClient admin;
    private final Connection connection;
    private final Session session;

    public Observer(Path data) throws IOException, JMSException {
        RunningEngine engine = RunningEngine.read(data);
        admin = new AdminClient(engine.url(), engine.token());
        connection = new DetentConnectionFactory(engine.url()).createConnection();
        session = connection.createSession();
        connection.start();
    }

    static ConditionFactory eventually() {
        return Awaitility.await()
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(5))
                .pollInSameThread()
                .atMost(PATIENCE);
    }

    static void send(Session session, Destination to, String... texts) throws JMSException {
        MessageProducer producer = session.createProducer(to);
        for (String text : texts) {
            producer.send(session.createTextMessage(text));
        }
    }

    static Message next(MessageConsumer consumer) throws JMSException {
        Message message = consumer.receive(PATIENCE.toMillis());
        assertThat(message).as("the next message").isNotNull();
        return message;
    }

    static String nextText(MessageConsumer consumer) throws JMSException {
        return next(consumer).getBody(String.class);
    }

    void put(Destination to, String... texts) throws JMSException {
        send(session, to, texts);
    }

    /** Consumes all that the queue has, waiting for any message that is held. */
    List<String> drain(Queue queue) throws JMSException {
        List<String> texts = new ArrayList<>();
        try (MessageConsumer consumer = session.createConsumer(queue)) {
            for (int left = depth(queue); left > 0; left--) {
                texts.add(nextText(consumer));
            }
            assertThat(consumer.receiveNoWait())
                    .as("a message beyond the depth")
                    .isNull();
        }
        return texts;
    }

    /** Counts held messages, but not uncommitted sends. */
    public int depth(Queue queue) throws JMSException {
        return count(Subject.QUEUE_STATUS, queue.getQueueName(), "CURDEPTH");
    }

    public int depthOfSubscriptions() throws JMSException {
        return count(Subject.SUBSCRIPTION_STATUS, "*", "CURDEPTH");
    }

    /** Of each member of a failover group. */
    public List<String> roles() throws JMSException {
        return display(Subject.MEMBER, "*").stream()
                .map(member -> member.get("ROLE"))
                .toList();
    }

    int held(Queue queue) throws JMSException {
        return count(Subject.QUEUE_STATUS, queue.getQueueName(), "HELD");
    }

    List<Map<String, String>> display(Subject subject, String name) throws JMSException {
        return execute(AdminCommand.display(subject, name));
    }

    List<Map<String, String>> execute(AdminCommand command) throws JMSException {
        return admin.execute(command);
    }

    /** The branches that hold work, or await a transaction manager. */
    List<Map<String, String>> openBranches() throws JMSException {
        return display(Subject.BRANCH, "*").stream()
                .filter(branch -> !branch.get("STATE").equals("ROLLED_BACK"))
                .toList();
    }

    @Override
    public void close() throws JMSException {
        connection.close();
        admin.close();
    }

    private int count(Subject subject, String name, String attribute) throws JMSException {
        return display(subject, name).stream()
                .mapToInt(row -> Integer.parseInt(row.get(attribute)))
                .sum();
    }
}
