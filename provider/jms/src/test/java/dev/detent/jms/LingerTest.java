package dev.detent.jms;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.detent.wire.Refusal;
import dev.detent.wire.frame.Request;
import dev.detent.wire.frame.Response;
import java.nio.charset.StandardCharsets;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** How long a new connection waits for an engine to be there. */
class LingerTest extends PeerFixture {
    @Test
    void anEngineThatComesUpInTimeIsFound() throws Exception {
        peer.on(Request.Hello.class, hello -> {
            switch (greetings()) {
                case 1 -> peer.hangUp();
                case 2 -> peer.send(new Response.Closing(Refusal.Code.STOPPING, "stopping"));
                default -> peer.welcome(ScriptedPeer.STORE, ScriptedPeer.INCARNATION, null);
            }
        });

        connect("?sib.trm.linger=1m");

        assertThat(greetings()).isEqualTo(3);
    }

    @Test
    void itGivesUpWhenTheTimeHasPassed() {
        peer.on(Request.Hello.class, hello -> peer.hangUp());
        long start = System.nanoTime();

        assertNotConnected("250ms");

        assertThat(System.nanoTime() - start).isGreaterThanOrEqualTo(250_000_000);
    }

    @Test
    void zeroTriesOnce() {
        peer.on(Request.Hello.class, hello -> peer.hangUp());

        assertNotConnected("0");

        assertThat(greetings()).isOne();
    }

    @ParameterizedTest
    @EnumSource(names = {"LIMIT", "NOT_AUTHORISED", "PROTOCOL"})
    void aRunningEnginesRefusalIsFinal(Refusal.Code code) {
        peer.on(Request.Hello.class, hello -> peer.send(new Response.Closing(code, "not today")));

        assertThatThrownBy(() -> connect("")).hasMessageContaining("not today");

        assertThat(greetings()).isOne();
    }

    @Test
    void anotherProtocolsAnswerIsFinal() {
        peer.on(Request.Hello.class, hello -> peer.sendBytes("HTTP/1.1 400".getBytes(StandardCharsets.UTF_8)));

        assertNotConnected("10s");

        assertThat(greetings()).isOne();
    }

    @Test
    void anInterruptEndsTheWait() {
        peer.on(Request.Hello.class, hello -> peer.hangUp());
        Thread.currentThread().interrupt();

        assertNotConnected("10s");

        assertThat(Thread.interrupted()).isTrue();
        assertThat(greetings()).isOne();
    }

    private void assertNotConnected(String linger) {
        assertThatThrownBy(() -> connect("?sib.trm.linger=" + linger))
                .hasMessageContaining(peer.address())
                .hasFieldOrPropertyWithValue("errorCode", "CONNECT_FAILED");
    }

    private int greetings() {
        return peer.seen(Request.Hello.class).size();
    }
}
