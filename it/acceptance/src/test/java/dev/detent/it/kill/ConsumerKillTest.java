package dev.detent.it.kill;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.detent.it.fixtures.Run;
import dev.detent.it.process.EngineProcess;
import dev.detent.jms.DetentConnectionFactory;
import dev.detent.jms.destination.DetentQueue;
import jakarta.jms.Connection;
import jakarta.jms.InvalidClientIDException;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.Queue;
import jakarta.jms.Session;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Kills the process of an {@code AUTO_ACKNOWLEDGE} consumer in full flow. */
class ConsumerKillTest {
    private static final Queue QUEUE = new DetentQueue("orders");
    private static final int MESSAGES = 50_000;

    @TempDir
    Path folder;

    @ParameterizedTest(name = "listens={0}")
    @ValueSource(booleans = {true, false})
    void onlyTheLastMessageRepeats(boolean listens) throws Exception {
        try (EngineProcess engine = EngineProcess.start(folder);
                Connection connection = engine.connect()) {
            Session session = connection.createSession(Session.SESSION_TRANSACTED);
            MessageProducer producer = session.createProducer(QUEUE);
            for (int number = 1; number <= MESSAGES; number++) {
                producer.send(session.createObjectMessage(number));
            }
            session.commit();

            Run victim = Run.java(folder, Victim.class, engine.url(), String.valueOf(listens));
            try (victim) {
                victim.awaitOutput("5000");
            }
            int last = (int) victim.out().lines().count();

            awaitRelease(engine);
            connection.start();
            MessageConsumer successor = session.createConsumer(QUEUE);
            Message first = successor.receive(Run.PATIENCE.toMillis());
            int resumed = first.getBody(Integer.class);
            // A receive may be acknowledged, and its process killed, before the application can say what it got.
            assertThat(resumed).isBetween(last, listens ? last + 1 : last + 2);
            assertThat(first.getJMSRedelivered() || resumed > last)
                    .as("a repeat is flagged")
                    .isTrue();
            for (int number = resumed + 1; number <= MESSAGES; number++) {
                assertThat(successor.receive(Run.PATIENCE.toMillis()).getBody(Integer.class))
                        .isEqualTo(number);
            }
        }
    }

    /** The engine frees the victim's client ID when it releases its messages. */
    private static void awaitRelease(EngineProcess engine) {
        await().atMost(Run.PATIENCE)
                .ignoreException(InvalidClientIDException.class)
                .untilAsserted(() -> {
                    try (Connection connection = engine.connect()) {
                        connection.setClientID("victim");
                    }
                });
    }

    /** Prints the number of each message, and stops short of the end so that the kill finds it at work. */
    static final class Victim {
        public static void main(String[] args) throws JMSException {
            Connection connection = new DetentConnectionFactory(args[0]).createConnection();
            connection.setClientID("victim");
            MessageConsumer consumer = connection.createSession().createConsumer(QUEUE);
            connection.start();
            if (Boolean.parseBoolean(args[1])) {
                consumer.setMessageListener(Victim::print);
                awaitKill();
            }
            while (true) {
                print(consumer.receive());
            }
        }

        private static void print(Message message) {
            try {
                int number = message.getBody(Integer.class);
                System.out.print(number + "\n");
                if (number == MESSAGES - 2) {
                    awaitKill();
                }
            } catch (JMSException e) {
                throw new AssertionError(e);
            }
        }

        private static void awaitKill() {
            new CompletableFuture<Void>().join();
        }
    }
}
