package dev.detent.runtime;

import static dev.detent.runtime.Caller.CALL;
import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.wire.Address;
import dev.detent.wire.Mark;
import dev.detent.wire.frame.Request;
import dev.detent.wire.frame.Response;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Each answer in a group is a write, and in a full store that comes out of the reserve. */
class FullGroupTest extends MachineFixture {
    private static final int SMALL_SEGMENT_BYTES = 16 << 10;

    /** Their proofs are many times the whole disk. */
    private static final int POLLS = 5000;

    private Caller poller;
    private int stored;

    @BeforeEach
    void fillTheStore() throws IOException {
        start(SMALL_SEGMENT_BYTES, HEAP_BYTES, Machine.GROUP);
        poller = Caller.of(machine);
        poller.consume(Address.queue("empty"));
        machine.disk.limitCapacity(machine.disk.usedBytes() + 2 * SMALL_SEGMENT_BYTES);
        while (caller.take(Response.Failed.class).isEmpty()) {
            caller.tell(send(QUEUE, 2000));
            stored += caller.take(Response.Done.class).size();
        }
        waitOutTheCommitDelay();
    }

    @AfterEach
    void drainTheStore() {
        waitOutTheCommitDelay();
        assertThat(engineRow()).containsEntry("DISKFULL", "YES");
        caller.consume(QUEUE);
        assertThat(caller.letters()).hasSize(stored);
        caller.succeeds(new Request.Commit(CALL, Caller.PLAIN, List.of(new Mark(0, stored))));
        machine.pass(3000);
        caller.succeeds(send(QUEUE, 2000));
    }

    @Test
    void pollsGoOnAtFullSpeed() {
        for (int i = 0; i < POLLS; i++) {
            poller.succeeds(new Request.Poll(CALL, 0));
        }
    }

    @Test
    void theyWaitForACheckpointThatIsSlowButNeverLongEnoughToLookElsewhere() {
        machine.scheduler.stallBackground();
        for (long end = machine.now() + 30_000; machine.now() < end; ) {
            poller.tell(new Request.Poll(CALL, 0));
            if (poller.take(Response.Done.class).isEmpty()) {
                assertThat(machine.failure()).isNull();
                machine.pass(999);
                assertThat(machine.probesAsStalled()).isFalse();
                machine.pass(1);
                poller.one(Response.Done.class);
            }
        }

        machine.scheduler.resume();
        machine.pass(1000);
        pollsGoOnAtFullSpeed();
    }

    /** The next commit waits a moment for a caller that has been busy. */
    private void waitOutTheCommitDelay() {
        machine.pass(10);
    }
}
