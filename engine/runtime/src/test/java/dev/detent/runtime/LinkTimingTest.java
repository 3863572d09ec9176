package dev.detent.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.wire.frame.Request;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Batches, probes, heartbeats and retries, each with a step of the wall clocks in its wait. */
class LinkTimingTest extends BusFixture {
    private static final long YEAR = 365 * 86_400_000L;

    @Test
    void theLowerBatchSizeAndTheHigherHeartbeatHold() {
        bus.link(a, b, "BATCHSZ(10) HBINT(9)", "BATCHSZ(4) HBINT(2)");

        send(0, 9);

        for (Site end : new Site[] {a, b}) {
            assertThat(end.status("A.B"))
                    .containsEntry("BATCHSZ", "4")
                    .containsEntry("HBINT", "9")
                    .containsEntry("BATCHES", "3")
                    .containsEntry("MSGS", "9");
        }
    }

    @Test
    void aBatchStaysOpenForItsIntervalUnlessItFills() {
        bus.link(a, b, "BATCHSZ(3) BATCHINT(500)", "");
        b.mqsc("DEFINE QLOCAL(IN)");

        send(0, 1);
        passWithAStep(400);
        send(1, 2);
        bus.pass(99);
        assertThat(b.lettersOn("IN")).isEmpty();
        bus.pass(1);
        assertThat(b.lettersOn("IN")).containsExactly(0, 1);

        send(2, 6);
        assertThat(b.lettersOn("IN")).isEqualTo(numbers(0, 5));
    }

    @Test
    void aQuietReceiverIsProbedBeforeABatchGoesInDoubt() {
        bus.link(a, b, "BATCHHB(1000)", "");
        send(0, 1);
        passWithAStep(1000);
        send(1, 2);
        assertThat(bus.count(Request.Ping.class)).isZero();

        bus.pass(1001);
        cable().silent = true;
        bus.frozen.add("B");
        send(2, 4);
        bus.pass(NEXT_SEARCH);

        assertThat(bus.count(Request.Ping.class)).isEqualTo(1);
        assertThat(a.status("A.B")).containsEntry("INDOUBT", "NO").containsEntry("XQMSGSA", "2");
        a.mqsc("STOP CHANNEL(A.B)\nDEFINE QLOCAL(ELSEWHERE)\nMOVE QLOCAL(B) TOQLOCAL(ELSEWHERE)");
        assertThat(a.lettersOn("ELSEWHERE")).containsExactly(2, 3);
    }

    @Test
    void bothEndsOfAnIdleLinkFindItDeadAfterTwoHeartbeats() {
        bus.link(a, b, "HBINT(5)", "HBINT(5)");
        passWithAStep(60_000);
        assertThat(bus.dialled).hasSize(1);
        send(0, 1);

        cable().silent = true;
        bus.frozen.add("B");
        passWithAStep(9_999);
        assertThat(a.status("A.B")).containsEntry("STATUS", "RUNNING");
        assertThat(b.status("A.B")).containsEntry("STATUS", "RUNNING");
        bus.pass(1);

        assertThat(a.status("A.B")).containsEntry("STATUS", "BINDING");
        assertThat(b.status("A.B")).containsEntry("STATUS", "INACTIVE");
    }

    @Test
    void withoutHeartbeatsAnIdleLinkLetsBothEnginesSleep() {
        bus.link(a, b, "HBINT(0)", "HBINT(0)");
        send(0, 1);
        bus.pass(3_600_000);
        long tasks = a.machine.scheduler.tasksRun() + b.machine.scheduler.tasksRun();

        bus.pass(86_400_000);

        assertThat(a.machine.scheduler.tasksRun() + b.machine.scheduler.tasksRun())
                .isEqualTo(tasks);
        assertThat(a.status("A.B")).containsEntry("STATUS", "RUNNING");
    }

    @Test
    void aBrokenLinkLingersAndThenRetries() throws IOException {
        link();
        send(0, 1);
        b.machine.kill();
        passWithAStep(2_999);
        assertThat(a.status("A.B")).containsEntry("STATUS", "BINDING");
        bus.pass(1);
        assertThat(a.status("A.B"))
                .containsEntry("STATUS", "RETRYING")
                .containsEntry("LASTERROR", "B(7414): Nobody is there");

        b.startAgain();
        send(1, 2);
        passWithAStep(29_999);
        assertThat(b.lettersOn("IN")).containsExactly(0);
        bus.pass(1);

        assertThat(b.lettersOn("IN")).containsExactly(0, 1);
        assertThat(a.status("A.B")).containsEntry("LASTERROR", "");
    }

    @Test
    void bothWaitsAreSettingsAndStartTriesAtOnce() throws IOException {
        Site c = bus.add("C", Map.of("sib.trm.linger", "0", "sib.trm.retry", "2"));
        bus.link(c, b, "", "");
        b.machine.kill();
        bus.pass(1000);
        bus.dialled.clear();

        bus.pass(6000);
        assertThat(bus.dialled).hasSize(3);

        b.startAgain();
        c.mqsc("START CHANNEL(C.B)");
        bus.settle();
        assertThat(c.status("C.B")).containsEntry("STATUS", "RUNNING");
    }

    @Test
    void aLinkWaitsOutAnElectionAndFindsAMemberThatItWasNotToldOf() throws IOException {
        b = bus.add("B", Machine.GROUP);
        link();
        send(0, 1);
        b.machine.kill();
        b.takeOver();
        b.machine.kill();
        b.takeOver();
        b.electing = true;
        bus.pass(2900);
        b.electing = false;

        send(1, 2);
        bus.pass(100);

        assertThat(b.lettersOn("IN")).containsExactly(0, 1);
        assertThat(a.status("A.B")).containsEntry("CONNAME", "B-2(7414)");
    }

    @Test
    void standbysProlongASearchForUpToOneRetry() throws IOException {
        b = bus.add("B", Machine.GROUP);
        link();
        send(0, 1);
        beginElection();
        passWithAStep(20_000);
        b.electing = false;
        send(1, 2);
        bus.pass(100);
        assertThat(b.lettersOn("IN")).containsExactly(0, 1);

        beginElection();
        passWithAStep(29_999);
        assertThat(a.status("A.B")).containsEntry("STATUS", "BINDING");
        bus.pass(1);
        assertThat(a.status("A.B")).containsEntry("STATUS", "RETRYING");
    }

    @Test
    void withoutALingerStandbysProlongNothing() throws IOException {
        b = bus.add("B", Machine.GROUP);
        Site c = bus.add("C", Map.of("sib.trm.linger", "0"));
        bus.link(c, b, "", "");
        bus.pass(1000);

        beginElection();
        bus.settle();

        assertThat(c.status("C.B")).containsEntry("STATUS", "RETRYING");
    }

    @Test
    void aFrozenMemberDoesNotUseUpTheSearch() throws IOException {
        b = bus.add("B", Machine.GROUP);
        link();
        bus.frozen.add("B-0");
        cable().silent = true;
        b.machine.kill();
        b.takeOver();
        b.electing = true;
        send(0, 1);
        bus.pass(8000);
        b.electing = false;

        bus.pass(6100);

        assertThat(b.lettersOn("IN")).containsExactly(0);
    }

    @Test
    void anIdleSenderSoonFindsThatAGroupsActiveHostHasVanished() throws IOException {
        b = bus.add("B", Machine.GROUP);
        link();
        b.machine.cutPower();
        b.takeOver();
        b.mqsc("DEFINE SUB(S) TOPICSTR('news')");

        bus.pass(14_000);

        assertThat(a.status("A.B")).containsEntry("SUBCOUNT", "1");
    }

    private void beginElection() throws IOException {
        b.electing = true;
        b.machine.kill();
        b.takeOver();
    }

    private void passWithAStep(long millis) {
        bus.pass(millis / 2);
        a.machine.stepClock(YEAR);
        b.machine.stepClock(-YEAR);
        bus.pass(millis - millis / 2);
    }
}
