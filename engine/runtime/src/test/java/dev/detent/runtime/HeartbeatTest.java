package dev.detent.runtime;

import static dev.detent.wire.Refusal.Code.STOPPING;
import static dev.detent.wire.frame.Request.Hello.UNSET;
import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.wire.frame.Frame;
import dev.detent.wire.frame.Request;
import dev.detent.wire.frame.Response;
import java.io.IOException;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HeartbeatTest extends MachineFixture {
    @ParameterizedTest
    @CsvSource({
        ", -1, 300000",
        ", 2000, 2000",
        ", 0, 0",
        "5s, -1, 5000",
        "5s, 2000, 5000",
        "5s, 9000, 9000",
        "300s, 2000, 300000",
        "0, -1, 0",
        "0, 2000, 2000",
        "5s, 0, 5000",
        ", 9223372036854775807, 86400000"
    })
    void aSetValueBeatsADefaultAndTheLargerOfTwoWins(String engine, long client, long agreed) throws IOException {
        start(HEAP_BYTES, engine == null ? Map.of() : Map.of("heartbeat.interval", engine));
        assertThat(new Caller(machine).greet(client, UNSET).heartbeatInterval()).isEqualTo(agreed);
    }

    @ParameterizedTest
    @CsvSource({", -1, 7000", ", 2000, 2000", "3s, -1, 3000", "3s, 2000, 3000", "3s, 9000, 9000", "7s, 2000, 7000"})
    void theTimeoutIsAgreedByItself(String engine, long client, long agreed) throws IOException {
        start(HEAP_BYTES, engine == null ? Map.of() : Map.of("heartbeat.timeout", engine));

        Response.Welcome welcome = new Caller(machine).greet(1000, client);

        assertThat(welcome.heartbeatTimeout()).isEqualTo(agreed);
        assertThat(welcome.heartbeatInterval()).isEqualTo(1000);
    }

    @Test
    void silenceAfterAnAnswerEndsWithinIntervalPlusTimeout() throws IOException {
        start();
        Caller fading = new Caller(machine);
        fading.greet(1000, 7000);
        machine.pass(1000);
        fading.one(Response.Ping.class);
        fading.tell(new Request.Pong());

        machine.pass(7999);
        fading.one(Response.Ping.class);
        assertThat(fading.wire.isClosed()).isFalse();
        machine.pass(1);
        fading.wasDropped(STOPPING, "heartbeat");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aSilentClientIsPingedThenDroppedAndItsMessagesReturn(boolean reconnects) throws IOException {
        start();
        caller.succeeds(send(QUEUE, 1));
        Caller silent = new Caller(machine);
        silent.tell(new Request.Hello(Frame.VERSION, 5000, 2000, reconnects ? new UUID(1, 2) : null, null));
        silent.one(Response.Welcome.class);
        silent.tell(new Request.OpenSession(Caller.PLAIN, false));
        silent.consume(QUEUE);
        caller.consume(QUEUE);

        machine.pass(4999);
        assertThat(silent.take(Response.Ping.class)).isEmpty();
        machine.pass(2000);
        silent.one(Response.Ping.class);
        assertThat(silent.wire.isClosed()).isFalse();
        machine.pass(1);
        silent.wasDropped(STOPPING, "heartbeat");
        assertThat(caller.one(Response.Deliver.class).parcel().deliveryCount()).isEqualTo(2);
    }

    @Test
    void aClientThatAnswersStaysWhateverTheWallClockDoes() throws IOException {
        start();
        Caller polite = new Caller(machine);
        polite.greet(5000, 2000);
        for (int i = 0; i < 5; i++) {
            machine.wallOffset += i % 2 == 0 ? 86_400_000 : -200_000_000;
            machine.pass(5000);
            polite.one(Response.Ping.class);
            polite.tell(new Request.Pong());
        }
        polite.tell(new Request.Ping());
        polite.one(Response.Pong.class);
    }

    @Test
    void tricklingBytesDoesNotPutOffTheGreetingDeadline() throws IOException {
        start();
        Caller slow = new Caller(machine);
        machine.pass(6999);
        slow.wire.write(new byte[1]);
        slow.wire.carryToEngine(1);
        assertThat(slow.wire.isClosed()).isFalse();
        machine.pass(1);
        slow.wasDropped(STOPPING, "No greeting");
    }
}
