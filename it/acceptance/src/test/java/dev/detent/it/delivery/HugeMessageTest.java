package dev.detent.it.delivery;

import static dev.detent.it.delivery.Post.QUEUE;
import static dev.detent.it.delivery.Post.next;
import static dev.detent.it.delivery.Post.patiently;
import static dev.detent.it.delivery.Post.send;
import static dev.detent.it.delivery.Post.take;
import static dev.detent.it.fixtures.Threads.inBackground;
import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.it.fixtures.Run;
import dev.detent.it.process.EngineProcess;
import dev.detent.wire.Encoder;
import dev.detent.wire.frame.Frame;
import dev.detent.wire.frame.Request;
import jakarta.jms.Connection;
import jakarta.jms.DeliveryMode;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.Queue;
import jakarta.jms.Session;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Messages that are larger than the engine's whole heap. The disk shows how much of one the engine has. */
class HugeMessageTest {
    private static final int MIB = 1 << 20;
    private static final int SEGMENT_MIB = 4;
    private static final Bulk HUGE = new Bulk(Integer.getInteger("huge.mib", 100) * MIB);

    /** The engine leaves a few dead segments for later. */
    private static final int IDLE_SEGMENTS = 6;

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(ints = {DeliveryMode.PERSISTENT, DeliveryMode.NON_PERSISTENT})
    void passesThroughWhileSmallOnesFlowOnTheSameConnection(int mode) throws Exception {
        try (EngineProcess engine = start();
                Connection connection = engine.connect()) {
            connection.start();
            Session session = connection.createSession();

            Set<Long> seenOnDisk = chatDuring(connection, () -> {
                session.createProducer(QUEUE).send(HUGE.in(session), mode, Message.DEFAULT_PRIORITY, 0);
                return null;
            });
            chatDuring(connection, () -> {
                HUGE.check(next(session.createConsumer(QUEUE)));
                return null;
            });

            assertThat(seenOnDisk)
                    .as("segments on disk as small messages arrived")
                    .anyMatch(segments -> segments > 20 / SEGMENT_MIB && segments < 80 / SEGMENT_MIB);
            patiently().until(this::segments, segments -> segments <= IDLE_SEGMENTS);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aSenderThatVanishesMidwayLeavesNothing(boolean persistent) throws Exception {
        try (EngineProcess engine = start()) {
            sendHalf(engine, persistent).close();

            assertNothingIsLeft(engine);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void anEngineKilledMidwayKeepsNothing(boolean persistent) throws Exception {
        try (EngineProcess engine = start();
                Socket sender = sendHalf(engine, persistent)) {
            engine.close();
            assertThat(sender.getInputStream().read()).isEqualTo(-1);
        }

        try (EngineProcess engine = start()) {
            assertNothingIsLeft(engine);
        }
    }

    private EngineProcess start() throws IOException {
        return EngineProcess.startWith(
                "-Xmx64m",
                folder,
                "--set",
                "store.segment-size=" + SEGMENT_MIB + "MiB",
                "--set",
                "limits.message-size=" + (HUGE.size() + MIB));
    }

    /** Returns the numbers of segments that there were as each small message arrived. */
    private Set<Long> chatDuring(Connection connection, Callable<Void> work) throws Exception {
        Set<Long> seen = new HashSet<>();
        try (Session session = connection.createSession()) {
            Queue chat = session.createQueue("chat");
            MessageProducer producer = session.createProducer(chat);
            MessageConsumer consumer = session.createConsumer(chat);
            Future<Void> task = inBackground(work);
            for (int number = 0; !task.isDone(); number++) {
                producer.send(session.createTextMessage("small " + number));
                assertThat(take(consumer, 1)).containsExactly("small " + number);
                seen.add(segments());
            }
            task.get();
        }
        return seen;
    }

    /** The client cannot be made to stop inside a send, so this speaks the protocol itself. */
    private Socket sendHalf(EngineProcess engine, boolean persistent) throws IOException {
        Socket socket = new Socket(InetAddress.getLoopbackAddress(), engine.port());
        socket.setSoTimeout((int) Run.PATIENCE.toMillis());
        exchange(socket, new Request.Hello(Frame.VERSION, Request.Hello.UNSET, Request.Hello.UNSET, null, null));
        write(socket, new Request.OpenSession(1, false));
        for (int sent = 0; sent < HUGE.size() / 2; sent += MIB) {
            exchange(socket, new Request.Piece(1, persistent, new byte[MIB])); // The answer is credit for the next.
        }
        assertThat(segments()).isGreaterThan(IDLE_SEGMENTS);
        return socket;
    }

    private void assertNothingIsLeft(EngineProcess engine) throws JMSException {
        patiently().until(this::segments, segments -> segments <= IDLE_SEGMENTS);
        try (Connection connection = engine.connect()) {
            send(connection, "next");
            connection.start();
            assertThat(take(connection.createSession().createConsumer(QUEUE), 1))
                    .containsExactly("next");
        }
    }

    private long segments() throws IOException {
        try (Stream<Path> files = Files.list(folder.resolve("data"))) {
            return files.filter(file -> file.getFileName().toString().startsWith("segment-"))
                    .count();
        }
    }

    private static void exchange(Socket socket, Request request) throws IOException {
        write(socket, request);
        DataInputStream in = new DataInputStream(socket.getInputStream());
        in.skipNBytes(in.readInt());
    }

    private static void write(Socket socket, Request request) throws IOException {
        Encoder out = new Encoder(64);
        request.write(out);
        socket.getOutputStream().write(out.toBytes());
    }
}
