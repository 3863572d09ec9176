package dev.detent.runtime;

import static dev.detent.runtime.Caller.CALL;
import static dev.detent.runtime.Caller.TRANSACTED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.detent.admin.diagnosis.Explanation;
import dev.detent.wire.AdminCommand.Subject;
import dev.detent.wire.AdminCommand.Verb;
import dev.detent.wire.Mark;
import dev.detent.wire.Source;
import dev.detent.wire.XaStep;
import dev.detent.wire.frame.Request;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ExplanationTest extends DiagnosisFixture {
    @Test
    void aMessageIsFoundOnAColdDeepQueueWithoutReadingTheOthers() throws IOException {
        fill(12_000, i -> note(QUEUE));
        cutPowerAndStartAgain();

        assertThat(explain(11_999)).contains("has no consumer", "over 10,000 messages ahead");
        assertThat(explain(7)).contains("with 7 messages ahead");
        assertThat(explain(12_000)).contains("not on the queue");
        assertThat(machine.state().messages().cachedBytes()).isLessThan(500);
    }

    @Test
    void itSaysWhyNoConsumerTakesIt() throws IOException {
        caller.succeeds(sendOf(note(QUEUE)));
        await(caller, 1, QUEUE, "n = 1");
        assertThat(explain(0)).contains("No selector matches");
        caller.succeeds(Caller.open(0, Source.of(QUEUE, null, false)));
        assertThat(explain(0)).contains("none is asking");
        alter(Subject.QUEUE, "orders", "GET=DISABLED");
        assertThat(explain(0)).contains("ALTER QLOCAL('orders') GET(ENABLED)").doesNotContain("none is asking");
    }

    @Test
    void itNamesTheHolderOfAMessageAndOfItsGroup() throws IOException {
        fill(3, i -> note(QUEUE).with("JMSXGroupID", "a"));
        Caller billing = application("billing");
        await(billing, 0, QUEUE, null);
        billing.grant(1);

        assertThat(explain(1)).contains("held by connection 2 ('billing'", "1 message before it");
        assertThat(explain(2)).contains("in a group", "behind 2 messages held by connection 2");
    }

    @Test
    void itTellsADelayFromABackOffAndSeesStrictOrder() throws IOException {
        caller.succeeds(sendOf(note(QUEUE).delay(10 * MINUTE)));
        caller.succeeds(sendOf(note(QUEUE)));
        caller.consume(QUEUE);
        caller.rollBack(1);
        caller.rollBack(2);
        assertThat(explain(0)).contains("delivery delay ends in 10 minutes");
        assertThat(explain(1)).contains("backing off", "100 ms", "2 failures");

        caller.succeeds(new Request.CloseConsumer(CALL, new Mark(0, 2)));
        caller.administer(onQueue(Verb.CLEAR, Map.of()));
        alter(Subject.QUEUE, "orders", "STRICTORD=YES");
        fill(2, i -> note(QUEUE));
        await(caller, 1, QUEUE, null);
        assertThat(explain(3)).contains("strict order", "behind 1 message");
    }

    @Test
    void itFindsMessagesInTransactions() throws IOException {
        caller.succeeds(sendOf(note(QUEUE)));
        caller.tell(new Request.Send(0, false, TRANSACTED, note(QUEUE).bytes()));
        step(XaStep.START);
        await(caller, 0, QUEUE, null);
        caller.succeeds(sendOf(note(QUEUE)));
        step(XaStep.END, new Mark(0, 1));

        assertThat(explain(0)).contains("received in the XA branch " + BRANCH);
        assertThat(explain(1)).contains("not committed", "connection 1");
        assertThat(explain(2)).contains("not committed", "XA branch " + BRANCH);
    }

    @Test
    void aBadIdOrQueueIsRefused() {
        assertThatThrownBy(() -> explain(0)).hasMessageContaining("no queue orders");
        assertThatThrownBy(() -> Explanation.of(administrator(), "orders", "' OR TRUE"))
                .hasMessageContaining("48");
    }

    private String explain(int number) throws IOException {
        return String.join(
                "\n",
                Explanation.of(
                                administrator(),
                                "orders",
                                new Note(number, QUEUE).id().toString())
                        .lines());
    }
}
