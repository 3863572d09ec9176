package dev.detent.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.wire.Refusal;
import dev.detent.wire.frame.Request;
import dev.detent.wire.frame.Response;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A large delivery leaves while its message is being synced, but can be read only afterwards. */
class HeadStartTest extends MachineFixture {
    private static final int LARGE = 100_000;

    private Caller consumer;
    private Request.Send send;

    @BeforeEach
    void sendWhileTheDiskHangs() throws IOException {
        start(4 << 20, HEAP_BYTES, Map.of());
        consumer = Caller.of(machine);
        consumer.consume(QUEUE);
        machine.scheduler.stallWriter();
        send = send(QUEUE, LARGE);
        caller.tell(send);
        assertThat(consumer.wire.unsentBytes()).isGreaterThan(LARGE);
        assertThat(consumer.take(Response.class)).isEmpty();
    }

    @Test
    void theSyncCompletesIt() {
        resumeDisk();
        assertThat(consumer.one(Response.Deliver.class).parcel().message()).isEqualTo(send.message());
    }

    @Test
    void laterFramesKeepTheirOrder() {
        caller.tell(send(QUEUE, 10));
        caller.tell(send(QUEUE, LARGE));
        assertThat(consumer.take(Response.class)).isEmpty();
        resumeDisk();
        assertThat(consumer.letters()).containsExactly(0, 1, 2);
    }

    @Test
    void aHangUpDoesNotCompleteIt() {
        consumer.wire.write(new byte[] {0, 0, 0, 1, -1});
        consumer.wire.carryToEngine(Integer.MAX_VALUE);
        assertThat(consumer.wire.isClosed()).isTrue();
        resumeDisk();
        assertThat(consumer.take(Response.class)).isEmpty();
    }

    @Test
    void aFinalRefusalWaitsSoThatTheClientCanReadIt() {
        consumer.tell(new Request.Credit(99, 1, 1));
        assertThat(consumer.take(Response.class)).isEmpty();
        resumeDisk();
        consumer.wasDropped(Refusal.Code.PROTOCOL, "99");
    }

    private void resumeDisk() {
        machine.scheduler.resume();
        machine.settle();
    }
}
