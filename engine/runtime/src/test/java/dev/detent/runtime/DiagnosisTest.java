package dev.detent.runtime;

import static dev.detent.runtime.Caller.CALL;
import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.admin.diagnosis.Diagnosis;
import dev.detent.admin.diagnosis.Explanation;
import dev.detent.admin.diagnosis.Finding;
import dev.detent.admin.diagnosis.Finding.Kind;
import dev.detent.core.journal.Change;
import dev.detent.wire.Address;
import dev.detent.wire.AdminCommand.Subject;
import dev.detent.wire.Mark;
import dev.detent.wire.Source;
import dev.detent.wire.XaStep;
import dev.detent.wire.frame.Request;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DiagnosisTest extends DiagnosisFixture {
    private static final Address REPLIES = Address.queue("O'Neil replies");

    @Test
    void theOutageIsNamedAndItsCureWorks() throws IOException {
        Caller teller = application("teller");
        fill(2000, i -> reply("gone" + i));
        machine.pass(30 * MINUTE);
        for (int i = 1; i <= 40; i++) {
            await(teller, i, REPLIES, like("waiting" + i));
        }
        requestAndMostlyGiveUp(teller, "first");

        List<Finding> findings = diagnose(Kind.ABANDONED_REPLIES, Kind.SCROLLING_SELECTOR, Kind.TOO_MANY_CONSUMERS);
        assertThat(findings.get(1).headline()).contains("JMSCorrelationID LIKE ?", "'O''Neil replies'");
        assertThat(findings.get(1).evidence().get(0)).contains("'teller'", "50 gets, of which 1 returned");
        assertThat(findings.get(0).remedy().get(0).commands())
                .containsExactly("ALTER QLOCAL('O''Neil replies') CAPEXPRY(600)");

        for (Finding finding : findings) {
            paste(finding);
        }
        assertThat(depthOf("O'Neil replies.ABANDONED")).isEqualTo(2000);
        assertThat(depthOf(REPLIES.name()))
                .as("the replies that may still be wanted")
                .isEqualTo(49);
        machine.pass(2 * MINUTE);
        diagnose();

        for (int i = 1; i <= 40; i++) {
            teller.succeeds(new Request.CloseConsumer(CALL, new Mark(i, 0)));
        }
        for (int round = 0; round < 10; round++) {
            requestAndMostlyGiveUp(teller, "round" + round);
            machine.pass(MINUTE);
            diagnose();
        }
        assertThat(depthOf(REPLIES.name())).as("only those from before the cap").isEqualTo(49);
    }

    @Test
    void anIdleEngineIsHealthyWithManyConsumersAndABacklogThatNobodyReads() throws IOException {
        fill(500, i -> reply("c" + i));
        for (int i = 0; i < 200; i++) {
            await(caller, i, QUEUE, null);
            caller.tell(new Request.EmptyGets(i, 60, 60_000, 1000));
        }
        diagnose();
        machine.pass(60 * MINUTE);
        diagnose();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "JMSCorrelationID LIKE 'c%'"})
    void aDeepOldQueueThatDrainsIsHealthy(String selector) throws IOException {
        fill(5000, i -> reply("c" + i));
        machine.pass(600 * MINUTE);
        caller.succeeds(Caller.open(0, Source.of(REPLIES, selector.isEmpty() ? null : selector, false)));
        caller.tell(new Request.EmptyGets(0, 1, 0, 0));
        caller.grant(200);
        for (int done = 100; done <= 2000; done += 100) {
            caller.tell(new Request.Acknowledge(new Mark(0, done)));
            caller.grant(100);
            machine.pass(MINUTE);
            diagnose();
        }
    }

    @Test
    void aBurstForManyConsumersAndOnePassOfAScanAreHealthy() throws IOException {
        await(caller, 100, QUEUE, "n > 0");
        IntStream.range(0, 30).forEach(i -> await(caller, i, QUEUE, null));
        fill(15_000, i -> note(QUEUE));
        diagnose();
    }

    @Test
    void onePassOfAScanIsHealthyAlsoOnceItsQueueIsEmpty() throws IOException {
        fill(15_000, i -> note(QUEUE).lifetime(3 * MINUTE));
        machine.pass(3 * MINUTE - 1000);
        await(caller, 0, QUEUE, "n > 0");
        machine.pass(2000);
        assertThat(depthOf(QUEUE.name())).isZero();
        diagnose();
    }

    @Test
    void requestAndReplyByCorrelationIdIsHealthyWithManyWaitersAndSomeStragglers() throws IOException {
        Caller teller = application("teller");
        fill(20, i -> reply("late" + i));
        machine.pass(30 * MINUTE);
        IntStream.rangeClosed(1, 300).forEach(i -> await(teller, i, REPLIES, "JMSCorrelationID = 'w" + i + "'"));
        get(teller, REPLIES, "JMSCorrelationID = 'never'");
        for (int i = 0; i < 1200; i++) {
            caller.succeeds(sendOf(reply("c" + i)));
            assertThat(get(teller, REPLIES, "JMSCorrelationID = 'c" + i + "/reply'"))
                    .isTrue();
        }
        diagnose();
    }

    @Test
    void pollingIsFoundUntilItStops() throws IOException {
        Caller poller = application("it's me");
        await(poller, 0, QUEUE, null);
        poller.tell(new Request.EmptyGets(0, 5000, 5000, 1));

        Finding polling = diagnose(Kind.POLLING).get(0);
        assertThat(polling.headline()).contains("'it''s me'", "'orders'");
        paste(polling);
        machine.pass(2 * MINUTE);
        diagnose();
    }

    @ParameterizedTest
    @CsvSource({"1, true", "0, false", "5, false"})
    void connectingForEachMessageIsFound(int sends, boolean found) throws IOException {
        for (int i = 0; i < 120; i++) {
            Caller brief = application("cron");
            IntStream.range(0, sends).forEach(each -> brief.succeeds(sendOf(note(QUEUE))));
            brief.succeeds(new Request.Goodbye(CALL));
        }
        if (found) {
            paste(diagnose(Kind.CONNECT_PER_MESSAGE).get(0));
            machine.pass(2 * MINUTE);
        }
        diagnose();
    }

    @Test
    void aStuckConsumerAndItsGroupAreFreedByTheRemedy() throws IOException {
        sendInGroups("a", "a");
        await(application("hung"), 0, QUEUE, null);
        await(caller, 0, QUEUE, null);
        machine.pass(4 * MINUTE);
        diagnose();
        machine.pass(MINUTE);

        List<Finding> findings = diagnose(Kind.STUCK_CONSUMER, Kind.STUCK_GROUP);
        assertThat(findings.get(0).evidence().get(0)).contains("'hung'", "5 minutes");
        assertThat(findings.get(1).headline()).contains("'a'");
        paste(findings.get(1));
        assertThat(caller.letters()).containsExactly(0);
        diagnose();
    }

    @Test
    void aGroupBehindAMessageThatAlwaysFailsIsFreedByTheRemedy() throws IOException {
        define(Subject.QUEUE, "orders", "BOTHRESH=0");
        sendInGroups("a", "a");
        caller.consume(QUEUE);
        for (int failures = 1; failures <= 70; failures++) {
            machine.pass(5000);
            caller.rollBack(failures);
        }
        caller.letters();

        paste(diagnose(Kind.STUCK_GROUP).get(0));
        machine.pass(5000);
        assertThat(caller.letters()).containsExactly(1);
        diagnose();
    }

    @ParameterizedTest
    @CsvSource({"1, 1", "2, 0"})
    void aTransactionInDoubtIsSettledByEitherRemedy(int choice, int depth) throws IOException {
        step(XaStep.START);
        caller.succeeds(sendOf(note(QUEUE)));
        step(XaStep.END);
        step(XaStep.PREPARE);
        diagnose();
        machine.pass(5 * MINUTE);

        mqsc(diagnose(Kind.IN_DOUBT).get(0).remedy().get(choice).commands().get(0));
        assertThat(depthOf("orders")).isEqualTo(depth);
        diagnose();
    }

    @Test
    void aPausedEndpointIsFoundUntilItResumesOrItsConnectionEnds() throws IOException {
        Caller server = application("server");
        Request pause = new Request.Paused("The bean Orders", "queue orders", "The database is down");
        server.tell(pause);
        Finding paused = diagnose(Kind.PAUSED_ENDPOINT).get(0);
        assertThat(paused.evidence().get(1)).contains("The database is down");
        paste(paused);

        server.tell(new Request.Paused("The bean Orders", "queue orders", null));
        diagnose();
        server.tell(pause);
        server.succeeds(new Request.Goodbye(CALL));
        diagnose();
    }

    @Test
    void messagesThatAreSetAsideComeBackWithTheRemedy() throws IOException {
        Note note = note(QUEUE).lifetime(10 * MINUTE);
        caller.succeeds(sendOf(note));
        machine.cutPower();
        machine.wallOffset += 600 * MINUTE;
        startAgain();
        assertThat(Explanation.of(administrator(), "orders", note.id().toString())
                        .lines()
                        .get(0))
                .contains("set aside");

        paste(diagnose(Kind.SET_ASIDE).get(0));
        assertThat(depthOf("orders")).isOne();
        diagnose();
    }

    @Test
    void aHeldEngineIsReleasedByTheRemedy() throws IOException {
        machine.owner().broker().ledger().record(new Change.Held(true), true);

        paste(diagnose(Kind.HELD_ENGINE).get(0));
        diagnose();
    }

    /** One reply in fifty comes in time. */
    private void requestAndMostlyGiveUp(Caller teller, String prefix) {
        caller.succeeds(sendOf(reply(prefix + "-0")));
        assertThat(get(teller, REPLIES, like(prefix + "-0"))).isTrue();
        for (int i = 1; i < 50; i++) {
            assertThat(get(teller, REPLIES, like(prefix + "-" + i))).isFalse();
            caller.succeeds(sendOf(reply(prefix + "-" + i)));
        }
    }

    private static String like(String request) {
        return "JMSCorrelationID LIKE '" + request + "/%'";
    }

    private Note reply(String request) {
        return note(REPLIES).correlation(request + "/reply").sentAt(machine.wallMillis());
    }

    private List<Finding> diagnose(Kind... expected) throws IOException {
        List<Finding> findings = Diagnosis.of(administrator());
        assertThat(findings).as("%s", findings).extracting(Finding::kind).containsExactly(expected);
        return findings;
    }

    private void paste(Finding finding) throws IOException {
        for (Finding.Step step : finding.remedy()) {
            for (String command : step.commands()) {
                mqsc(command);
            }
        }
    }
}
