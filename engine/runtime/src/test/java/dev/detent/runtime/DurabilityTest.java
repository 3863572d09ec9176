package dev.detent.runtime;

import static dev.detent.runtime.Caller.CALL;
import static dev.detent.runtime.Caller.TRANSACTED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.wire.Mark;
import dev.detent.wire.frame.Frame;
import dev.detent.wire.frame.Request;
import dev.detent.wire.frame.Response;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What must wait for a sync, in moments too narrow for the simulation to hit often. */
class DurabilityTest extends MachineFixture {
    @BeforeEach
    void startEngine() throws IOException {
        start();
    }

    @Test
    void aSegmentStaysUntilTheAcknowledgementsThatEmptiedItAreDurable() throws IOException {
        for (int i = 0; i < 40; i++) {
            caller.succeeds(send(QUEUE, SEGMENT_BYTES / 8));
        }
        caller.consume(QUEUE);
        assertThat(caller.take(Response.Deliver.class)).hasSize(40);
        assertThat(machine.census.counts()).containsKey(Census.Event.CHECKPOINT);

        machine.scheduler.stallWriter();
        caller.tell(new Request.Acknowledge(new Mark(0, 40)));
        machine.pass(1000);
        cutPowerAndStartAgain();

        caller.consume(QUEUE);
        assertThat(caller.take(Response.Deliver.class)).hasSize(40);
    }

    @Test
    void aConsumerIsSeenToCloseAtOnceButTheAnswerWaitsForItsAcknowledgement() {
        caller.succeeds(send(QUEUE, 100));
        caller.consume(QUEUE);
        caller.one(Response.Deliver.class);

        machine.scheduler.stallWriter();
        caller.tell(new Request.Acknowledge(new Mark(0, 1)));
        caller.tell(new Request.CloseConsumer(CALL, new Mark(0, 1)));
        machine.pass(1000);
        caller.one(Response.ConsumerClosed.class);
        assertThat(caller.take(Response.Done.class)).isEmpty();

        machine.scheduler.resume();
        machine.settle();
        caller.one(Response.Done.class);
    }

    @Test
    void aNonPersistentMessageIsHiddenUntilItsTransactionIsDurable() {
        Caller consumer = Caller.of(machine);
        consumer.consume(TOPIC);
        machine.scheduler.stallWriter();
        caller.tell(new Request.Send(
                Frame.NO_CALL,
                false,
                TRANSACTED,
                Letter.plain(100, TOPIC, false, 1).bytes()));
        caller.tell(pipeline(TRANSACTED, 1));
        caller.tell(new Request.Commit(CALL, TRANSACTED, List.of()));
        assertThat(consumer.take(Response.Deliver.class)).isEmpty();

        machine.scheduler.resume();
        machine.settle();
        consumer.one(Response.Deliver.class);
    }
}
