package dev.detent.it.jms;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.it.server.Servers;
import dev.detent.jms.DetentConnectionFactory;
import dev.detent.jms.destination.DetentQueue;
import dev.detent.jms.destination.DetentTopic;
import dev.detent.server.Server;
import jakarta.jms.Connection;
import jakarta.jms.Destination;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageListener;
import jakarta.jms.MessageProducer;
import jakarta.jms.Queue;
import jakarta.jms.Session;
import jakarta.jms.Topic;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Runs each test on a fresh engine, once embedded and once over TCP, with a started connection and a session. */
@ParameterizedClass
@EnumSource(JmsFixture.Reach.class)
@Timeout(value = 90, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
abstract class JmsFixture {
    static final Queue QUEUE = new DetentQueue("orders");
    static final Queue OTHER_QUEUE = new DetentQueue("invoices");
    static final Topic TOPIC = new DetentTopic("prices");

    static final long PATIENCE_MILLIS = 20_000;

    enum Reach {
        EMBEDDED,
        TCP
    }

    interface Listener {
        void onMessage(Message message) throws Exception;
    }

    @Parameter
    Reach reach;

    @TempDir
    Path data;

    DetentConnectionFactory factory;
    Connection connection;
    Session session;

    private final List<Connection> connections = new CopyOnWriteArrayList<>();
    private final List<JMSContext> contexts = new CopyOnWriteArrayList<>();
    private final List<Throwable> listenerFailures = new CopyOnWriteArrayList<>();
    private Server server;

    @BeforeEach
    void startEngine() throws Exception {
        if (reach == Reach.TCP) {
            server = Servers.start(data);
        }
        factory = new DetentConnectionFactory(
                server == null ? "detent:embedded:memory" : "detent://127.0.0.1:" + server.port());
        connection = connect(null);
        session = connection.createSession();
    }

    @AfterEach
    void stopEngineAndCheckListeners() throws Exception {
        contexts.forEach(JMSContext::close);
        for (Connection open : connections) {
            open.close();
        }
        stopEngine();
        assertThat(listenerFailures).isEmpty();
    }

    void stopEngine() throws Exception {
        factory.close();
        if (server != null) {
            server.close();
            server = null;
        }
    }

    /** A connection that is closed after the test. */
    Connection unstarted() throws JMSException {
        Connection opened = factory.createConnection();
        connections.add(opened);
        return opened;
    }

    /** A context that is closed after the test. */
    JMSContext context(int mode) {
        JMSContext opened = factory.createContext(mode);
        contexts.add(opened);
        return opened;
    }

    Connection connect(String clientId) throws JMSException {
        Connection opened = unstarted();
        if (clientId != null) {
            opened.setClientID(clientId);
        }
        opened.start();
        return opened;
    }

    /** A consumer on a connection of its own. */
    MessageConsumer elsewhere(Destination source) throws JMSException {
        return connect(null).createSession().createConsumer(source);
    }

    /** A listener whose exceptions fail the test. */
    MessageListener listener(Listener body) {
        return message -> {
            try {
                body.onMessage(message);
            } catch (Exception | AssertionError e) {
                listenerFailures.add(e);
            }
        };
    }

    void send(Destination to, String... texts) throws JMSException {
        send(session, to, texts);
    }

    static void send(Session through, Destination to, String... texts) throws JMSException {
        MessageProducer producer = through.createProducer(to);
        for (String text : texts) {
            producer.send(through.createTextMessage(text));
        }
    }

    static String[] numbers(int count) {
        return IntStream.range(0, count).mapToObj(Integer::toString).toArray(String[]::new);
    }

    static Message next(MessageConsumer consumer) throws JMSException {
        Message message = consumer.receive(PATIENCE_MILLIS);
        assertThat(message).as("the next message").isNotNull();
        return message;
    }

    /** Describes the next messages. */
    static List<String> take(MessageConsumer consumer, int count) throws JMSException {
        List<String> taken = new ArrayList<>();
        while (taken.size() < count) {
            taken.add(describe(next(consumer)));
        }
        return taken;
    }

    /** Describes all that the engine has for a consumer. */
    static List<String> drain(MessageConsumer consumer) throws JMSException {
        List<String> taken = new ArrayList<>();
        for (Message message; (message = consumer.receiveNoWait()) != null; ) {
            taken.add(describe(message));
        }
        return taken;
    }

    /** The text, followed for a redelivery by {@code #} and its delivery count. */
    static String describe(Message message) throws JMSException {
        int count = message.getIntProperty("JMSXDeliveryCount");
        assertThat(message.getJMSRedelivered()).isEqualTo(count > 1);
        return message.getBody(String.class) + (count > 1 ? "#" + count : "");
    }

    static void eventually(Callable<Boolean> condition) {
        Awaitility.await()
                .pollInterval(Duration.ofMillis(5))
                .atMost(Duration.ofMillis(PATIENCE_MILLIS))
                .until(condition);
    }
}
