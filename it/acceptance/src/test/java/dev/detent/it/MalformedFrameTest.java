package dev.detent.it;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.params.provider.Arguments.argumentSet;

import dev.detent.it.fixtures.Run;
import dev.detent.it.process.EngineProcess;
import dev.detent.wire.Bounds;
import dev.detent.wire.Encoder;
import dev.detent.wire.frame.Frame;
import dev.detent.wire.frame.Request;
import jakarta.jms.Connection;
import jakarta.jms.JMSException;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.Queue;
import jakarta.jms.Session;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** A bad frame costs its sender the connection, and nobody else anything. */
class MalformedFrameTest {
    private static EngineProcess engine;
    private static Connection neighbour;

    @BeforeAll
    static void start(@TempDir Path folder) throws IOException, JMSException {
        engine = EngineProcess.start(folder);
        neighbour = engine.connect();
        neighbour.start();
    }

    @AfterAll
    static void stop() throws JMSException {
        try {
            neighbour.close();
        } finally {
            engine.close();
        }
    }

    static List<Arguments> badFrames() {
        int tooLong = Bounds.REQUEST_BYTES + 1;
        return List.of(
                argumentSet("HTTP", false, "GET / HTTP/1.1\r\n\r\n".getBytes(US_ASCII), "over the limit"),
                argumentSet(
                        "a foreign greeting", false, frames(out -> out.int8(1).int32(42)), "not that of a Detent"),
                argumentSet("a later version", false, frames(hello(Frame.VERSION + 1)), "protocol version"),
                argumentSet("no greeting", false, frames(new Request.Goodbye(1)), "greet"),
                argumentSet("one byte too long", true, length(tooLong), tooLong + " bytes is over the limit"),
                argumentSet("a negative length", true, length(-1), "4294967295 bytes is over the limit"),
                argumentSet("an empty frame", true, length(0), "has only 0 left"),
                argumentSet("an unknown type", true, frames(out -> out.int8(99)), "unknown request type 99"),
                argumentSet("spare bytes", true, frames(out -> out.int8(2).int32(0)), "4 bytes follow"),
                argumentSet(
                        "a field longer than its frame",
                        true,
                        frames(out -> out.int8(5).number(1).number(Integer.MAX_VALUE)),
                        "has only 0 left"),
                argumentSet("a second greeting", true, frames(hello(Frame.VERSION)), "came twice"),
                argumentSet(
                        "an oversized piece",
                        true,
                        frames(
                                new Request.OpenSession(1, false),
                                new Request.Piece(1, true, new byte[Bounds.PIECE_BYTES + 1])),
                        "did not come in pieces"),
                argumentSet(
                        "a session that was never opened",
                        true,
                        frames(new Request.Commit(1, 77, List.of())),
                        "session"));
    }

    @ParameterizedTest
    @MethodSource("badFrames")
    void closesOnlyThatConnectionAndLogsWhy(boolean greetFirst, byte[] bad, String reason) throws Exception {
        try (Session session = neighbour.createSession(Session.SESSION_TRANSACTED);
                Socket socket = new Socket(InetAddress.getLoopbackAddress(), engine.port())) {
            Queue queue = session.createQueue("neighbour");
            MessageProducer producer = session.createProducer(queue);
            MessageConsumer consumer = session.createConsumer(queue);
            producer.send(session.createTextMessage(reason));

            socket.setSoTimeout((int) Run.PATIENCE.toMillis());
            DataInputStream in = new DataInputStream(socket.getInputStream());
            if (greetFirst) {
                socket.getOutputStream().write(frames(hello(Frame.VERSION)));
                in.skipNBytes(in.readInt());
            }
            socket.getOutputStream().write(bad);

            assertThat(new String(in.readAllBytes(), US_ASCII))
                    .as("the last words before the end of the stream")
                    .contains(reason);
            await().untilAsserted(() -> assertThat(engine.run().err().lines())
                    .anySatisfy(line -> assertThat(line).contains("127.0.0.1:" + socket.getLocalPort(), reason)));
            session.commit();
            assertThat(consumer.receiveNoWait().getBody(String.class)).isEqualTo(reason);
            session.commit();
        }
    }

    private static Request hello(int version) {
        return new Request.Hello(version, Request.Hello.UNSET, Request.Hello.UNSET, null, null);
    }

    private static byte[] length(int claimed) {
        return new Encoder(Integer.BYTES).int32(claimed).toBytes();
    }

    private static byte[] frames(Frame... frames) {
        Encoder out = new Encoder(64);
        for (Frame frame : frames) {
            frame.write(out);
        }
        return out.toBytes();
    }
}
