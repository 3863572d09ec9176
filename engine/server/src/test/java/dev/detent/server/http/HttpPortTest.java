package dev.detent.server.http;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.embedded.EmbeddedChannel;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The limits of connections, on a clock that the test moves. */
class HttpPortTest {
    private static final String PROBE = "GET /probe HTTP/1.1\r\n\r\n";

    private final Routes routes = new Routes(null, "/none");
    private final HttpPort port = new HttpPort(routes, new CrossSiteGuard(List.of()));

    HttpPortTest() {
        routes.onLoop("/probe", request -> CompletableFuture.completedFuture(Reply.text(200, "fine")));
    }

    @ParameterizedTest
    @CsvSource({"GET /probe, 200", "HEAD /probe, 200", "GET /probe?x=1, 200", "GET, 400"})
    void answersAProbeWithoutAWorker(String request, int status) {
        assertThat(send(connect(), request + " HTTP/1.1\r\n\r\n")).startsWith("HTTP/1.1 " + status);
    }

    @Test
    void keepsAConnectionForTheNextRequestUntilItIsIdleTooLong() {
        EmbeddedChannel channel = connect();
        for (int i = 0; i < 3; i++) {
            advance(channel, HttpConnection.REQUEST_SECONDS - 1);
            assertThat(send(channel, PROBE)).endsWith("fine");
        }
        advance(channel, HttpConnection.REQUEST_SECONDS);

        assertThat(channel.isOpen()).isFalse();
    }

    @ParameterizedTest
    @CsvSource({"HTTP/1.0, Accept: */*", "HTTP/1.1, Connection: close"})
    void closesForAClientThatExpectsIt(String version, String header) {
        EmbeddedChannel channel = connect();

        assertThat(send(channel, "GET /probe " + version + "\r\n" + header + "\r\n\r\n"))
                .endsWith("fine");
        assertThat(channel.isOpen()).isFalse();
    }

    @Test
    void answersTheFirstOfPipelinedRequestsAndCloses() {
        EmbeddedChannel channel = connect();

        assertThat(send(channel, PROBE.repeat(100))).containsOnlyOnce("fine").contains("connection: close");
        assertThat(channel.isOpen()).isFalse();
    }

    @Test
    void aRequestThatTricklesDoesNotPutOffItsDeadline() {
        EmbeddedChannel channel = connect();
        send(channel, "GET /probe HTTP/1.1\r\n");
        advance(channel, HttpConnection.REQUEST_SECONDS - 1);
        send(channel, "Name: value\r\n");
        advance(channel, 1);

        assertThat(channel.isOpen()).isFalse();
    }

    @Test
    void aRequestThatTheEngineLeavesUnansweredIsRefusedAtItsDeadline() {
        routes.onLoop("/slow", request -> new CompletableFuture<>());
        EmbeddedChannel channel = connect();
        send(channel, "GET /slow HTTP/1.1\r\n\r\n");
        advance(channel, HttpConnection.ANSWER_SECONDS - 1);
        assertThat(read(channel)).isEmpty();
        advance(channel, 1);

        assertThat(read(channel)).startsWith("HTTP/1.1 503").contains("The engine did not answer within");
    }

    @Test
    void refusesEndlessHeaders() {
        EmbeddedChannel channel = connect();

        assertThat(send(channel, "GET /probe HTTP/1.1\r\n" + "Name: value\r\n".repeat(4000)))
                .startsWith("HTTP/1.1 400");
        advance(channel, 2);
        assertThat(channel.isOpen()).isFalse();
    }

    @Test
    void refusesALargeBodyWhetherOrNotItsLengthIsStated() {
        int length = HttpPort.MAX_BODY_BYTES + 1;
        String chunk = Integer.toHexString(length) + "\r\n" + "x".repeat(length);

        assertThat(send(connect(), "POST / HTTP/1.1\r\nContent-Length: " + length + "\r\n\r\n"))
                .startsWith("HTTP/1.1 413");
        assertThat(send(connect(), "POST / HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n" + chunk))
                .startsWith("HTTP/1.1 413");
    }

    @Test
    void boundsTheBodiesOfAllConnectionsTogether() {
        int length = HttpPort.MAX_BODY_BYTES;
        String unfinished = "POST / HTTP/1.1\r\nContent-Length: " + length + "\r\n\r\n" + "x".repeat(length - 1);
        List<EmbeddedChannel> slow = connect(HttpPort.MAX_BYTES_OF_ALL_BODIES / length);
        slow.forEach(channel -> assertThat(send(channel, unfinished)).isEmpty());

        assertThat(send(connect(), unfinished)).startsWith("HTTP/1.1 429");
        int rest = HttpPort.OWN_BODY_BYTES * (slow.size() + 1) + slow.size();
        assertThat(send(connect(), unfinished.substring(0, unfinished.indexOf("xx") + rest)))
                .isEmpty();
        assertThat(send(connect(), PROBE)).endsWith("fine");
        assertThat(send(connect(), "GET /probe HTTP/1.1\r\nContent-Length: 2\r\n\r\n{}"))
                .endsWith("fine");
        slow.get(0).close().syncUninterruptibly();
        assertThat(send(connect(), unfinished)).isEmpty();
    }

    @Test
    void theConnectionThatIsIdleLongestGivesWayToANewOne() {
        List<EmbeddedChannel> idle = connect(HttpPort.MAX_CONNECTIONS);
        send(idle.get(0), PROBE);

        assertThat(send(connect(), PROBE)).endsWith("fine");
        assertThat(idle).filteredOn(channel -> !channel.isOpen()).containsExactly(idle.get(1));
    }

    @Test
    void aCrowdOfUnansweredStrangersGivesWayBeforeAnOlderConnectionFromElsewhere() {
        routes.onLoop("/slow", request -> new CompletableFuture<>());
        EmbeddedChannel elsewhere = connect("192.0.2.2");
        List<EmbeddedChannel> crowd = connect(HttpPort.MAX_CONNECTIONS - 1);
        crowd.forEach(channel -> send(channel, "GET /slow HTTP/1.1\r\n\r\n"));

        assertThat(send(connect(), PROBE)).endsWith("fine");
        assertThat(crowd.get(0).isOpen()).isFalse();
        assertThat(elsewhere.isOpen()).isTrue();
    }

    private List<EmbeddedChannel> connect(int count) {
        return Stream.generate(() -> connect()).limit(count).toList();
    }

    private EmbeddedChannel connect() {
        return connect("192.0.2.1");
    }

    /** The host is only a name for the simulated connection. */
    private EmbeddedChannel connect(String host) {
        EmbeddedChannel channel = new EmbeddedChannel() {
            @Override
            protected SocketAddress remoteAddress0() {
                return InetSocketAddress.createUnresolved(host, 1);
            }
        };
        channel.freezeTime();
        port.accept(channel);
        return channel;
    }

    private static void advance(EmbeddedChannel channel, long seconds) {
        channel.advanceTimeBy(seconds, SECONDS);
        channel.runPendingTasks();
    }

    private static String send(EmbeddedChannel channel, String request) {
        channel.writeInbound(Unpooled.copiedBuffer(request, US_ASCII));
        channel.runPendingTasks();
        return read(channel);
    }

    private static String read(EmbeddedChannel channel) {
        StringBuilder answer = new StringBuilder();
        for (ByteBuf part = channel.readOutbound(); part != null; part = channel.readOutbound()) {
            answer.append(part.toString(US_ASCII));
            part.release();
        }
        return answer.toString();
    }
}
