package dev.detent.it.clock;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.jms.DetentConnectionFactory;
import dev.detent.wire.Daemons;
import dev.detent.wire.Encoder;
import dev.detent.wire.frame.Frame;
import dev.detent.wire.frame.Request;
import dev.detent.wire.frame.Response;
import jakarta.jms.Connection;
import jakarta.jms.DeliveryMode;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.Session;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * A client that steps its own clock and the engine's in the middle of every kind of wait, and fails unless each keeps its
 * length. Arguments: the URL, the engine's clock file and its own. It prints the IDs of the messages that it sends.
 */
final class Stopwatches {
    static final List<Duration> STEPS = Stream.of(Duration.ofSeconds(45), Duration.ofHours(3), Duration.ofDays(3650))
            .flatMap(step -> Stream.of(step, step.negated()))
            .toList();

    private static final int MILLIS = 1500;

    /** Generous, but less than any step would add. */
    private static final Duration LATEST = Duration.ofSeconds(40);

    /** Calls {@code begun} once it is under way, and returns when it is over. */
    private interface Wait {
        void run(Runnable begun) throws Exception;
    }

    private final String url;
    private final Connection connection;

    private Stopwatches(String url, Connection connection) {
        this.url = url;
        this.connection = connection;
    }

    public static void main(String[] args) throws Exception {
        FakeClock engine = new FakeClock(Path.of(args[1]));
        FakeClock own = new FakeClock(Path.of(args[2]));
        ExecutorService threads = Executors.newCachedThreadPool(Daemons.named("stopwatch"));
        try (Connection connection = new DetentConnectionFactory(args[0]).createConnection()) {
            connection.start();
            Map<String, Wait> waits = new Stopwatches(args[0], connection).waits();
            for (Duration step : STEPS) {
                CountDownLatch begun = new CountDownLatch(waits.size());
                Map<String, Future<Duration>> lengths = new HashMap<>();
                waits.forEach((name, wait) -> lengths.put(name, threads.submit(() -> time(wait, begun))));
                assertThat(begun.await(LATEST.toSeconds(), TimeUnit.SECONDS)).isTrue();
                Instant before = Instant.now();
                engine.step(step);
                own.step(step.negated());
                assertThat(Duration.between(before.minus(step), Instant.now()))
                        .as("the time since the step")
                        .isBetween(Duration.ZERO, LATEST);
                for (String name : waits.keySet()) {
                    // Engine time is in whole milliseconds.
                    assertThat(lengths.get(name).get(LATEST.toSeconds(), TimeUnit.SECONDS))
                            .as("%s across a step of %s", name, step)
                            .isBetween(Duration.ofMillis(MILLIS - 1), LATEST);
                }
            }
        }
    }

    private static Duration time(Wait wait, CountDownLatch begun) throws Exception {
        long start = System.nanoTime();
        wait.run(begun::countDown);
        return Duration.ofNanos(System.nanoTime() - start);
    }

    private Map<String, Wait> waits() {
        return Map.of(
                "a lifetime", this::lifetime,
                "a delivery delay", this::delay,
                "a receive's timeout", this::timeout,
                "the engine's heartbeat", this::engineHeartbeat,
                "the client's heartbeat", Stopwatches::clientHeartbeat);
    }

    private void lifetime(Runnable begun) throws JMSException {
        try (Session session = connection.createSession()) {
            Message message = session.createMessage();
            message.setJMSReplyTo(session.createQueue("reports"));
            message.setIntProperty("JMS_IBM_Report_Expiration", 2097152);
            session.createProducer(session.createQueue("mortal")).send(message, DeliveryMode.PERSISTENT, 4, MILLIS);
            begun.run();
            Message report = session.createConsumer(message.getJMSReplyTo()).receive();
            assertThat(report.getJMSCorrelationID()).isEqualTo(message.getJMSMessageID());
            System.out.println(message.getJMSMessageID() + "\n" + report.getJMSMessageID());
        }
    }

    private void delay(Runnable begun) throws JMSException {
        try (Session session = connection.createSession()) {
            MessageProducer producer = session.createProducer(session.createQueue("delayed"));
            producer.setDeliveryDelay(MILLIS);
            producer.setTimeToLive(LATEST.toMillis());
            producer.send(session.createMessage());
            begun.run();
            System.out.println(
                    session.createConsumer(producer.getDestination()).receive().getJMSMessageID());
        }
    }

    private void timeout(Runnable begun) throws JMSException {
        try (Session session = connection.createSession()) {
            MessageConsumer consumer = session.createConsumer(session.createQueue("empty"));
            begun.run();
            assertThat(consumer.receive(MILLIS)).isNull();
        }
    }

    /** Greets the engine, falls silent, and waits to be dropped. */
    private void engineHeartbeat(Runnable begun) throws IOException {
        try (Socket socket =
                new Socket(InetAddress.getLoopbackAddress(), URI.create(url).getPort())) {
            write(new Request.Hello(Frame.VERSION, MILLIS / 2, MILLIS / 2, null, null), socket);
            assertThat(socket.getInputStream().read()).isNotNegative();
            begun.run();
            socket.getInputStream().transferTo(OutputStream.nullOutputStream());
        }
    }

    /** Stands in for an engine that welcomes a client and falls silent, and waits to be dropped. */
    private static void clientHeartbeat(Runnable begun) throws Exception {
        try (ServerSocket listener = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            String silent =
                    "detent://127.0.0.1:" + listener.getLocalPort() + "?reconnect.timeout=0&connect.timeout=40s";
            FutureTask<Connection> client =
                    new FutureTask<>(() -> new DetentConnectionFactory(silent).createConnection());
            new Thread(client).start();
            try (Socket socket = listener.accept()) {
                write(
                        new Response.Welcome(
                                Frame.VERSION,
                                "silent",
                                "store",
                                1,
                                1,
                                1,
                                MILLIS / 2,
                                MILLIS / 2,
                                1024,
                                1024,
                                1,
                                "",
                                null),
                        socket);
                Connection welcomed = client.get();
                begun.run();
                socket.getInputStream().transferTo(OutputStream.nullOutputStream());
                welcomed.close();
            }
        }
    }

    private static void write(Frame frame, Socket socket) throws IOException {
        Encoder out = new Encoder(256);
        frame.write(out);
        socket.getOutputStream().write(out.toBytes());
    }
}
