package dev.detent.runtime;

import static dev.detent.runtime.Caller.CALL;
import static dev.detent.runtime.Caller.PLAIN;
import static dev.detent.runtime.Caller.TRANSACTED;
import static dev.detent.wire.Refusal.Code.PROTOCOL;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.detent.wire.Mark;
import dev.detent.wire.Source;
import dev.detent.wire.frame.Frame;
import dev.detent.wire.frame.Request;
import dev.detent.wire.frame.Response;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class ProtocolErrorTest extends MachineFixture {
    @BeforeEach
    void startEngine() throws IOException {
        start();
        caller.succeeds(send(QUEUE, 1));
    }

    static Stream<Arguments> errors() {
        Mark beyond = new Mark(0, 2);
        return Stream.of(
                arguments(new Request.Hello(Frame.VERSION, 0, 0, null, null), "twice"),
                arguments(new Request.OpenSession(PLAIN, false), "already open"),
                arguments(new Request.OpenConsumer(CALL, PLAIN, 0, Source.of(QUEUE, null, false)), "already open"),
                arguments(new Request.CloseSession(CALL, 9), "not open"),
                arguments(new Request.Credit(9, 1, 1), "not open"),
                arguments(new Request.Send(CALL, true, PLAIN, new byte[3]), "Malformed"),
                arguments(new Request.Acknowledge(beyond), "only 1"),
                arguments(new Request.GiveBack(beyond), "only 1"),
                arguments(new Request.Taken(beyond), "only 1"),
                arguments(new Request.OnFailure(beyond, false, 0), "only 1"),
                arguments(new Request.Piece(9, true, new byte[1]), "not open"),
                arguments(new Request.Reclaim(CALL, 9, List.of()), "not open"),
                arguments(new Request.Expired(beyond), "only 1"),
                arguments(new Request.CloseConsumer(CALL, beyond), "only 1"),
                arguments(new Request.Commit(CALL, PLAIN, List.of(new Mark(0, 1), beyond)), "only 1"),
                arguments(new Request.Commit(CALL, TRANSACTED, List.of(new Mark(0, 1))), "another session"));
    }

    @ParameterizedTest
    @MethodSource("errors")
    void closesThatConnectionAloneAndUndoesItsWork(Request request, String words) {
        Caller faulty = Caller.of(machine);
        faulty.consume(QUEUE);
        faulty.tell(pipeline(TRANSACTED, 1));
        faulty.tell(request);
        faulty.wasDropped(PROTOCOL, words);

        caller.consume(QUEUE);
        assertThat(caller.one(Response.Deliver.class).parcel().deliveryCount()).isEqualTo(2);
        assertThat(machine.state().messages().size()).isOne();
        assertThat(engineRow()).containsEntry("CONNECTIONS", "1");
    }

    @Test
    void theFirstFrameMustBeAGreeting() {
        Caller rude = new Caller(machine);
        rude.tell(new Request.Ping());
        rude.wasDropped(PROTOCOL, "starts with one greeting");
    }

    @Test
    void anotherProtocolIsTurnedAwayAtOnce() {
        Caller lost = new Caller(machine);
        lost.wire.write("GET / HTTP/1.1\r\n".getBytes(US_ASCII));
        lost.wire.carryToEngine(Integer.MAX_VALUE);
        lost.wasDropped(PROTOCOL, "Malformed");
        caller.succeeds(send(QUEUE, 1));
    }
}
