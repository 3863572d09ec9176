package dev.detent.runtime;

import static dev.detent.runtime.Caller.CALL;
import static dev.detent.runtime.Caller.TRANSACTED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.wire.Mark;
import dev.detent.wire.Source;
import dev.detent.wire.frame.Frame;
import dev.detent.wire.frame.Request;
import java.io.IOException;
import java.util.List;
import java.util.function.IntFunction;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** How the consumers of one queue share it. A consumer's credit is what its application takes in 50 ms. */
class TurnsTest extends MachineFixture {
    private static final int SLOW = 50;
    private static final int QUICK = 2048;

    @BeforeEach
    void startEngine() throws IOException {
        start();
    }

    @Test
    void slowConsumersTakeOneEach() {
        Caller first = consumerWith(SLOW);
        Caller second = consumerWith(SLOW);
        sendTogether(4, number -> null);
        assertThat(first.letters()).containsExactly(0, 2);
        assertThat(second.letters()).containsExactly(1, 3);
    }

    @Test
    void aQuickConsumerTakesUpToSixteenThatCameTogether() {
        Caller first = consumerWith(QUICK);
        Caller second = consumerWith(QUICK);
        sendTogether(20, number -> null);
        assertThat(first.letters()).hasSize(16);
        assertThat(second.letters()).containsExactly(16, 17, 18, 19);
    }

    @Test
    void quickConsumersTakeTurnsAtMessagesThatComeSingly() {
        Caller first = consumerWith(QUICK);
        Caller second = consumerWith(QUICK);
        sendInGroups(null, null, null, null);
        assertThat(first.letters()).containsExactly(0, 2);
        assertThat(second.letters()).containsExactly(1, 3);
    }

    @Test
    void newGroupsAreSpreadOverQuickConsumersToo() {
        Caller first = consumerWith(QUICK);
        Caller second = consumerWith(QUICK);
        sendTogether(4, number -> "group " + number);
        assertThat(first.letters()).containsExactly(0, 2);
        assertThat(second.letters()).containsExactly(1, 3);
    }

    @Test
    void whatAConsumerThatHasSlowedDownGivesBackIsSpread() {
        Caller first = consumerWith(QUICK);
        Caller second = consumerWith(QUICK);
        Caller third = consumerWith(QUICK);
        sendTogether(5, number -> null);
        assertThat(first.letters()).hasSize(5);
        first.tell(new Request.GiveBack(new Mark(0, 1)));
        assertThat(second.letters()).containsExactly(1, 3);
        assertThat(third.letters()).containsExactly(2, 4);
    }

    private Caller consumerWith(int credit) {
        Caller consumer = Caller.of(machine);
        consumer.succeeds(Caller.open(0, Source.of(QUEUE, null, false)));
        consumer.grant(credit);
        return consumer;
    }

    private void sendTogether(int count, IntFunction<String> group) {
        for (int number = 0; number < count; number++) {
            Letter letter = new Letter(number, QUEUE, true, 4, 0, 0, group.apply(number), 1, 0);
            caller.tell(new Request.Send(Frame.NO_CALL, false, TRANSACTED, letter.bytes()));
        }
        caller.succeeds(new Request.Commit(CALL, TRANSACTED, List.of()));
    }
}
