package dev.detent.runtime;

import static dev.detent.wire.Refusal.Code.STOPPING;
import static dev.detent.wire.frame.Request.Hello.UNSET;
import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.wire.frame.Request;
import dev.detent.wire.frame.Response;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HeartbeatTest extends MachineFixture {
    @ParameterizedTest
    @CsvSource({
        ", -1, 300000",
        ", 2000, 2000",
        ", 0, 0",
        "5s, -1, 5000",
        "5s, 2000, 5000",
        "5s, 9000, 9000",
        ", 9223372036854775807, 86400000"
    })
    void aSetValueBeatsADefaultAndTheLargerOfTwoWins(String engine, long client, long agreed) throws IOException {
        start(HEAP_BYTES, engine == null ? Map.of() : Map.of("heartbeat.interval", engine));
        assertThat(new Caller(machine).greet(client, UNSET).heartbeatInterval()).isEqualTo(agreed);
    }

    @Test
    void aSilentClientIsPingedThenDroppedAndItsMessagesReturn() throws IOException {
        start();
        caller.succeeds(send(QUEUE, 1));
        Caller silent = new Caller(machine);
        silent.greet(5000, 2000);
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
