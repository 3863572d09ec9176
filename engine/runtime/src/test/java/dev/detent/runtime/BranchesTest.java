package dev.detent.runtime;

import static dev.detent.runtime.Caller.CALL;
import static dev.detent.runtime.Caller.PLAIN;
import static dev.detent.wire.Refusal.Code.ILLEGAL_STATE;
import static dev.detent.wire.Refusal.Code.INVALID_REQUEST;
import static dev.detent.wire.Refusal.Code.IN_USE;
import static dev.detent.wire.Refusal.Code.PROTOCOL;
import static dev.detent.wire.Refusal.Code.ROLLED_BACK;
import static dev.detent.wire.XaStep.COMMIT;
import static dev.detent.wire.XaStep.COMMIT_ONE_PHASE;
import static dev.detent.wire.XaStep.END;
import static dev.detent.wire.XaStep.FORGET;
import static dev.detent.wire.XaStep.JOIN;
import static dev.detent.wire.XaStep.PREPARE;
import static dev.detent.wire.XaStep.RESUME;
import static dev.detent.wire.XaStep.ROLLBACK;
import static dev.detent.wire.XaStep.START;
import static dev.detent.wire.XaStep.SUSPEND;
import static javax.transaction.xa.XAException.XAER_DUPID;
import static javax.transaction.xa.XAException.XAER_NOTA;
import static javax.transaction.xa.XAException.XAER_PROTO;
import static javax.transaction.xa.XAException.XAER_RMERR;
import static javax.transaction.xa.XAException.XA_HEURCOM;
import static javax.transaction.xa.XAException.XA_RBCOMMFAIL;
import static javax.transaction.xa.XAException.XA_RBROLLBACK;
import static javax.transaction.xa.XAException.XA_RBTIMEOUT;
import static javax.transaction.xa.XAResource.XA_OK;
import static javax.transaction.xa.XAResource.XA_RDONLY;
import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.wire.AdminCommand;
import dev.detent.wire.AdminCommand.Subject;
import dev.detent.wire.AdminCommand.Verb;
import dev.detent.wire.BranchId;
import dev.detent.wire.XaStep;
import dev.detent.wire.frame.Frame;
import dev.detent.wire.frame.Request;
import dev.detent.wire.frame.Response;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** XA's steps and error codes. The simulation has the crashes. */
class BranchesTest extends MachineFixture {
    private static final BranchId FIRST = new BranchId(1, "0a", "01");
    private static final BranchId SECOND = new BranchId(1, "0a", "02");

    @BeforeEach
    void sendInABranch() throws IOException {
        start("limits.xa-branches", "2");
        take(caller, FIRST, START);
        caller.tell(pipeline(PLAIN, 1));
    }

    @Test
    void aSuspendedBranchKeepsItsWorkApart() {
        take(caller, FIRST, SUSPEND);
        take(caller, SECOND, START);
        caller.tell(pipeline(PLAIN, 1));
        take(caller, SECOND, END, ROLLBACK);
        take(caller, FIRST, RESUME);
        caller.tell(pipeline(PLAIN, 1));
        take(caller, FIRST, END, COMMIT_ONE_PHASE);
        caller.consume(QUEUE);
        assertThat(caller.letters()).containsExactly(0, 2);
    }

    @Test
    void aSessionHearsThatItsSuspendedBranchWasRolledBack() {
        take(caller, FIRST, SUSPEND);

        take(Caller.of(machine), FIRST, ROLLBACK);

        assertThat(caller.one(Response.BranchAborted.class).branch()).isEqualTo(FIRST);
    }

    @Test
    void stepsOutOfTurnChangeNothing() {
        for (XaStep step : List.of(START, JOIN, PREPARE, COMMIT, COMMIT_ONE_PHASE, FORGET)) {
            assertThat(codeOf(caller, FIRST, step)).as("%s", step).isEqualTo(XAER_PROTO);
        }
        take(caller, FIRST, END);
        assertThat(codeOf(caller, FIRST, START)).isEqualTo(XAER_DUPID);
        for (XaStep step : List.of(JOIN, RESUME, END, PREPARE, COMMIT, ROLLBACK, FORGET)) {
            assertThat(codeOf(caller, SECOND, step)).as("%s", step).isEqualTo(XAER_NOTA);
        }
        take(caller, FIRST, PREPARE);
        for (XaStep step : List.of(JOIN, RESUME, END, PREPARE, COMMIT_ONE_PHASE, FORGET)) {
            assertThat(codeOf(caller, FIRST, step)).as("%s", step).isEqualTo(XAER_PROTO);
        }
        take(caller, FIRST, COMMIT);
        assertThat(queueRow()).containsEntry("CURDEPTH", "1");
    }

    @Test
    void losingAnyConnectionThatJoinedRollsAllBack() {
        Caller other = Caller.of(machine);
        take(other, FIRST, JOIN, END);
        other.wire.cut();
        caller.isRefused(send(QUEUE, 1), ROLLED_BACK, "ended before its prepare");
        assertThat(codeOf(caller, FIRST, END)).isEqualTo(XA_RBCOMMFAIL);
        assertThat(codeOf(caller, FIRST, PREPARE)).isEqualTo(XA_RBCOMMFAIL);
        assertThat(machine.state().messages().size()).isZero();
    }

    @Test
    void aCommitWaitsForAnEndThatAnotherClientHasYetToWrite() {
        Caller other = Caller.of(machine);
        other.tell(step(CALL, FIRST, COMMIT_ONE_PHASE));
        caller.one(Response.Ping.class);
        caller.tell(pipeline(PLAIN, 1));
        caller.tell(step(Frame.NO_CALL, FIRST, END));
        assertThat(other.take(Response.XaResult.class)).isEmpty();

        caller.tell(new Request.Pong());

        assertThat(other.one(Response.XaResult.class).code()).isEqualTo(XA_OK);
        assertThat(caller.take(Response.XaResult.class)).isEmpty();
        assertThat(queueRow()).containsEntry("CURDEPTH", "2");
    }

    @Test
    void aPrepareIsRefusedOnceAnotherClientProvesToBeStillWorking() {
        Caller other = Caller.of(machine);
        other.tell(step(CALL, FIRST, PREPARE));

        caller.tell(new Request.Pong());

        assertThat(other.one(Response.XaResult.class).code()).isEqualTo(XAER_PROTO);
        take(caller, FIRST, END, COMMIT_ONE_PHASE);
    }

    @Test
    void aPrepareThatWaitsForAClientHearsOfItsLoss() {
        Caller other = Caller.of(machine);
        other.tell(step(CALL, FIRST, PREPARE));

        caller.wire.cut();

        machine.settle();
        assertThat(other.one(Response.XaResult.class).code()).isEqualTo(XA_RBCOMMFAIL);
    }

    @Test
    void aWaitingCommitEndsWithItsOwnConnection() {
        Caller other = Caller.of(machine);
        other.tell(step(CALL, FIRST, COMMIT_ONE_PHASE));
        other.wire.cut();

        caller.tell(step(Frame.NO_CALL, FIRST, END));
        caller.tell(new Request.Pong());

        assertThat(branchRow()).containsEntry("STATE", "ACTIVE");
    }

    @Test
    void theWorkAfterAnUnansweredJoinThatFailedIsDropped() {
        Caller late = Caller.of(machine);

        late.tell(step(Frame.NO_CALL, SECOND, JOIN));
        late.tell(pipeline(PLAIN, 1));

        late.one(Response.BranchAborted.class);
        assertThat(codeOf(late, SECOND, END)).isEqualTo(XA_RBROLLBACK);
        assertThat(queueRow()).containsEntry("CURDEPTH", "0");
        assertThat(codeOf(late, SECOND, PREPARE)).isEqualTo(XAER_NOTA);
    }

    @Test
    void neitherAStartNorAStrangersEndMayGoUnanswered() {
        Caller starter = Caller.of(machine);
        Caller stranger = Caller.of(machine);

        starter.tell(step(Frame.NO_CALL, SECOND, START));
        stranger.tell(step(Frame.NO_CALL, FIRST, END));

        starter.wasDropped(PROTOCOL, "only an end");
        stranger.wasDropped(PROTOCOL, "not working in this branch");
        take(caller, FIRST, END, COMMIT_ONE_PHASE);
    }

    @Test
    void onlyAnUnpreparedBranchTimesOut() {
        take(caller, FIRST, END, PREPARE);
        take(caller, SECOND, START, END);
        machine.pass(300_000);
        assertThat(codeOf(caller, SECOND, PREPARE)).isEqualTo(XA_RBTIMEOUT);
        machine.pass(86_400_000);
        take(caller, FIRST, COMMIT);
    }

    @Test
    void theLimitCountsEveryBranchUntilItIsOver() {
        BranchId third = new BranchId(1, "0a", "03");
        take(caller, FIRST, END, PREPARE);
        take(caller, SECOND, START, END);
        assertThat(codeOf(caller, third, START)).isEqualTo(XAER_RMERR);
        assertThat(codeOf(caller, SECOND, PREPARE)).isEqualTo(XA_RDONLY);
        take(caller, third, START);
    }

    @Test
    void anAdministratorRollsBackAndForgetsABranchThatIsNotPrepared() {
        AdminCommand forget = new AdminCommand(Verb.FORGET, Subject.BRANCH, FIRST.toString(), Map.of());
        take(caller, FIRST, END);
        caller.isRefused(forget, ILLEGAL_STATE, "not over");

        caller.administer(new AdminCommand(Verb.ROLLBACK, Subject.BRANCH, FIRST.toString(), Map.of()));
        assertThat(branchRow()).containsEntry("STATE", "ROLLED_BACK");
        assertThat(codeOf(caller, FIRST, JOIN)).isEqualTo(XA_RBROLLBACK);

        caller.administer(forget);
        caller.isRefused(forget, ILLEGAL_STATE, "not known");
        assertThat(codeOf(caller, FIRST, COMMIT_ONE_PHASE)).isEqualTo(XAER_NOTA);
        caller.consume(QUEUE);
        assertThat(caller.letters()).isEmpty();
    }

    @Test
    void anAdministratorsOutcomeIsKeptUntilItIsForgotten() throws IOException {
        AdminCommand commit = new AdminCommand(Verb.COMMIT, Subject.BRANCH, FIRST.toString(), Map.of());
        caller.isRefused(commit, ILLEGAL_STATE, "not prepared");
        AdminCommand misspelt = new AdminCommand(Verb.COMMIT, Subject.BRANCH, "1:xy", Map.of());
        caller.isRefused(misspelt, INVALID_REQUEST, "FORMAT:GLOBAL:QUALIFIER");
        assertThat(recover()).isEmpty();
        take(caller, FIRST, END, PREPARE);
        cutPowerAndStartAgain();
        assertThat(branchRow()).containsAllEntriesOf(Map.of("XID", "1:0a:01", "STATE", "PREPARED", "SENT", "1"));
        caller.isRefused(onQueue(Verb.DELETE, Map.of()), IN_USE, "transactions");

        caller.administer(commit);
        cutPowerAndStartAgain();
        assertThat(branchRow()).containsEntry("STATE", "HEURISTIC_COMMIT");
        assertThat(codeOf(caller, FIRST, ROLLBACK)).isEqualTo(XA_HEURCOM);
        assertThat(recover()).containsExactly(FIRST);

        take(caller, FIRST, FORGET);
        cutPowerAndStartAgain();
        assertThat(recover()).isEmpty();
        assertThat(queueRow()).containsEntry("CURDEPTH", "1");
    }

    private Map<String, String> branchRow() {
        return caller.administer(AdminCommand.display(Subject.BRANCH, "*")).get(0);
    }

    private List<BranchId> recover() {
        caller.tell(new Request.XaRecover(CALL));
        return caller.one(Response.Branches.class).branches();
    }

    private static void take(Caller caller, BranchId branch, XaStep... steps) {
        for (XaStep step : steps) {
            assertThat(codeOf(caller, branch, step)).as("%s", step).isEqualTo(XA_OK);
        }
    }

    private static int codeOf(Caller caller, BranchId branch, XaStep step) {
        caller.tell(step(CALL, branch, step));
        return caller.one(Response.XaResult.class).code();
    }

    private static Request step(long call, BranchId branch, XaStep step) {
        return new Request.Xa(call, step, branch, PLAIN, 0, List.of());
    }
}
