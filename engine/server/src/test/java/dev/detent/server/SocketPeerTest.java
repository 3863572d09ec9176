package dev.detent.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.detent.jms.AdminClient;
import dev.detent.jms.DetentConnectionFactory;
import dev.detent.runtime.Engine;
import dev.detent.runtime.Engines;
import dev.detent.runtime.Peer;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.AdminCommand.Subject;
import dev.detent.wire.AdminCommand.Verb;
import dev.detent.wire.Encoder;
import dev.detent.wire.frame.Frame;
import dev.detent.wire.frame.Request;
import dev.detent.wire.settings.Settings;
import jakarta.jms.BytesMessage;
import jakarta.jms.Connection;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.Queue;
import jakarta.jms.Session;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

@ParameterizedClass(name = "NIO only: {0}")
@ValueSource(booleans = {false, true})
class SocketPeerTest {
    private final CompletableFuture<Peer> firstPeer = new CompletableFuture<>();

    @Parameter
    boolean nioOnly;

    private Network network;
    private Engine engine;
    private InetSocketAddress address;

    @BeforeEach
    void start(@TempDir Path data) throws IOException {
        network = nioOnly ? Network.nio() : Network.best();
        engine = Engines.open(data, Settings.of(Map.of("store.segment-size", "1MiB"), "the test"), network.loop());
        SharedReadBuffer reads = new SharedReadBuffer();
        address = network.listen(
                new InetSocketAddress(InetAddress.getLoopbackAddress(), 0),
                "--port",
                channel -> SocketPeer.attach(channel, reads, peer -> {
                    firstPeer.complete(peer);
                    return engine.accept(peer);
                }));
        network.startAccepting();
    }

    @AfterEach
    void stop() {
        network.stopListening();
        engine.close();
        network.close();
    }

    @Test
    void readsADeadClientsLastWordsAfterAWriteHasFailed() throws Exception {
        Socket client = greeted();
        Peer peer = firstPeer.join();
        AdminCommand lastWords = new AdminCommand(Verb.DEFINE, Subject.QUEUE, "last", Map.of());

        // On the loop, so that nothing is read between the client's death and the write.
        network.loop()
                .submit(() -> {
                    peer.pauseReading(true);
                    write(new Request.Admin(1, engine.adminToken(), List.of(lastWords)), client);
                    client.setSoLinger(true, 0);
                    client.close();
                    peer.send(ByteBuffer.allocate(1));
                    return null;
                })
                .get();

        try (AdminClient admin = new AdminClient(url(), engine.adminToken())) {
            await().untilAsserted(() -> assertThat(admin.execute(AdminCommand.display(Subject.QUEUE, "last*")))
                    .hasSize(1));
            await().untilAsserted(() -> assertThat(admin.execute(AdminCommand.display(Subject.ENGINE, ""))
                            .get(0))
                    .containsEntry("CONNECTIONS", "1"));
        }
    }

    @Test
    void sendsItsBacklogBeforeClosing() throws Exception {
        int backlog = 16 << 20;
        try (Socket client = greeted()) {
            Peer peer = firstPeer.join();
            long unsent = network.loop()
                    .submit(() -> {
                        peer.send(ByteBuffer.allocate(backlog));
                        peer.close();
                        return peer.unsentBytes();
                    })
                    .get();

            assertThat(unsent).isPositive();
            assertThat(client.getInputStream().readAllBytes().length).isEqualTo(backlog);
        }
    }

    @Test
    void carriesMessagesLargerThanAnyBuffer() throws Exception {
        byte[] body = new byte[5 << 20];
        new Random(1).nextBytes(body);
        try (Connection connection = new DetentConnectionFactory(url()).createConnection()) {
            Session session = connection.createSession();
            Queue queue = session.createQueue("large");
            MessageProducer producer = session.createProducer(queue);
            BytesMessage message = session.createBytesMessage();
            message.writeBytes(body);
            for (int i = 0; i < 3; i++) {
                producer.send(message);
            }
            MessageConsumer consumer = session.createConsumer(queue);
            connection.start();
            for (int i = 0; i < 3; i++) {
                assertThat(consumer.receive().getBody(byte[].class)).isEqualTo(body);
            }
        }
    }

    private String url() {
        return "detent://127.0.0.1:" + address.getPort();
    }

    private Socket greeted() throws IOException {
        Socket client = new Socket(address.getAddress(), address.getPort());
        client.setTcpNoDelay(true);
        client.setSoTimeout(60_000);
        write(new Request.Hello(Frame.VERSION, Request.Hello.UNSET, Request.Hello.UNSET, null, null), client);
        DataInputStream in = new DataInputStream(client.getInputStream());
        in.skipNBytes(in.readInt());
        return client;
    }

    private static void write(Request request, Socket client) throws IOException {
        Encoder out = new Encoder(64);
        request.write(out);
        client.getOutputStream().write(out.toBytes());
    }
}
