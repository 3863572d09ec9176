package dev.detent.runtime;

import static dev.detent.runtime.Caller.CALL;
import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.wire.AdminCommand.Verb;
import dev.detent.wire.Mark;
import dev.detent.wire.Source;
import dev.detent.wire.frame.Request;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class GroupsTest extends MachineFixture {
    @BeforeEach
    void startEngine() throws IOException {
        start();
    }

    @Test
    void aFirstRedeliveryKeepsTheOriginalOrderAcrossGroups() {
        sendInGroups(null, "a", "a", "b", null, "b");
        caller.consume(QUEUE);
        assertThat(caller.letters()).containsExactly(0, 1, 2, 3, 4, 5);
        caller.rollBack(6);
        assertThat(caller.letters()).containsExactly(0, 1, 2, 3, 4, 5);
    }

    @Test
    void aBackOffHoldsUpItsOwnGroupAlone() {
        sendInGroups("a", "a", "b", null);
        caller.consume(QUEUE);
        caller.rollBack(1);
        caller.letters();
        caller.rollBack(2);
        assertThat(caller.letters()).containsExactly(2, 3);
        machine.pass(100);
        assertThat(caller.letters()).containsExactly(0, 1);
    }

    @Test
    void aGroupMovesOnceItsConsumerHasLeftItWaitingForASecond() {
        Caller rival = rivalOfAConsumerThatTookOne();
        machine.pass(999);
        assertThat(rival.letters()).isEmpty();
        machine.pass(1);
        assertThat(rival.letters()).containsExactly(1);
    }

    @Test
    void aGroupThatWaitsForItsConsumerGoesOnWithItsCredit() {
        Caller rival = rivalOfAConsumerThatTookOne();
        caller.grant(1);
        assertThat(caller.letters()).containsExactly(0, 1);
        assertThat(rival.letters()).isEmpty();
    }

    @Test
    void aQueueInStrictOrderMovesOnlyWhenItsConsumerCloses() {
        caller.administer(onQueue(Verb.DEFINE, Map.of("STRICTORD", "YES")));
        Caller rival = rivalOfAConsumerThatTookOne();
        machine.pass(60_000);
        assertThat(rival.letters()).isEmpty();
        caller.succeeds(new Request.CloseConsumer(CALL, new Mark(0, 1)));
        assertThat(rival.letters()).containsExactly(1);
    }

    private Caller rivalOfAConsumerThatTookOne() {
        sendInGroups("a", "a");
        caller.succeeds(Caller.open(0, Source.of(QUEUE, null, false)));
        caller.grant(1);
        caller.tell(new Request.Acknowledge(new Mark(0, 1)));
        Caller rival = Caller.of(machine);
        rival.consume(QUEUE);
        return rival;
    }
}
