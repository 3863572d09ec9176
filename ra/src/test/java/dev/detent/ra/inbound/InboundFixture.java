package dev.detent.ra.inbound;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.it.fixtures.Passwords;
import dev.detent.it.fixtures.Ports;
import dev.detent.jms.AdminClient;
import dev.detent.jms.DetentConnectionFactory;
import dev.detent.jms.destination.DetentQueue;
import dev.detent.jms.destination.DetentTopic;
import dev.detent.ra.Beans;
import dev.detent.ra.DetentResourceAdapter;
import dev.detent.server.Server;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.AdminCommand.Subject;
import dev.detent.wire.AdminCommand.Verb;
import dev.detent.wire.settings.Settings;
import jakarta.jms.Destination;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.stream.IntStream;
import javax.naming.Context;
import org.awaitility.Awaitility;
import org.awaitility.core.ThrowingRunnable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Runs each test with a fresh engine on loopback, and an adapter for it in a {@link Container}. */
abstract class InboundFixture {
    static final DetentQueue ORDERS = new DetentQueue("orders");
    static final DetentQueue DEAD_LETTERS = new DetentQueue("SYSTEM.DEAD.LETTER.QUEUE");
    static final DetentTopic PRICES = new DetentTopic("prices");

    private static final Duration PATIENCE = Duration.ofSeconds(30);
    private static final Logger LOG = Logger.getLogger("dev.detent.ra.inbound");

    final Container container = new Container();
    final List<String> warnings = new CopyOnWriteArrayList<>();
    final Map<String, String> engineSettings =
            new HashMap<>(Map.of("port", "" + Ports.reserve(), "http.port", "0", "store.segment-size", "4MiB"));

    @TempDir
    Path data;

    Server server;
    String url;
    DetentResourceAdapter adapter;

    private final List<DetentResourceAdapter> adapters = new ArrayList<>();
    private final List<TestBean> deployed = new CopyOnWriteArrayList<>();
    private final Handler collector = new Handler() {
        @Override
        public void publish(LogRecord record) {
            if (record.getLevel().equals(Level.WARNING)) {
                warnings.add(record.getMessage());
            }
        }

        @Override
        public void flush() {}

        @Override
        public void close() {}
    };

    @BeforeEach
    void start() throws Exception {
        System.setProperty(Context.INITIAL_CONTEXT_FACTORY, Names.class.getName());
        LOG.addHandler(collector);
        startEngine();
        url = server.url();

        adapter = anotherServer();
    }

    @AfterEach
    void stop() {
        deployed.forEach(
                bean -> bean.specification.getResourceAdapter().endpointDeactivation(bean, bean.specification));
        server.close(); // The last adapter to stop would wait for its threads.
        adapters.forEach(DetentResourceAdapter::stop);
        container.close();
        LOG.removeHandler(collector);
        Names.BOUND.clear();
        System.clearProperty(Context.INITIAL_CONTEXT_FACTORY);
    }

    void startEngine() throws IOException {
        server = Server.start(data, Settings.of(engineSettings, "the test"));
    }

    DetentResourceAdapter anotherServer() throws Exception {
        DetentResourceAdapter started = new DetentResourceAdapter();
        started.setUrl(url);
        started.start(container);
        adapters.add(started);
        return started;
    }

    static DetentActivationSpec specification(String... properties) {
        return Beans.configure(new DetentActivationSpec(), properties);
    }

    TestBean deploy(TestBean bean, String... properties) throws Exception {
        return deploy(adapter, bean, properties);
    }

    TestBean deploy(DetentResourceAdapter to, TestBean bean, String... properties) throws Exception {
        bean.specification = specification(properties);
        bean.specification.setResourceAdapter(to);
        bean.specification.validate();
        to.endpointActivation(bean, bean.specification);
        deployed.add(bean);
        return bean;
    }

    void undeploy(TestBean bean) {
        deployed.remove(bean);
        adapter.endpointDeactivation(bean, bean.specification);
    }

    JMSContext client() {
        return new DetentConnectionFactory(url).createContext(JMSContext.SESSION_TRANSACTED);
    }

    /** A text such as {@code a/1} is in the group {@code a}. */
    void send(Destination to, List<String> texts) {
        try (JMSContext context = client()) {
            for (String text : texts) {
                var producer = context.createProducer().setProperty("text", text);
                if (text.contains("/")) {
                    producer.setProperty("JMSXGroupID", text.substring(0, text.indexOf('/')));
                }
                producer.send(to, text);
            }
            context.commit();
        }
    }

    void send(Destination to, String... texts) {
        send(to, List.of(texts));
    }

    static List<String> numbered(String prefix, int count) {
        return IntStream.range(0, count).mapToObj(number -> prefix + number).toList();
    }

    /** Takes all that another consumer can get now. */
    List<String> drain(Destination from) throws JMSException {
        List<String> texts = new ArrayList<>();
        try (JMSContext context = client()) {
            var consumer = context.createConsumer(from);
            for (Message message = consumer.receiveNoWait(); message != null; message = consumer.receiveNoWait()) {
                texts.add(TestBean.text(message));
            }
            context.commit();
        }
        return texts;
    }

    List<Map<String, String>> administer(AdminCommand command) throws JMSException {
        try (AdminClient admin = new AdminClient(url, server.access().token())) {
            return admin.execute(command);
        }
    }

    void defineOrders(Map<String, String> attributes) throws JMSException {
        administer(new AdminCommand(Verb.DEFINE, Subject.QUEUE, "orders", attributes));
    }

    /** The password is the name and {@code 's}. */
    void defineUser(String name) throws JMSException {
        administer(
                new AdminCommand(Verb.DEFINE, Subject.USER, name, Map.of("HASH", Passwords.quickHashOf(name + "'s"))));
        for (String type : List.of("QUEUE", "TOPIC")) {
            administer(new AdminCommand(
                    Verb.SET, Subject.AUTHREC, "**", Map.of("OBJTYPE", type, "PRINCIPAL", name, "AUTHADD", "ALLMQI")));
        }
    }

    int depth(DetentQueue queue) throws JMSException {
        return administer(AdminCommand.display(Subject.QUEUE_STATUS, "*")).stream()
                .filter(row -> queue.getQueueName().equals(row.get("QUEUE")))
                .mapToInt(row -> Integer.parseInt(row.get("CURDEPTH")))
                .sum();
    }

    static void eventually(ThrowingRunnable assertion) {
        Awaitility.await()
                .pollInSameThread()
                .pollInterval(Duration.ofMillis(20))
                .atMost(PATIENCE)
                .untilAsserted(assertion);
    }

    static void awaitState(TestBean bean, EndpointMXBean.State state) {
        eventually(() -> assertThat(bean.control().getState()).isEqualTo(state));
    }

    static void pass(CountDownLatch latch) throws InterruptedException {
        assertThat(latch.await(PATIENCE.toSeconds(), TimeUnit.SECONDS)).isTrue();
    }

    /** A bean whose deliveries end only once so many of them have run at the same time. */
    static TestBean needing(int atOnce) {
        CountDownLatch together = new CountDownLatch(atOnce);
        return new TestBean(message -> {
            together.countDown();
            pass(together);
        });
    }
}
