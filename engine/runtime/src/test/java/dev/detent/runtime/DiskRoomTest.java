package dev.detent.runtime;

import static dev.detent.wire.Refusal.Code.LIMIT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.admin.diagnosis.Diagnosis;
import dev.detent.admin.diagnosis.Finding;
import dev.detent.admin.mqsc.Mqsc;
import dev.detent.wire.Mark;
import dev.detent.wire.frame.Request;
import dev.detent.wire.frame.Response;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** New messages keep out of the log's reserve, however fast they come. */
class DiskRoomTest extends MachineFixture {
    private static final int BURST = 100;
    private static final int BODY_BYTES = 9000;

    @BeforeEach
    void startEngine() throws IOException {
        start(HEAP_BYTES, Map.of("cache.size", "1MiB"));
        caller.succeeds(send(QUEUE, 1));
    }

    @Test
    void aBurstLargerThanTheReserveIsRefusedInPart() {
        limitDisk();
        burst();
        int accepted = caller.take(Response.Done.class).size();
        assertThat(caller.take(Response.Failed.class))
                .hasSize(BURST - accepted)
                .isNotEmpty()
                .allMatch(failed -> failed.reason().contains("store is full"));
        drain(1 + accepted);
    }

    @Test
    void aBurstWaitsForSparesThatAreLate() {
        machine.scheduler.stallBackground();
        burst();
        int early = caller.take(Response.Done.class).size();
        assertThat(early).isBetween(1, BURST / 3);
        assertThat(caller.wire.isPaused()).isTrue();

        machine.scheduler.resume();
        machine.settle();
        assertThat(caller.take(Response.Done.class)).hasSize(BURST - early);
        assertThat(caller.wire.isPaused()).isFalse();
    }

    @Test
    void aMessageThatCanNeverFitKeepsOutNoOther() {
        limitDisk();
        caller.isRefused(send(QUEUE, 10 * SEGMENT_BYTES), LIMIT, "store is full");
        machine.pass(1000);
        caller.succeeds(send(QUEUE, 1));
        drain(2);
    }

    @Test
    void piecesBeyondTheRoomAreRefusedWithTheirSend() {
        limitDisk();
        for (int i = 0; i < BURST; i++) {
            caller.wire.write(new Request.Piece(Caller.PLAIN, true, new byte[BODY_BYTES]));
        }
        caller.isRefused(send(QUEUE, 1), LIMIT, "store is full");
        drain(1);
    }

    @Test
    void nonPersistentBodiesStayInMemoryWhenTheLogCannotTakeThem() throws IOException {
        limitDisk();
        List<Caller> senders = List.of(caller, Caller.of(machine));
        for (Caller sender : senders) {
            for (int i = 0; i < BURST; i++) {
                sender.wire.write(sendOf(Letter.plain(i, QUEUE, false, BODY_BYTES)));
            }
            sender.wire.carryToEngine(Integer.MAX_VALUE);
        }
        machine.settle();
        senders.forEach(sender -> assertThat(sender.take(Response.Done.class)).hasSize(BURST));
        assertThat(engineRow()).containsEntry("DISKFULL", "YES");
        Finding full = Diagnosis.of(caller::administerAll).get(0);
        assertThat(full.kind()).isEqualTo(Finding.Kind.FULL_DISK);
        assertThat(Mqsc.run(
                                caller::administerAll,
                                full.remedy().get(0).commands().get(0))
                        .text())
                .contains("QUEUE(orders)");
        drain(1 + 2 * BURST);
    }

    private void limitDisk() {
        machine.disk.limitCapacity(machine.disk.usedBytes() + 2 * SEGMENT_BYTES);
    }

    private void burst() {
        for (int i = 1; i < BURST; i++) {
            caller.wire.write(send(QUEUE, BODY_BYTES));
        }
        caller.tell(send(QUEUE, BODY_BYTES));
    }

    private void drain(int messages) {
        caller.consume(QUEUE);
        assertThat(caller.take(Response.Deliver.class)).hasSize(messages);
        caller.succeeds(new Request.Commit(Caller.CALL, Caller.PLAIN, List.of(new Mark(0, messages))));
        machine.pass(3000);
        caller.succeeds(send(QUEUE, BODY_BYTES));
    }
}
