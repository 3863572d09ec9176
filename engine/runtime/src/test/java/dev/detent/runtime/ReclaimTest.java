package dev.detent.runtime;

import static dev.detent.runtime.Caller.CALL;
import static dev.detent.runtime.Caller.PLAIN;
import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.wire.Mark;
import dev.detent.wire.Receipt;
import dev.detent.wire.Source;
import dev.detent.wire.frame.Request;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What becomes of the messages that a returning client had. */
class ReclaimTest extends MachineFixture {
    private Caller client;
    private List<Receipt> receipts;

    @BeforeEach
    void deliverTwoOfAGroup() throws IOException {
        start();
        sendInGroups("a", "a");
        client = Caller.of(machine, IDENTITY);
        client.consume(QUEUE);
        receipts = client.receipts();
    }

    @Test
    void aGroupIsNotTakenFromTheConsumerThatNowHoldsIt() {
        client.wire.cut();
        caller.succeeds(Caller.open(0, Source.of(QUEUE, null, false)));
        caller.grant(1);

        assertThat(Caller.of(machine, IDENTITY).reclaim(QUEUE, receipts)).containsExactly(0, 1);
        caller.grant(1);
        assertThat(caller.letters()).containsExactly(0, 1);
    }

    @Test
    void afterAStartOthersWaitUntilItHasComeBack() throws IOException {
        cutPowerAndStartAgain();
        caller.consume(QUEUE);
        client = Caller.of(machine, IDENTITY);
        assertThat(client.reclaim(QUEUE, receipts.subList(0, 1))).isEmpty();
        client.tell(new Request.Acknowledge(new Mark(0, 1)));
        client.succeeds(new Request.CloseConsumer(CALL, new Mark(0, 1)));
        assertThat(caller.letters()).isEmpty();

        client.tell(new Request.Restored());
        assertThat(caller.letters()).containsExactly(1);
    }

    @Test
    void theyWaitTwoSecondsAtMost() throws IOException {
        cutPowerAndStartAgain();
        caller.consume(QUEUE);
        machine.pass(1999);
        assertThat(caller.letters()).isEmpty();
        machine.pass(1);
        assertThat(caller.letters()).containsExactly(0, 1);
        assertThat(Caller.of(machine, IDENTITY).reclaim(QUEUE, receipts)).containsExactly(0, 1);
    }

    @Test
    void nobodyWaitsForAClientThatSaidGoodbye() throws IOException {
        client.succeeds(new Request.Goodbye(CALL));
        cutPowerAndStartAgain();
        caller.consume(QUEUE);
        assertThat(caller.letters()).containsExactly(0, 1);
    }

    @Test
    void aReceiptIsStaleOnceAnotherMayHaveSeenItsMessage() {
        client.wire.cut();
        caller.consume(QUEUE);
        caller.succeeds(new Request.Rollback(CALL, PLAIN, List.of(new Mark(0, 1))));
        assertThat(Caller.of(machine, IDENTITY).reclaim(QUEUE, receipts)).containsExactly(0);
    }

    @Test
    void aReceiptThatNamesNothingIsStale() {
        List<Receipt> strange = List.of(new Receipt(Long.MAX_VALUE, 1), new Receipt(0, 0), receipts.get(0));
        assertThat(caller.reclaim(QUEUE, strange)).containsExactly(0, 1, 2);
    }
}
