package dev.detent.it.delivery;

import static dev.detent.it.delivery.Post.QUEUE;
import static dev.detent.it.delivery.Post.count;
import static dev.detent.it.delivery.Post.next;
import static dev.detent.it.delivery.Post.send;
import static dev.detent.it.delivery.Post.take;
import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.it.process.EngineProcess;
import dev.detent.jms.DetentConnectionFactory;
import jakarta.jms.Connection;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.Session;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Enumeration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Delivery that can be judged only with the engine in a process of its own. */
class EngineProcessTest {
    private static final int VIDEOS = Integer.getInteger("deep.messages", 100_000);

    /** Enough for the index, and for a fraction of the bodies. */
    private static final String HEAP = "-Xmx" + Math.max(64, VIDEOS / 8000) + "m";

    @TempDir
    Path folder;

    @Test
    void aSelectorFindsItsMatchBehindMoreMessagesThanTheHeapCouldHold() throws Exception {
        try (EngineProcess engine = EngineProcess.startWith(HEAP, folder, "--set", "cache.size=1MiB");
                Connection connection = engine.connect()) {
            Session session = connection.createSession(Session.SESSION_TRANSACTED);
            MessageProducer producer = session.createProducer(QUEUE);
            Message video = session.createTextMessage("v".repeat(1000));
            video.setStringProperty("kind", "video/mp4");
            for (int sent = 1; sent <= VIDEOS; sent++) {
                producer.send(video);
                if (sent % 1000 == 0) {
                    session.commit();
                }
            }
            Message image = session.createTextMessage("wanted");
            image.setStringProperty("kind", "image/png");
            producer.send(image);
            session.commit();
            connection.start();

            Enumeration<?> browsed =
                    session.createBrowser(QUEUE, "kind = 'image/png'").getEnumeration();
            assertThat(Collections.list(browsed)).hasSize(1);
            assertThat(take(session.createConsumer(QUEUE, "kind LIKE 'image/%'"), 1))
                    .containsExactly("wanted");
            session.commit();
            assertThat(count(folder.resolve("data"), QUEUE, "CURDEPTH")).isEqualTo(VIDEOS);
        }
    }

    @Test
    void aMessageReceivedBeforeTheEngineWasKilledComesBackFlagged() throws Exception {
        try (EngineProcess engine = EngineProcess.start(folder);
                Connection connection =
                        new DetentConnectionFactory(engine.url() + "?reconnect.timeout=0").createConnection()) {
            send(connection, "settled", "seen");
            connection.start();
            MessageConsumer consumer =
                    connection.createSession(Session.CLIENT_ACKNOWLEDGE).createConsumer(QUEUE);
            next(consumer).acknowledge();
            assertThat(take(consumer, 1)).containsExactly("seen");
            engine.close();
        }

        try (EngineProcess engine = EngineProcess.start(folder);
                Connection connection = engine.connect()) {
            send(connection, "fresh");
            connection.start();

            assertThat(take(connection.createSession().createConsumer(QUEUE), 2))
                    .containsExactly("seen#2", "fresh");
        }
    }
}
