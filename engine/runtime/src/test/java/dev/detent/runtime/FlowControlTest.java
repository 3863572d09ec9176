package dev.detent.runtime;

import static dev.detent.runtime.Caller.CALL;
import static dev.detent.runtime.Caller.PLAIN;
import static dev.detent.wire.Refusal.Code.LIMIT;
import static dev.detent.wire.Refusal.Code.PROTOCOL;
import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.wire.Address;
import dev.detent.wire.frame.Request;
import dev.detent.wire.frame.Response;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class FlowControlTest extends MachineFixture {
    private static final int LARGE = 128 * 1024;
    private static final int WINDOW = 1 << 20;

    @BeforeEach
    void startEngine() throws IOException {
        // Segments so large that senders are held back by the cache, and not by a lack of room.
        start(8 << 20, HEAP_BYTES, Map.of("cache.size", "1MiB"));
    }

    @Test
    void sendCreditReturnsOnceTheSendsAreDurable() {
        machine.scheduler.stallWriter();
        Request.Send send = pipeline(PLAIN, WINDOW / 2);
        caller.tell(send);
        assertThat(caller.take(Response.SendCredit.class)).isEmpty();
        resume();
        assertThat(caller.one(Response.SendCredit.class).bytes()).isEqualTo(send.message().length);
    }

    @Test
    void aSenderThatIgnoresItsCreditIsDroppedOnceTheEngineIsCongested() {
        machine.scheduler.stallWriter();
        for (int i = 0; i < 64; i++) {
            caller.tell(pipeline(PLAIN, LARGE));
        }
        caller.wasDropped(PROTOCOL, "without credit");
    }

    @Test
    void sendersWaitForAStalledDiskAndLoseNothing() {
        List<Caller> senders =
                Stream.generate(() -> Caller.of(machine)).limit(12).toList();
        machine.scheduler.stallWriter();
        senders.forEach(sender -> sender.tell(pipeline(PLAIN, WINDOW)));
        assertThat(senders).anyMatch(sender -> sender.wire.isPaused());
        resume();
        for (Caller sender : senders) {
            assertThat(sender.wire.isPaused()).isFalse();
            assertThat(sender.one(Response.SendCredit.class).bytes()).isGreaterThan(WINDOW);
        }
        assertThat(queueRow()).containsEntry("CURDEPTH", "12");
    }

    @Test
    void aConsumerThatDoesNotReadGetsLittleAndTheRestWhenItDoes() {
        Caller deaf = Caller.of(machine);
        deaf.consume(QUEUE);
        for (int i = 0; i < 40; i++) {
            caller.succeeds(send(QUEUE, LARGE));
        }
        assertThat(deaf.wire.unsentBytes()).isBetween(1L, (long) WINDOW + 2 * LARGE);
        assertThat(deaf.take(Response.Deliver.class)).hasSize(40);
    }

    @Test
    void aClientThatBrowsesWithoutReadingGetsLittleAndTheRestWhenItDoes() throws IOException {
        start();
        caller.succeeds(send(QUEUE, 4 * LARGE));
        Caller deaf = Caller.of(machine);

        for (int i = 0; i < 40; i++) {
            deaf.wire.write(new Request.Browse(CALL, QUEUE, null, 0));
        }
        deaf.tell(new Request.Ping());

        assertThat(deaf.wire.unsentBytes()).isBetween(1L, 2L * WINDOW);
        assertThat(deaf.take(Response.Page.class)).hasSize(40);
    }

    @Test
    void aClientThatCallsWithoutReadingIsDropped() throws IOException {
        start();
        Caller deaf = Caller.of(machine);
        Address absent = new Address(Address.Kind.TEMPORARY_QUEUE, "x".repeat(1000));

        for (int i = 0; i < 17_000; i++) {
            deaf.wire.write(new Request.DeleteTemporary(CALL, absent));
        }
        deaf.tell(new Request.Ping());

        deaf.wasDropped(LIMIT, "unread");
        caller.succeeds(send(QUEUE, 1));
    }

    private void resume() {
        machine.scheduler.resume();
        machine.settle();
    }
}
