package dev.detent.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.wire.AdminCommand.Subject;
import dev.detent.wire.AdminCommand.Verb;
import dev.detent.wire.Mark;
import dev.detent.wire.frame.Request;
import dev.detent.wire.frame.Response;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Downtime across a reboot, which only the wall clock can tell. */
class DowntimeTest extends MachineFixture {
    private static final long MINUTE = 60_000;
    private static final long HOUR = 60 * MINUTE;
    private static final long DAY = 24 * HOUR;
    private static final long TEN_YEARS = 3652 * DAY;

    enum Remedy {
        STEP_BACK,
        STEP_BACK_BETWEEN_RUNS,
        REBOOT_WITH_THE_RIGHT_TIME,
        COMMAND
    }

    @BeforeEach
    void sendSome() throws IOException {
        start();
        caller.succeeds(sendOf(note(QUEUE).lifetime(HOUR).with("JMSXGroupID", "a")));
        caller.succeeds(sendOf(note(QUEUE).lifetime(30 * DAY)));
        caller.succeeds(sendOf(note(QUEUE)));
    }

    @ParameterizedTest
    @EnumSource
    void aRebootTenYearsAheadLosesNothing(Remedy remedy) throws IOException {
        rebootAfter(0, TEN_YEARS);
        assertThat(queueRow()).containsAllEntriesOf(Map.of("CURDEPTH", "1", "SETASIDE", "2", "EXPIRED", "0"));
        assertThat(lettersOn("orders")).containsExactly(2);
        machine.pass(10 * MINUTE);
        forceACheckpoint();
        caller.consume(QUEUE);
        assertThat(caller.letters()).containsExactly(2);
        caller.succeeds(new Request.Commit(Caller.CALL, Caller.PLAIN, List.of(new Mark(0, 1))));

        apply(remedy);

        assertThat(engineRow()).containsEntry("SETASIDE", "0");
        assertThat(lifetimes()).containsExactly(50 * MINUTE, 30 * DAY - 10 * MINUTE);
    }

    @Test
    void trueDowntimeCountsAndWhatItExpiredGoesAfterADay() throws IOException {
        caller.succeeds(sendOf(note(QUEUE).lifetime(3 * DAY)));
        rebootAfter(3 * DAY, 0);
        caller.consume(QUEUE);
        assertThat(lifetimes()).containsExactly(27 * DAY, 0L);
        caller.succeeds(new Request.CloseConsumer(Caller.CALL, new Mark(0, 0)));

        machine.pass(DAY - 1);
        assertThat(queueRow()).containsAllEntriesOf(Map.of("SETASIDE", "1", "EXPIRED", "1"));
        machine.pass(1);
        assertThat(queueRow()).containsAllEntriesOf(Map.of("SETASIDE", "0", "EXPIRED", "2", "CURDEPTH", "2"));

        machine.wallOffset -= 3 * DAY;
        machine.pass(MINUTE);
        machine.kill();
        startAgain();
        caller.consume(QUEUE);
        assertThat(lifetimes()).containsExactly(26 * DAY - MINUTE, 0L);
    }

    @Test
    void whatTheDoubtedTimeExpiresLaterOrInAClientIsSetAsideToo() throws IOException {
        rebootAfter(0, 59 * MINUTE);
        caller.consume(QUEUE);
        assertThat(lifetimes()).startsWith(MINUTE);
        machine.pass(MINUTE);
        caller.tell(new Request.Expired(new Mark(0, 1)));
        assertThat(queueRow()).containsEntry("SETASIDE", "1").containsEntry("EXPIRED", "0");

        machine.wallOffset -= 59 * MINUTE;
        engineRow();
        assertThat(lifetimes()).containsExactly(59 * MINUTE);
    }

    @Test
    void aClientThatWasToldTooShortALifetimeExpiresNothing() throws IOException {
        rebootAfter(0, 59 * MINUTE);
        caller.consume(QUEUE);
        lifetimes();
        machine.wallOffset -= 59 * MINUTE;
        machine.pass(MINUTE);

        caller.tell(new Request.Expired(new Mark(0, 1)));

        assertThat(lifetimes()).containsExactly(59 * MINUTE);
    }

    @Test
    void laterMessagesDelaysAndLeasesOweNothingToIt() throws IOException {
        caller.succeeds(sendOf(note(QUEUE).delay(HOUR)));
        Caller client = Caller.of(machine, IDENTITY);
        client.succeeds(sendOf(note(TOPIC)));
        rebootAfter(0, TEN_YEARS);
        caller.succeeds(sendOf(note(QUEUE).lifetime(MINUTE)));

        assertThat(lettersOn("orders")).containsExactly(2, 5);
        assertThat(Caller.of(machine, IDENTITY).welcome.past()).isNotNull();
    }

    @Test
    void aFailureCountsAlthoughItsMessageIsThenSetAside() throws IOException {
        alter(Subject.QUEUE, "orders", "BOTHRESH=1");
        rebootAfter(0, 59 * MINUTE);
        caller.consume(QUEUE);
        machine.pass(MINUTE);
        caller.rollBack(1);

        caller.administer(command(Verb.REINSTATE, Subject.ENGINE, ""));

        assertThat(lettersOn(DEAD_LETTERS.name())).containsExactly(0);
    }

    @Test
    void aMoveLeavesWhatIsSetAsideAndSaysSo() throws IOException {
        define(Subject.QUEUE, "other");
        rebootAfter(0, TEN_YEARS);

        assertThat(caller.administer(command(Verb.MOVE, Subject.QUEUE, "orders", "TOQLOCAL=other"))
                        .get(0))
                .containsEntry("MOVED", "1")
                .containsEntry("SKIPPED", "2");
    }

    @Test
    void stepsAreCountedButNeitherDowntimeNorDriftIs() throws IOException {
        rebootAfter(HOUR, 0);
        machine.wallOffset += 40;
        assertThat(engineRow()).containsEntry("CLOCKSTEPS", "0").containsEntry("DOUBTEDTIME", "3600");

        machine.wallOffset += 1000;
        assertThat(engineRow()).containsEntry("CLOCKSTEPS", "1");
        machine.wallOffset -= TEN_YEARS;
        assertThat(engineRow()).containsEntry("CLOCKSTEPS", "2");
    }

    private void apply(Remedy remedy) throws IOException {
        if (remedy == Remedy.COMMAND) {
            caller.administer(command(Verb.REINSTATE, Subject.ENGINE, ""));
        } else if (remedy == Remedy.STEP_BACK) {
            machine.wallOffset -= TEN_YEARS;
        } else {
            machine.stop();
            if (remedy == Remedy.REBOOT_WITH_THE_RIGHT_TIME) {
                machine.cutPower();
            }
            machine.wallOffset -= TEN_YEARS;
            startAgain();
            caller.consume(QUEUE);
        }
    }

    private void rebootAfter(long downtime, long clockError) throws IOException {
        machine.cutPower();
        machine.pass(downtime);
        machine.wallOffset += clockError;
        startAgain();
    }

    private List<Long> lifetimes() {
        return caller.take(Response.Deliver.class).stream()
                .map(Response.Deliver::lifetime)
                .toList();
    }
}
