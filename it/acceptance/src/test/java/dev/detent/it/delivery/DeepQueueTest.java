package dev.detent.it.delivery;

import static dev.detent.it.delivery.Post.next;
import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.it.process.EngineProcess;
import dev.detent.jms.destination.DetentQueue;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.AdminCommand.Subject;
import jakarta.jms.Connection;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageProducer;
import jakarta.jms.Queue;
import jakarta.jms.Session;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Depth costs neither a restart nor a get. Work is counted, so the machine's speed does not matter. */
@EnabledOnOs(OS.LINUX) // What a process has read is in /proc.
class DeepQueueTest {
    private static final int DEPTH = Integer.getInteger("deep.messages", 20_000);
    private static final int BODY_BYTES = 2000;
    private static final Queue DEEP = new DetentQueue("deep");
    private static final Queue SHALLOW = new DetentQueue("shallow");

    @TempDir
    Path folder;

    @Test
    void aRestartReadsFewBodiesAndAGetByCorrelationIdExaminesOne() throws Exception {
        long readByAnyStart;
        try (EngineProcess engine = start();
                Connection connection = engine.connect()) {
            readByAnyStart = bytesReadBy(engine);
            fill(connection, SHALLOW, 100);
            fill(connection, DEEP, DEPTH);
        }

        try (EngineProcess engine = start();
                Connection connection = engine.connect()) {
            assertThat(bytesReadBy(engine) - readByAnyStart).isBetween(1L, (long) DEPTH * BODY_BYTES / 2);
            assertThat(Post.count(folder.resolve("data"), DEEP, "CURDEPTH")).isEqualTo(DEPTH);

            connection.start();
            assertThat(examinedByAGet(connection, SHALLOW, 100)).isOne();
            assertThat(examinedByAGet(connection, DEEP, DEPTH)).isOne();
        }
    }

    private EngineProcess start() throws IOException {
        return EngineProcess.start(folder, "--set", "store.segment-size=2MiB");
    }

    private static void fill(Connection connection, Queue queue, int depth) throws JMSException {
        try (Session session = connection.createSession(Session.SESSION_TRANSACTED)) {
            MessageProducer producer = session.createProducer(queue);
            Message reply = session.createTextMessage("r".repeat(BODY_BYTES));
            for (int number = 1; number <= depth; number++) {
                reply.setJMSCorrelationID("reply" + number);
                producer.send(reply);
                if (number % 500 == 0) {
                    session.commit();
                }
            }
            session.commit();
        }
    }

    private long examinedByAGet(Connection connection, Queue queue, int depth) throws Exception {
        get(connection, queue, depth - 1); // The first builds the index.
        long before = examined(queue);
        get(connection, queue, depth);
        return examined(queue) - before;
    }

    private static void get(Connection connection, Queue queue, int number) throws JMSException {
        try (Session session = connection.createSession()) {
            Message reply = next(session.createConsumer(queue, "JMSCorrelationID = 'reply" + number + "'"));
            assertThat(reply.getJMSCorrelationID()).isEqualTo("reply" + number);
        }
    }

    private long examined(Queue queue) throws IOException, JMSException {
        AdminCommand statistics = AdminCommand.display(Subject.QUEUE_STATISTICS, queue.getQueueName());
        return Long.parseLong(
                Post.administer(folder.resolve("data"), statistics).get(0).get("EXAMINED"));
    }

    private static long bytesReadBy(EngineProcess engine) throws IOException {
        String first = Files.readAllLines(Path.of("/proc", "" + engine.run().pid(), "io"))
                .get(0);
        return Long.parseLong(first.substring("rchar: ".length()));
    }
}
