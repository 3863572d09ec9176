package dev.detent.server;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.runtime.Engine;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.embedded.EmbeddedChannel;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HttpPortTest {
    private Engine.Condition condition = Engine.Condition.READY;
    private final HttpPort port = new HttpPort(() -> condition);

    @ParameterizedTest
    @CsvSource({
        "GET /health, 200",
        "HEAD /health, 200",
        "GET /health?probe=1, 200",
        "GET /ready, 200",
        "POST /health, 405",
        "GET /, 404",
        "GET, 400"
    })
    void answersOnlyForHealth(String request, int status) {
        assertThat(answer(request + " HTTP/1.1\r\n\r\n")).startsWith("HTTP/1.1 " + status);
    }

    @Test
    void isUnavailableOnceTheEngineHasStopped() {
        condition = Engine.Condition.STOPPED;

        assertThat(answer("GET /health HTTP/1.1\r\n\r\n")).startsWith("HTTP/1.1 503");
    }

    @ParameterizedTest
    @CsvSource({"HELD, detent release", "STANDBY, standby", "STALLED, its store"})
    void anEngineThatWaitsIsHealthyButNotReady(Engine.Condition waiting, String words) {
        condition = waiting;
        assertThat(answer("GET /health HTTP/1.1\r\n\r\n"))
                .startsWith("HTTP/1.1 200")
                .contains(words);
        assertThat(answer("GET /ready HTTP/1.1\r\n\r\n"))
                .startsWith("HTTP/1.1 503")
                .contains(words);
    }

    @Test
    void refusesEndlessHeaders() {
        assertThat(answer("GET /health HTTP/1.1\r\n" + "Name: value\r\n".repeat(1000)))
                .startsWith("HTTP/1.1 400");
    }

    @Test
    void limitsIdleConnectionsInNumberAndTime() {
        List<EmbeddedChannel> idle =
                Stream.generate(this::connect).limit(HttpPort.MAX_CONNECTIONS).toList();
        assertThat(idle).allMatch(EmbeddedChannel::isOpen);
        assertThat(connect().isOpen()).isFalse();

        idle.get(0).advanceTimeBy(10, SECONDS);
        idle.get(0).runPendingTasks();

        assertThat(idle.get(0).isOpen()).isFalse();
        assertThat(connect().isOpen()).isTrue();
    }

    private EmbeddedChannel connect() {
        EmbeddedChannel channel = new EmbeddedChannel();
        channel.freezeTime();
        port.accept(channel);
        return channel;
    }

    private String answer(String request) {
        EmbeddedChannel channel = connect();
        channel.writeInbound(Unpooled.copiedBuffer(request, US_ASCII));
        assertThat(channel.isOpen()).isFalse();
        return channel.<ByteBuf>readOutbound().toString(US_ASCII);
    }
}
