package dev.detent.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.wire.frame.Response;
import java.io.IOException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A commit that waits for a busy caller goes ahead without any further traffic. */
class BusyCallersTest extends MachineFixture {
    private static final int CALLS = 20;

    private Caller other;

    @BeforeEach
    void connectTwo() throws IOException {
        start();
        other = Caller.of(machine);
    }

    @Test
    void itWaitsForAsLongAsTheLastSyncTook() {
        sendBusilyWithSyncsOf(4);
        assertOtherWaits(4);
    }

    @Test
    void itWaitsTenMillisecondsAtMost() {
        sendBusilyWithSyncsOf(100);
        assertOtherWaits(10);
    }

    @Test
    void itWaitsNoLongerOnceTheBusyCallerHasGone() {
        sendBusilyWithSyncsOf(4);
        other.tell(send(QUEUE, 1));
        assertThat(other.take(Response.Done.class)).isEmpty();

        caller.wire.cut();
        machine.settle();
        other.one(Response.Done.class);
    }

    private void sendBusilyWithSyncsOf(long millis) {
        for (int call = 0; call < CALLS; call++) {
            machine.scheduler.stallWriter();
            caller.tell(send(QUEUE, 1));
            machine.pass(millis);
            machine.scheduler.resume();
            machine.settle();
            caller.one(Response.Done.class);
        }
    }

    private void assertOtherWaits(long millis) {
        other.tell(send(QUEUE, 1));
        machine.pass(millis - 1);
        assertThat(other.take(Response.Done.class)).isEmpty();
        machine.pass(1);
        other.one(Response.Done.class);
    }
}
