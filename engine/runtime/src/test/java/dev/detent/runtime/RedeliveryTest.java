package dev.detent.runtime;

import static dev.detent.runtime.Caller.CALL;
import static dev.detent.runtime.Caller.PLAIN;
import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.wire.Address;
import dev.detent.wire.AdminCommand.Verb;
import dev.detent.wire.Mark;
import dev.detent.wire.frame.Request;
import dev.detent.wire.frame.Response;
import dev.detent.wire.message.EncodedMessage;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class RedeliveryTest extends MachineFixture {
    @Test
    void theBackOffDoublesUpToFiveSecondsAndTheTenthFailureIsTheLast() throws IOException {
        start();
        caller.succeeds(new Request.Send(CALL, true, PLAIN, letter(QUEUE, 3_600_000, 1)));
        caller.consume(QUEUE);
        caller.rollBack(1);
        assertThat(caller.letters()).hasSize(2);
        int seen = 1;
        for (long wait : new long[] {100, 200, 400, 800, 1600, 3200, 5000, 5000}) {
            caller.rollBack(++seen);
            machine.pass(wait - 1);
            assertThat(caller.letters()).isEmpty();
            machine.pass(1);
            assertThat(caller.letters()).hasSize(1);
        }
        caller.rollBack(10);
        assertThat(queueRow()).containsEntry("CURDEPTH", "0").containsEntry("DEADLETTERED", "1");

        machine.pass(7_200_000);
        cutPowerAndStartAgain();
        caller.consume(DEAD_LETTERS);
        assertThat(new EncodedMessage(
                                caller.one(Response.Deliver.class).parcel().message())
                        .properties())
                .containsEntry("JMS_Detent_DeadLetterOrigin", "queue orders")
                .containsEntry("JMS_Detent_DeadLetterReason", "Its delivery failed 10 times");
    }

    @Test
    void aVanishedConnectionBlamesOnlyWhatItLastTook() throws IOException {
        Caller consumer = consumerOfThree();
        consumer.tell(new Request.Taken(new Mark(0, 1)));
        consumer.tell(new Request.Taken(new Mark(0, 2)));
        consumer.wire.cut();
        assertThat(contentOf(DEAD_LETTERS)).containsExactly(1);
        assertThat(contentOf(QUEUE)).containsExactly(0, 2);
    }

    @Test
    void aFailureThatIsNotToCountWaitsAsAskedAndTheNextCountsAgain() throws IOException {
        Caller consumer = consumerOfThree();
        consumer.letters();
        consumer.tell(new Request.OnFailure(new Mark(0, 1), false, 700));
        consumer.rollBack(1);
        machine.pass(699);
        assertThat(consumer.letters()).hasSize(2);
        machine.pass(1);
        assertThat(consumer.letters()).hasSize(1);

        consumer.tell(new Request.Acknowledge(new Mark(0, 3)));
        consumer.rollBack(4);
        assertThat(contentOf(DEAD_LETTERS)).containsExactly(0);
    }

    @Test
    void aVanishedConnectionsBlameCountsWhateverItAskedFor() throws IOException {
        Caller consumer = consumerOfThree();
        consumer.tell(new Request.Taken(new Mark(0, 1)));
        consumer.tell(new Request.OnFailure(new Mark(0, 1), false, 0));
        consumer.wire.cut();
        assertThat(contentOf(DEAD_LETTERS)).containsExactly(0);
    }

    @Test
    void whatWasTakenAndAcknowledgedPassesNoBlameOn() throws IOException {
        Caller consumer = consumerOfThree();
        consumer.tell(new Request.Taken(new Mark(0, 1)));
        consumer.tell(new Request.Acknowledge(new Mark(0, 1)));
        consumer.wire.cut();
        assertThat(contentOf(QUEUE)).containsExactly(1, 2);
    }

    @Test
    void closingASessionBlamesWhatWasSeen() throws IOException {
        Caller consumer = consumerOfThree();
        consumer.succeeds(new Request.CloseConsumer(CALL, new Mark(0, 2)));
        consumer.succeeds(new Request.CloseSession(CALL, PLAIN));
        assertThat(contentOf(DEAD_LETTERS)).containsExactly(0, 1);
        assertThat(contentOf(QUEUE)).containsExactly(2);
    }

    @Test
    void aThresholdOfZeroKeepsTryingUntilItIsAltered() throws IOException {
        start();
        caller.administer(onQueue(Verb.DEFINE, Map.of("BOTHRESH", "0", "BOQNAME", "failed")));
        caller.succeeds(send(QUEUE, 1));
        caller.consume(QUEUE);
        for (int seen = 1; seen <= 30; seen++) {
            caller.rollBack(seen);
            machine.pass(5000);
        }
        assertThat(caller.letters()).hasSize(31);
        caller.rollBack(31);
        caller.administer(onQueue(Verb.ALTER, Map.of("BOTHRESH", "5")));
        machine.pass(5000);
        assertThat(caller.letters()).isEmpty();
        assertThat(contentOf(Address.queue("failed"))).containsExactly(0);
    }

    @Test
    void aFullIndexDoesNotStopDeadLettering() throws IOException {
        start(50_000, Map.of());
        caller.administer(onQueue(Verb.DEFINE, Map.of("BOTHRESH", "1")));
        while (caller.take(Response.Failed.class).isEmpty()) {
            caller.tell(pipeline(PLAIN, 1));
        }
        caller.consume(QUEUE);
        caller.rollBack(1);
        assertThat(contentOf(DEAD_LETTERS)).containsExactly(0);
    }

    @Test
    void aMessageThatIsBackingOffCanBeBrowsedFromTheDisk() throws IOException {
        start(100_000, Map.of());
        caller.succeeds(send(QUEUE, 20_000)); // More than the whole cache.
        caller.consume(QUEUE);
        caller.rollBack(1);
        caller.rollBack(2);
        caller.tell(new Request.Browse(CALL, QUEUE, null, 0));
        assertThat(caller.one(Response.Page.class).items()).hasSize(1);
    }

    private Caller consumerOfThree() throws IOException {
        start();
        caller.administer(onQueue(Verb.DEFINE, Map.of("BOTHRESH", "1")));
        sendInGroups(null, null, null);
        Caller consumer = Caller.of(machine);
        consumer.consume(QUEUE);
        return consumer;
    }

    private List<Integer> contentOf(Address queue) {
        Caller reader = Caller.of(machine);
        reader.consume(queue);
        return reader.letters();
    }
}
