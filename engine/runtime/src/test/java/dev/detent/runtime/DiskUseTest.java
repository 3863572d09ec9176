package dev.detent.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.wire.Address;
import dev.detent.wire.AdminCommand.Subject;
import dev.detent.wire.AdminCommand.Verb;
import dev.detent.wire.Mark;
import dev.detent.wire.frame.Request;
import dev.detent.wire.message.EncodedMessage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Disk use follows the live data, although every segment gets some messages that stay. */
class DiskUseTest extends MachineFixture {
    private static final Address LINGERING = Address.queue("lingering");
    private static final int BODY_BYTES = 2000;
    private static final long ALLOWANCE = 24 * SEGMENT_BYTES;

    private final List<byte[]> lingering = new ArrayList<>();
    private int passed;

    @BeforeEach
    void startEngine() throws IOException {
        start("cache.size", "64KiB");
        caller.consume(QUEUE);
    }

    @Test
    void stragglersAreMovedAndStayWhole() throws IOException {
        for (int i = 0; i < 600; i++) {
            scatterOne();
            passTraffic();
            assertThat(machine.disk.usedBytes()).isLessThan(2L * lingering.size() * BODY_BYTES + ALLOWANCE);
        }
        cutPowerAndStartAgain();
        assertThat(browse(LINGERING.name())).map(EncodedMessage::bytes).containsExactlyElementsOf(lingering);
    }

    @Test
    void clearingAQueueGivesItsSpaceBack() {
        while (machine.disk.usedBytes() < 4 * ALLOWANCE) {
            scatterOne();
        }
        caller.administer(command(Verb.CLEAR, Subject.QUEUE, LINGERING.name()));
        machine.pass(1000);
        assertThat(machine.disk.usedBytes()).isLessThan(ALLOWANCE);
    }

    @Test
    void trafficBesideADeepQueueWritesMoreThanItsCheckpointsDo() {
        for (int i = 0; i < 10_000; i++) {
            caller.succeeds(send(LINGERING, 1));
        }
        int before = checkpoints();
        for (int i = 0; i < 300; i++) {
            passTraffic();
        }
        long checkpointBytes = 10_000 * 30;
        assertThat((checkpoints() - before) * checkpointBytes).isBetween(1L, (long) passed * BODY_BYTES / 2);
    }

    private int checkpoints() {
        return machine.census.counts().getOrDefault(Census.Event.CHECKPOINT, 0);
    }

    private void scatterOne() {
        Request.Send send = send(LINGERING, BODY_BYTES);
        lingering.add(send.message());
        caller.succeeds(send);
    }

    private void passTraffic() {
        for (int i = 0; i < 9; i++) {
            caller.succeeds(send(QUEUE, BODY_BYTES));
        }
        passed += caller.letters().size();
        caller.succeeds(new Request.Commit(Caller.CALL, Caller.PLAIN, List.of(new Mark(0, passed))));
        machine.pass(100);
    }
}
