package dev.detent.jms;

import static dev.detent.jms.ScriptedPeer.INCARNATION;
import static dev.detent.jms.ScriptedPeer.QUEUE;
import static dev.detent.jms.ScriptedPeer.STORE;
import static jakarta.jms.DeliveryMode.PERSISTENT;
import static javax.transaction.xa.XAException.XAER_DUPID;
import static javax.transaction.xa.XAException.XAER_INVAL;
import static javax.transaction.xa.XAException.XAER_NOTA;
import static javax.transaction.xa.XAException.XAER_PROTO;
import static javax.transaction.xa.XAException.XAER_RMFAIL;
import static javax.transaction.xa.XAException.XA_RBCOMMFAIL;
import static javax.transaction.xa.XAException.XA_RBOTHER;
import static javax.transaction.xa.XAResource.TMENDRSCAN;
import static javax.transaction.xa.XAResource.TMFAIL;
import static javax.transaction.xa.XAResource.TMJOIN;
import static javax.transaction.xa.XAResource.TMNOFLAGS;
import static javax.transaction.xa.XAResource.TMRESUME;
import static javax.transaction.xa.XAResource.TMSTARTRSCAN;
import static javax.transaction.xa.XAResource.TMSUCCESS;
import static javax.transaction.xa.XAResource.TMSUSPEND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.detent.wire.Bounds;
import dev.detent.wire.BranchId;
import dev.detent.wire.Mark;
import dev.detent.wire.XaStep;
import dev.detent.wire.frame.Request;
import dev.detent.wire.frame.Response;
import jakarta.jms.JMSException;
import jakarta.jms.TransactionRolledBackException;
import jakarta.jms.XAConnection;
import jakarta.jms.XASession;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Future;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class XaResourceTest extends OutageFixture {
    private static final BranchId XID = new BranchId(1, "01", "02");

    private XAResource xa;

    @Test
    void deliveriesPassToTheBranchAndOthersAreAcknowledged() throws Exception {
        enlist("");
        consumer = session.createConsumer(QUEUE);
        xa.setTransactionTimeout(30);

        xa.start(XID, TMNOFLAGS);
        receive(entry(10));
        xa.end(XID, TMSUCCESS);
        receive(entry(11));

        roundTrip();
        List<Request.Xa> steps = peer.seen(Request.Xa.class);
        assertThat(steps.get(0).timeout()).isEqualTo(30_000);
        assertThat(steps.get(1).seen()).containsExactly(new Mark(1, 1));
        assertThat(peer.seen(Request.Acknowledge.class)).containsExactly(new Request.Acknowledge(new Mark(1, 2)));
    }

    @Test
    void badArgumentsNeverReachTheEngine() throws Exception {
        enlist("");

        assertFails(XAER_INVAL, () -> xa.start(XID, TMSUCCESS));
        assertFails(XAER_INVAL, () -> xa.end(XID, TMJOIN));
        assertFails(XAER_INVAL, () -> xa.recover(TMJOIN));
        assertFails(XAER_INVAL, () -> xa.setTransactionTimeout(-1));
        assertFails(XAER_INVAL, () -> xa.prepare(null));
        assertFails(XAER_INVAL, () -> xa.rollback(new BranchId(-1, "01", "")));
        assertFails(XAER_INVAL, () -> xa.forget(new BranchId(1, "", "")));
        assertFails(XAER_INVAL, () -> xa.commit(new BranchId(1, "00".repeat(65), ""), true));

        roundTrip();
        assertThat(peer.seen(Request.Xa.class)).isEmpty();
    }

    @Test
    void onlyTheStartOfAScanListsBranches() throws Exception {
        enlist("");
        peer.on(Request.XaRecover.class, recover -> peer.send(new Response.Branches(recover.call(), List.of(XID))));

        assertThat(xa.recover(TMSTARTRSCAN)).containsExactly(XID);
        assertThat(xa.recover(TMNOFLAGS)).isEmpty();
        assertThat(xa.recover(TMENDRSCAN)).isEmpty();
        assertThat(xa.recover(TMSTARTRSCAN | TMENDRSCAN)).containsExactly(XID);
    }

    @ParameterizedTest
    @ValueSource(strings = {STORE, "other"})
    void theResourceManagerIsTheStore(String store) throws Exception {
        enlist("");
        try (ScriptedPeer second = new ScriptedPeer()) {
            second.on(Request.Hello.class, hello -> second.welcome(store, 99, null));
            try (XAConnection other = second.factory("").createXAConnection()) {
                assertThat(xa.isSameRM(other.createXASession().getXAResource())).isEqualTo(store.equals(STORE));
            }
        }
    }

    @Test
    void closingWaitsForTheBranchsWorkToEndAndTheResourceOutlivesIt() throws Exception {
        enlist("");
        xa.start(XID, TMNOFLAGS);

        session.close();
        xa.end(XID, TMSUSPEND);
        xa.start(XID, TMRESUME);
        assertThat(peer.seen(Request.CloseSession.class)).isEmpty();
        xa.end(XID, TMSUCCESS);
        xa.commit(XID, true);

        assertThat(peer.seen(Request.CloseSession.class)).hasSize(1);
        assertFails(XAER_PROTO, () -> xa.start(XID, TMNOFLAGS));
    }

    @Test
    void aClosedSessionEndsWhenItsSuspendedBranchIsRolledBack() throws Exception {
        closeWithASuspendedBranch();

        peer.send(new Response.BranchAborted(1, XID, "too late"));

        peer.next(Request.CloseSession.class);
        assertFails(XAException.XA_RBROLLBACK, () -> xa.end(XID, TMSUCCESS));
    }

    @Test
    void aClosedSessionEndsWhenItsSuspendedBranchIsLost() throws Exception {
        closeWithASuspendedBranch();

        peer.cut();
        comeBack();

        peer.next(Request.CloseSession.class);
        assertFails(XA_RBCOMMFAIL, () -> xa.start(XID, TMRESUME));
    }

    @Test
    void aLostBranchDropsItsSendsAndDoesNotReclaim() throws Exception {
        enlist("");
        consumer = session.createConsumer(QUEUE);
        xa.start(XID, TMNOFLAGS);
        receive(entry(10));
        peer.cut();
        comeBackRestarted();
        answerWith(XAER_NOTA);

        send("dropped", PERSISTENT);

        assertFails(XA_RBCOMMFAIL, () -> xa.end(XID, TMSUCCESS));
        xa.rollback(XID);
        assertThat(peer.seen(Request.Send.class)).isEmpty();
        assertThat(peer.seen(Request.Reclaim.class))
                .flatExtracting(Request.Reclaim::receipts)
                .allMatch(receipt -> receipt.deliveryCount() == 0);
        send("on its own", PERSISTENT);
        assertThat(peer.seen(Request.Send.class)).hasSize(1);
    }

    @Test
    void aSuspendedBranchThatWasLostCannotBeResumed() throws Exception {
        enlist("");
        xa.start(XID, TMNOFLAGS);
        xa.end(XID, TMSUSPEND);
        peer.cut();
        comeBack();

        assertFails(XA_RBCOMMFAIL, () -> xa.start(XID, TMRESUME));
    }

    @Test
    void aStartThatFindsItsOwnFirstTryIsRolledBack() throws Exception {
        enlist("");
        var starting = cutDuring(Request.Xa.class, () -> xa.start(XID, TMNOFLAGS));
        answerWith(XAER_DUPID);

        comeBack();

        assertFails(XA_RBCOMMFAIL, starting.outcome());
    }

    @Test
    void aPrepareThatTookEffectIsAnsweredLocally() throws Exception {
        work("");
        var preparing =
                cutDuring(Request.Xa.class, () -> assertThat(xa.prepare(XID)).isEqualTo(XAResource.XA_OK));

        comeBack(preparing.request().call());

        preparing.outcome().get();
        xa.commit(XID, false);
        assertThat(peer.seen(Request.Xa.class)).extracting(Request.Xa::step).containsExactly(XaStep.COMMIT);
    }

    @Test
    void aOnePhaseCommitThatARestartedEngineNeverMadeIsRolledBack() throws Exception {
        work("");
        var committing = cutDuring(Request.Xa.class, () -> xa.commit(XID, true));
        answerWith(XAER_NOTA);

        comeBackRestarted();

        assertFails(XA_RBCOMMFAIL, committing.outcome());
    }

    @Test
    void anUnknownCommitIsNeverCalledRolledBackEvenWhenItIsTriedAgain() throws Exception {
        work("");
        var committing = cutDuring(Request.Xa.class, () -> xa.commit(XID, true));
        answerWith(XAER_NOTA);

        comeBackAs(STORE, INCARNATION, null);

        assertFails(XAER_RMFAIL, committing.outcome());
        assertFails(XAER_NOTA, () -> xa.commit(XID, true));
    }

    @Test
    void anInterruptedRollbackDoesNotVouchForAnotherConnectionsBranch() throws Exception {
        enlist("");
        var rollingBack = cutDuring(Request.Xa.class, () -> xa.rollback(XID));
        answerWith(XAER_NOTA);
        comeBack();

        assertFails(XAER_NOTA, rollingBack.outcome());
    }

    @Test
    void noAnswerByTheDeadlineIsAFailureOfTheResourceManager() throws Exception {
        work("?call.timeout=1s");

        var preparing = cutDuring(Request.Xa.class, () -> xa.prepare(XID));

        assertFails(XAER_RMFAIL, preparing.outcome());
        assertFails(XAER_RMFAIL, () -> xa.rollback(XID));
    }

    @Test
    void anotherStoreCannotSayThatAPreparedBranchIsGone() throws Exception {
        work("");
        xa.prepare(XID);
        peer.cut();
        comeBackAs("other", INCARNATION, null);
        answerWith(XAER_NOTA);

        assertFails(XAER_RMFAIL, () -> xa.commit(XID, false));
    }

    @Test
    void aLargeSendWhoseBranchFailsUnderItIsNotMadeOnItsOwn() throws Exception {
        peer.welcomeWith(0, 0, 1);
        enlist("");
        xa.start(XID, TMNOFLAGS);
        Future<?> sending = start(() -> send("x".repeat(2 * Bounds.PIECE_BYTES), PERSISTENT));
        peer.next(Request.Piece.class);

        assertFails(XA_RBOTHER, () -> xa.end(XID, TMFAIL));
        peer.send(new Response.SendCredit(1, 8 * Bounds.PIECE_BYTES));

        assertThatThrownBy(sending::get).hasCauseInstanceOf(TransactionRolledBackException.class);
        roundTrip();
        assertThat(peer.seen(Request.Send.class)).isEmpty();
        assertThat(peer.seen(Request.Rollback.class)).as("drops the pieces").hasSize(1);
    }

    @Test
    void aSendThatAwaitsCreditDoesNotOutliveItsBranch() throws Exception {
        peer.welcomeWith(0, 0, 1);
        enlist("");
        xa.start(XID, TMNOFLAGS);
        send("takes the credit", PERSISTENT);
        Future<?> sending = start(() -> send("waits", PERSISTENT));
        await().until(() -> Thread.getAllStackTraces().values().stream()
                .flatMap(Arrays::stream)
                .anyMatch(frame -> frame.getMethodName().equals("awaitRoom")));

        xa.end(XID, TMFAIL);
        peer.send(new Response.SendCredit(1, 1000));

        assertThatThrownBy(sending::get).cause().hasMessageContaining("branch");
        assertThat(peer.seen(Request.Send.class)).hasSize(1);
    }

    @Test
    void aWaitingReceiveDoesNotOutliveItsBranch() throws Exception {
        enlist("");
        consumer = session.createConsumer(QUEUE);
        xa.start(XID, TMNOFLAGS);
        Future<?> receiving = start(consumer::receive);
        peer.next(Request.Credit.class);

        xa.end(XID, TMFAIL);
        peer.send(ScriptedPeer.delivery(1, 0, "after the branch"));

        assertThatThrownBy(receiving::get).cause().hasMessageContaining("branch");
        roundTrip();
        assertThat(peer.seen(Request.Acknowledge.class)).isEmpty();
    }

    private void enlist(String query) throws JMSException {
        XAConnection opened = peer.factory(query).createXAConnection();
        connection = opened;
        opened.start();
        XASession xaSession = opened.createXASession();
        session = xaSession;
        xa = xaSession.getXAResource();
    }

    private void closeWithASuspendedBranch() throws Exception {
        enlist("");
        xa.start(XID, TMNOFLAGS);
        xa.end(XID, TMSUSPEND);
        session.close();
        assertThat(peer.seen(Request.CloseSession.class)).isEmpty();
    }

    private void work(String query) throws Exception {
        enlist(query);
        xa.start(XID, TMNOFLAGS);
        send("a", PERSISTENT);
        xa.end(XID, TMSUCCESS);
    }

    private void answerWith(int code) {
        peer.on(Request.Xa.class, step -> peer.send(new Response.XaResult(step.call(), code, "as scripted")));
    }

    private static void assertFails(int code, Action action) {
        assertFails(code, start(action));
    }

    private static void assertFails(int code, Future<?> outcome) {
        assertThatThrownBy(outcome::get)
                .cause()
                .isInstanceOfSatisfying(
                        XAException.class, error -> assertThat(error.errorCode).isEqualTo(code));
    }
}
