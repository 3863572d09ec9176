package dev.detent.it.recovery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.detent.it.clock.FakeClock;
import dev.detent.it.fixtures.Run;
import dev.detent.it.process.EngineProcess;
import dev.detent.it.recovery.FrameProxy.Fault;
import dev.detent.it.recovery.FrameProxy.Point;
import dev.detent.it.server.Servers;
import dev.detent.jms.AdminClient;
import dev.detent.server.RunningEngine;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.AdminCommand.Subject;
import jakarta.jms.BytesMessage;
import jakarta.jms.Connection;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.Session;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Breaks a link between real processes at each step of a batch. It needs libfaketime and a C compiler. */
@Tag("system")
class LinkKillTest {
    private static final int LARGE_BYTES = 1_200_000;
    private static final long HOUR_MILLIS = 3_600_000;
    private static final List<Point> OF_OPENING =
            List.of(new Point("Hello", 1), new Point("Welcome", 1), new Point("OpenLink", 1), new Point("Adverts", 1));

    /** Of a batch of three messages, of which the second is large. */
    private static final List<Point> OF_BATCH = List.of(
            new Point("LinkOpened for OpenLink", 1),
            new Point("Carry", 1),
            new Point("CarryPiece", 1),
            new Point("Carry", 2),
            new Point("Carry", 3),
            new Point("Arrived", 1));

    @TempDir
    Path folder;

    private final Random random = new Random(1);
    private final List<String> sent = new ArrayList<>();

    @Test
    @Timeout(600)
    void nothingIsLostRepeatedOrReordered() throws Exception {
        try (End sender = new End("A");
                End receiver = new End("B");
                FrameProxy proxy = new FrameProxy(receiver.engine.port())) {
            receiver.mqsc("DEFINE CHANNEL(A.B) CHLTYPE(RCVR)");
            sender.mqsc("DEFINE QLOCAL(B) USAGE(XMITQ)");
            sender.mqsc("DEFINE CHANNEL(A.B) CHLTYPE(SDR) XMITQ(B) BATCHSZ(3) CONNAME('" + proxy.address() + "')");
            sender.mqsc("START CHANNEL(A.B)");

            for (List<Point> points : List.of(OF_OPENING, OF_BATCH)) {
                for (Point point : points) {
                    for (Fault cut : List.of(Fault.CUT_BEFORE, Fault.CUT_INSIDE)) {
                        breakAt(point, cut, sender, proxy);
                        awaitDrained(sender);
                    }
                }
            }
            for (Point point : OF_BATCH) {
                for (End victim : List.of(sender, receiver)) {
                    breakAt(point, Fault.OUTAGE, sender, proxy);
                    victim.close();
                    sender.stepClock();
                    receiver.stepClock();
                    victim.start();
                    proxy.pointAt(receiver.engine.port());
                    proxy.up();
                    awaitDrained(sender);
                }
            }

            assertThat(receiveAll(receiver)).isEqualTo(sent);
            assertThat(receiver.row(Subject.ENGINE, "")).containsEntry("MESSAGES", "0");
        }
    }

    private void breakAt(Point point, Fault fault, End sender, FrameProxy proxy) throws Exception {
        proxy.down();
        try (Connection connection = sender.engine.connect()) {
            Session session = connection.createSession(Session.SESSION_TRANSACTED);
            MessageProducer producer = session.createProducer(session.createQueue("queue://B/IN"));
            producer.setTimeToLive(HOUR_MILLIS);
            for (int length : new int[] {10, LARGE_BYTES, 20}) {
                BytesMessage message = session.createBytesMessage();
                message.writeBytes(new byte[length]);
                producer.send(message);
                sent.add(message.getJMSMessageID() + " " + length);
            }
            session.commit();
        }
        proxy.arm(point, fault);
        proxy.up();
        until(point.toString(), proxy::hasSprung);
    }

    private static void awaitDrained(End sender) {
        until(
                "drained",
                () -> sender.row(Subject.CHANNEL_STATUS, "A.B").get("XQMSGSA").equals("0"));
    }

    private static List<String> receiveAll(End receiver) throws JMSException {
        List<String> received = new ArrayList<>();
        try (Connection connection = receiver.engine.connect()) {
            connection.start();
            Session session = connection.createSession(Session.SESSION_TRANSACTED);
            MessageConsumer consumer = session.createConsumer(session.createQueue("IN"));
            for (Message message; (message = consumer.receiveNoWait()) != null; ) {
                assertThat(message.getJMSRedelivered()).isFalse();
                received.add(message.getJMSMessageID() + " " + message.getBody(byte[].class).length);
            }
            session.commit();
        }
        return received;
    }

    private static void until(String what, Callable<Boolean> condition) {
        await(what).atMost(Run.PATIENCE).pollInterval(Duration.ofMillis(20)).until(condition);
    }

    /** An engine with a wall clock of its own. */
    private final class End implements AutoCloseable {
        private final String name;
        private final Path home;
        private final FakeClock clock;
        private EngineProcess engine;

        End(String name) throws IOException, InterruptedException {
            this.name = name;
            home = Files.createDirectory(folder.resolve(name));
            clock = new FakeClock(home.resolve("clock"));
            stepClock();
            start();
        }

        void start() throws IOException, InterruptedException {
            engine = EngineProcess.startIn(
                    clock.environment(Files.writeString(home.resolve("boot-id"), name)),
                    home,
                    "--set=name=" + name,
                    "--set=sib.trm.linger=0",
                    "--set=sib.trm.retry=20ms",
                    "--set=heartbeat.timeout=90s", // Only the proxy may break the link, or a point could be missed.
                    "--set=store.segment-size=4MiB");
        }

        void stepClock() throws IOException {
            clock.setOffset(Duration.ofDays(random.nextInt(-3650, 3650)));
        }

        void mqsc(String command) throws IOException, JMSException {
            try (AdminClient admin = admin()) {
                Servers.mqsc(admin.administrator(), command);
            }
        }

        Map<String, String> row(Subject subject, String object) throws IOException, JMSException {
            try (AdminClient admin = admin()) {
                return admin.execute(AdminCommand.display(subject, object)).get(0);
            }
        }

        @Override
        public void close() throws IOException {
            engine.close();
            FakeClock.tidyAfter(engine.run());
        }

        private AdminClient admin() throws IOException, JMSException {
            return new AdminClient(
                    engine.url(), RunningEngine.read(home.resolve("data")).token());
        }
    }
}
