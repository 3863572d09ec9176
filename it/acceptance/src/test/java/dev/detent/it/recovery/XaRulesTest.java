package dev.detent.it.recovery;

import static dev.detent.it.fixtures.Threads.inBackground;
import static dev.detent.it.recovery.Observer.eventually;
import static dev.detent.it.recovery.Observer.next;
import static dev.detent.it.recovery.Observer.nextText;
import static dev.detent.it.recovery.Observer.send;
import static dev.detent.it.recovery.XaAssertions.assertFails;
import static dev.detent.it.recovery.XaAssertions.assertRolledBack;
import static dev.detent.it.recovery.XaAssertions.completeEmptyBranch;
import static dev.detent.it.recovery.XaAssertions.inDoubt;
import static javax.transaction.xa.XAException.XAER_DUPID;
import static javax.transaction.xa.XAException.XAER_INVAL;
import static javax.transaction.xa.XAException.XAER_NOTA;
import static javax.transaction.xa.XAException.XAER_PROTO;
import static javax.transaction.xa.XAException.XAER_RMERR;
import static javax.transaction.xa.XAException.XAER_RMFAIL;
import static javax.transaction.xa.XAException.XA_HEURCOM;
import static javax.transaction.xa.XAException.XA_HEURRB;
import static javax.transaction.xa.XAException.XA_RBCOMMFAIL;
import static javax.transaction.xa.XAException.XA_RBTIMEOUT;
import static javax.transaction.xa.XAResource.TMENDRSCAN;
import static javax.transaction.xa.XAResource.TMFAIL;
import static javax.transaction.xa.XAResource.TMJOIN;
import static javax.transaction.xa.XAResource.TMNOFLAGS;
import static javax.transaction.xa.XAResource.TMRESUME;
import static javax.transaction.xa.XAResource.TMSTARTRSCAN;
import static javax.transaction.xa.XAResource.TMSUCCESS;
import static javax.transaction.xa.XAResource.TMSUSPEND;
import static javax.transaction.xa.XAResource.XA_OK;
import static javax.transaction.xa.XAResource.XA_RDONLY;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.detent.jms.DetentConnectionFactory;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.AdminCommand.Subject;
import dev.detent.wire.AdminCommand.Verb;
import dev.detent.wire.BranchId;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.Topic;
import jakarta.jms.TransactionInProgressException;
import jakarta.jms.TransactionRolledBackException;
import jakarta.jms.XAConnection;
import jakarta.jms.XASession;
import java.util.Map;
import java.util.concurrent.Future;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** XA's rules, as a transaction manager meets them. */
class XaRulesTest extends ProxiedEngine {
    private final Xid xid = newXid();
    private final Xid other = newXid();
    private XAConnection connection;
    private XASession session;
    private XAResource resource;

    @BeforeEach
    void openSession() throws JMSException {
        connection = connectXa();
        session = connection.createXASession();
        resource = session.getXAResource();
    }

    @Test
    void workShowsOnlyWhenItCommits() throws Exception {
        prepareRelay(xid, "a");
        assertThat(observer.held(IN)).isOne();
        assertThat(observer.depth(OUT)).isZero();

        resource.commit(xid, false);

        assertSettled(true);
    }

    @ParameterizedTest(name = "prepared={0}")
    @ValueSource(booleans = {true, false})
    void aRollbackRedeliversWithAFlag(boolean prepared) throws Exception {
        relay(xid, "a");
        if (prepared) {
            resource.prepare(xid);
        }

        resource.rollback(xid);

        Message repeat = next(session.createConsumer(IN));
        assertThat(repeat.getJMSRedelivered()).isTrue();
        assertThat(repeat.getIntProperty("JMSXDeliveryCount")).isEqualTo(2);
        assertThat(observer.depth(OUT)).isZero();
    }

    @Test
    void workEndedAsFailedCannotCommit() throws Exception {
        resource.start(xid, TMNOFLAGS);
        relay("a");
        resource.end(xid, TMFAIL);

        assertRolledBack(() -> resource.commit(xid, true));
        assertSettled(false);
    }

    @ParameterizedTest(name = "commit={0}")
    @ValueSource(booleans = {true, false})
    void aJoinedSessionSharesTheOutcome(boolean commit) throws Exception {
        XASession second = connectXa().createXASession();
        observer.put(IN, "a");
        resource.start(xid, TMNOFLAGS);
        second.getXAResource().start(xid, TMJOIN);
        try (MessageConsumer consumer = session.createConsumer(IN)) {
            send(second, OUT, nextText(consumer));
        }
        resource.end(xid, TMSUCCESS);
        assertFails(XAER_PROTO, () -> resource.prepare(xid));
        second.getXAResource().end(xid, TMSUCCESS);
        resource.prepare(xid);

        complete(resource, xid, commit);

        assertSettled(commit);
    }

    @ParameterizedTest(name = "commit={0}")
    @ValueSource(booleans = {true, false})
    void aJoinedSessionMayBeEndedTwice(boolean commit) throws Exception {
        XAResource joiner = resourceOf(factory());
        relay(xid, "a");
        joiner.start(xid, TMJOIN);
        joiner.end(xid, TMSUCCESS);

        joiner.end(xid, commit ? TMSUCCESS : TMFAIL);

        if (commit) {
            resource.commit(xid, true);
        } else {
            assertRolledBack(() -> resource.commit(xid, true));
        }
        assertSettled(commit);
    }

    @ParameterizedTest(name = "guestEndsFirst={0}")
    @ValueSource(booleans = {true, false})
    void aJoinAfterAComparisonIsNotAnsweredYetHoldsThePrepareBack(boolean guestEndsFirst) throws Exception {
        XAResource guest = sendAsGuest();

        (guestEndsFirst ? guest : resource).end(xid, TMSUCCESS);
        assertFails(XAER_PROTO, () -> resource.prepare(xid));
        (guestEndsFirst ? resource : guest).end(xid, TMSUCCESS);
        resource.commit(xid, true);

        assertSettled(true);
        assertThat(proxy.hasSeen("Xa JOIN")).isTrue();
        assertThat(proxy.hasSeen("XaResult for Xa JOIN")).isFalse();
    }

    @ParameterizedTest(name = "guestEndsFirst={0}")
    @ValueSource(booleans = {true, false})
    void aJoinThatNeverArrivesRollsTheWholeBranchBack(boolean guestEndsFirst) throws Exception {
        session = started(new DetentConnectionFactory(server.url()).createXAConnection())
                .createXASession();
        resource = session.getXAResource();
        proxy.arm("Xa JOIN", FrameProxy.Fault.CUT_BEFORE);
        XAResource guest = sendAsGuest();

        assertRolledBack(() -> (guestEndsFirst ? guest : resource).end(xid, TMSUCCESS));
        assertRolledBack(() -> (guestEndsFirst ? resource : guest).end(xid, TMSUCCESS));

        assertRolledBack(() -> resource.commit(xid, true));
        assertSettled(false);
    }

    @Test
    void aJoinThatARollbackOvertakesSendsNothing() throws Exception {
        XAResource guest = sendAsGuest();

        resource.rollback(xid);

        assertRolledBack(() -> guest.end(xid, TMSUCCESS));
        assertRolledBack(() -> resource.end(xid, TMSUCCESS));
        assertSettled(false);
    }

    @Test
    void aSuspendedBranchTakesNoneOfTheWorkInBetween() throws Exception {
        observer.put(IN, "first", "between", "outside", "second");
        MessageConsumer consumer = session.createConsumer(IN);
        resource.start(xid, TMNOFLAGS);
        send(session, OUT, nextText(consumer));
        resource.end(xid, TMSUSPEND);
        resource.start(other, TMNOFLAGS);
        send(session, OUT, nextText(consumer));
        resource.end(other, TMSUCCESS);
        send(session, OUT, nextText(consumer));
        resource.start(xid, TMRESUME);
        send(session, OUT, nextText(consumer));
        resource.end(xid, TMSUCCESS);
        consumer.close();

        resource.commit(other, true);
        resource.rollback(xid);

        assertThat(observer.drain(OUT)).containsExactlyInAnyOrder("between", "outside");
        assertThat(observer.drain(IN)).containsExactly("first", "second");
    }

    @Test
    void aSuspendedBranchEndsWithoutResuming() throws Exception {
        resource.start(xid, TMNOFLAGS);
        relay("a");
        resource.end(xid, TMSUSPEND);
        assertFails(XAER_PROTO, () -> resource.prepare(xid));

        resource.end(xid, TMSUCCESS);
        resource.commit(xid, true);

        assertSettled(true);
    }

    @Test
    void aSessionClosedInsideItsBranchStillCommits() throws Exception {
        resource.start(xid, TMNOFLAGS);
        relay("a");
        session.close();

        resource.end(xid, TMSUCCESS);
        resource.prepare(xid);
        resource.commit(xid, false);

        assertSettled(true);
    }

    @Test
    void aSessionRefusesToCompleteABranchItself() throws Exception {
        resource.start(xid, TMNOFLAGS);

        assertThatThrownBy(session::commit).isInstanceOf(TransactionInProgressException.class);
        assertThatThrownBy(session::rollback).isInstanceOf(TransactionInProgressException.class);
    }

    @Test
    void aBranchWithoutWorkVotesReadOnlyAndIsGone() throws Exception {
        resource.start(xid, TMNOFLAGS);
        assertThat(session.createConsumer(IN).receiveNoWait()).isNull();
        resource.end(xid, TMSUCCESS);

        assertThat(resource.prepare(xid)).isEqualTo(XA_RDONLY);

        assertThat(inDoubt(resource)).isEmpty();
        assertFails(XAER_NOTA, () -> resource.commit(xid, false));
    }

    @Test
    void theResourceManagerIsTheStoreByAnyAddressAndInAnyLife() throws Exception {
        prepareRelay(xid, "a");
        restart();
        XAResource direct = resourceOf(new DetentConnectionFactory(server.url()));

        assertThat(direct.isSameRM(resource)).isTrue();
        assertThat(resource.isSameRM(direct)).isTrue();
        assertThat(inDoubt(direct)).<Xid>extracting(BranchId::of).containsExactly(xid);
        assertThat(inDoubt(resource)).<Xid>extracting(BranchId::of).containsExactly(xid);
        try (DetentConnectionFactory embedded = new DetentConnectionFactory("detent:embedded:memory");
                XAConnection elsewhere = embedded.createXAConnection()) {
            XAResource foreign = elsewhere.createXASession().getXAResource();
            assertThat(resource.isSameRM(foreign)).isFalse();
            assertThat(inDoubt(foreign)).isEmpty();
        }
    }

    @Test
    void unpreparedWorkTimesOutButPreparedWorkStaysVisible() throws Exception {
        assertThat(resource.setTransactionTimeout(2)).isTrue();
        assertThat(resource.getTransactionTimeout()).isEqualTo(2);
        prepareRelay(xid, "prepared");
        relay(other, "abandoned");

        eventually().until(() -> observer.held(IN) == 1);

        assertFails(XA_RBTIMEOUT, () -> resource.prepare(other));
        assertThat(observer.openBranches())
                .singleElement()
                .satisfies(row -> assertThat(row)
                        .containsAllEntriesOf(
                                Map.of("XID", xid.toString(), "STATE", "PREPARED", "SENT", "1", "RECEIVED", "1")));
        assertThat(observer.display(Subject.ENGINE, "*").get(0)).containsEntry("INDOUBT", "1");
        resource.commit(xid, false);
        assertThat(observer.drain(OUT)).containsExactly("prepared");
        assertThat(observer.drain(IN)).containsExactly("abandoned");
    }

    @Test
    void theEnginesOwnTimeoutEndsABranchThatIsStillWorking() throws Exception {
        restart(Map.of("xa.timeout", "2s"));
        openSession();
        resource.start(xid, TMNOFLAGS);
        relay("a");

        eventually().until(() -> observer.openBranches().isEmpty() && observer.held(IN) == 0);

        assertThatThrownBy(() -> send(session, OUT, "late")).isInstanceOf(TransactionRolledBackException.class);
        assertThatThrownBy(session.createConsumer(IN)::receiveNoWait)
                .isInstanceOf(TransactionRolledBackException.class);
        assertSettled(false);
        assertFails(XA_RBTIMEOUT, () -> resource.end(xid, TMSUCCESS));
        send(session, OUT, "outside");
        assertThat(observer.drain(OUT)).containsExactly("outside");
    }

    @Test
    void aThreadWhoseBranchWasFailedByAnotherCannotWorkOnOutsideIt() throws Exception {
        resource.start(xid, TMNOFLAGS);
        relay("a");

        Future<Void> reaper = inBackground(() -> {
            resource.end(xid, TMFAIL);
            resource.rollback(xid);
            return null;
        });
        reaper.get();

        assertThatThrownBy(() -> send(session, OUT, "late")).isInstanceOf(TransactionRolledBackException.class);
        assertSettled(false);
        relay(other, "a");
        resource.commit(other, true);
        assertSettled(true);
    }

    @Test
    void aSubscriptionCannotBeDeletedWhileABranchHoldsItsMessages() throws Exception {
        Topic news = session.createTopic("news");
        try (MessageConsumer subscriber = session.createSharedDurableConsumer(news, "reader")) {
            session.createProducer(news).send(session.createTextMessage("a"));
            resource.start(xid, TMNOFLAGS);
            assertThat(nextText(subscriber)).isEqualTo("a");
            resource.end(xid, TMSUCCESS);
        }
        resource.prepare(xid);

        assertThatThrownBy(() -> session.unsubscribe("reader")).hasMessageContaining("XA branch holds");

        resource.commit(xid, false);
        session.unsubscribe("reader");
    }

    @Test
    void recoverListsEachPreparedBranchOncePerScan() throws Exception {
        Xid longest = new BranchId(Integer.MAX_VALUE, "ff".repeat(Xid.MAXGTRIDSIZE), "00".repeat(Xid.MAXBQUALSIZE));
        prepareRelay(xid, "a");
        prepareRelay(longest, "b");
        relay(other, "unprepared");

        assertThat(resource.recover(TMSTARTRSCAN))
                .<Xid>extracting(BranchId::of)
                .containsExactlyInAnyOrder(xid, longest);
        assertThat(resource.recover(TMNOFLAGS)).isEmpty();
        assertThat(resource.recover(TMENDRSCAN)).isEmpty();
    }

    @ParameterizedTest(name = "commit={0}")
    @ValueSource(booleans = {true, false})
    void anotherConnectionCompletesAPreparedBranch(boolean commit) throws Exception {
        prepareRelay(xid, "a");
        connection.close();
        assertThat(observer.held(IN)).isOne();

        complete(resourceOf(factory()), xid, commit);

        assertSettled(commit);
    }

    @ParameterizedTest(name = "commit={0}")
    @ValueSource(booleans = {true, false})
    void aPreparedBranchAndItsOutcomeSurviveRestarts(boolean commit) throws Exception {
        prepareRelay(xid, "a");
        connection.close();
        restart();
        assertThat(observer.held(IN)).isOne();
        assertThat(observer.depth(OUT)).isZero();

        XAResource recovering = resourceOf(factory());
        complete(recovering, inDoubt(recovering)[0], commit);

        closeConnections();
        restart();
        assertSettled(commit);
    }

    @Test
    void anotherConnectionCommitsInOnePhase() throws Exception {
        relay(xid, "a");

        resourceOf(factory()).commit(xid, true);

        assertSettled(true);
    }

    @Test
    void anEndIsAnsweredOnlyAfterABranchThatWasNotCompletedThroughItsConnection() throws Exception {
        completeEmptyBranch(resource, newXid());
        proxy.disarm();

        relay(xid, "a");
        resourceOf(factory()).commit(xid, true);

        assertSettled(true);
        assertThat(proxy.hasSeen("XaResult for Xa END")).isFalse();
        relay(other, "b");
        assertThat(proxy.hasSeen("XaResult for Xa END")).isTrue();
    }

    @Test
    void aRollbackThatOvertakesTheEndStillReturnsWhatWasReceived() throws Exception {
        XAResource elsewhere = resourceOf(factory());
        completeEmptyBranch(resource, other);
        relay(xid, "a");

        elsewhere.rollback(xid);

        eventually().until(() -> observer.held(IN) == 0);
        assertSettled(false);
    }

    @Test
    void theNextStepReportsARollbackThatAnUnansweredEndMissed() throws Exception {
        completeEmptyBranch(resource, other);
        relay(xid, "a");

        proxy.down();
        proxy.up();

        assertFails(XA_RBCOMMFAIL, () -> resource.prepare(xid));
        assertSettled(false);
    }

    @ParameterizedTest(name = "cut={0}")
    @ValueSource(booleans = {true, false})
    void unpreparedWorkGoesWithItsConnection(boolean cut) throws Exception {
        relay(xid, "a");

        if (cut) {
            proxy.down();
        } else {
            connection.close();
        }

        assertSettled(false);
        XAResource direct = resourceOf(new DetentConnectionFactory(server.url()));
        assertFails(XA_RBCOMMFAIL, () -> direct.prepare(xid));
    }

    @ParameterizedTest
    @EnumSource(names = {"COMMIT", "ROLLBACK"})
    void anAdministratorsOutcomeIsReportedUntilForgotten(Verb verb) throws Exception {
        int heuristic = verb == Verb.COMMIT ? XA_HEURCOM : XA_HEURRB;
        prepareRelay(xid, "a");

        observer.execute(new AdminCommand(verb, Subject.BRANCH, xid.toString(), Map.of()));
        restart();

        assertThat(inDoubt(resource)).<Xid>extracting(BranchId::of).containsExactly(xid);
        assertFails(heuristic, () -> resource.commit(xid, false));
        assertFails(heuristic, () -> resource.rollback(xid));
        resource.forget(xid);
        assertThat(inDoubt(resource)).isEmpty();
        assertFails(XAER_NOTA, () -> resource.forget(xid));
        assertSettled(verb == Verb.COMMIT);
    }

    @Test
    void anAdministratorCannotCommitUnpreparedWork() throws Exception {
        relay(xid, "a");

        assertThatThrownBy(
                        () -> observer.execute(new AdminCommand(Verb.COMMIT, Subject.BRANCH, xid.toString(), Map.of())))
                .hasMessageContaining("not prepared");

        resource.rollback(xid);
        assertSettled(false);
    }

    @Test
    void refusedStepsLeaveEveryBranchAlone() throws Exception {
        Xid prepared = newXid();
        Xid ended = newXid();
        Xid unknown = newXid();
        Xid tooLong = new BranchId(1, "00".repeat(Xid.MAXGTRIDSIZE + 1), "");
        prepareRelay(prepared, "prepared");
        relay(ended, "ended");
        resource.start(xid, TMNOFLAGS);
        relay("active");
        XAResource idle = connection.createXASession().getXAResource();

        assertFails(XAER_NOTA, () -> resource.end(unknown, TMSUCCESS));
        assertFails(XAER_NOTA, () -> resource.prepare(unknown));
        assertFails(XAER_NOTA, () -> resource.commit(unknown, true));
        assertFails(XAER_NOTA, () -> resource.commit(unknown, false));
        assertFails(XAER_NOTA, () -> resource.rollback(unknown));
        assertFails(XAER_NOTA, () -> resource.forget(unknown));
        assertFails(XAER_NOTA, () -> idle.start(unknown, TMJOIN));
        assertFails(XAER_NOTA, () -> idle.start(unknown, TMRESUME));
        for (Xid taken : new Xid[] {xid, ended, prepared}) {
            assertFails(XAER_DUPID, () -> idle.start(taken, TMNOFLAGS));
            assertFails(XAER_PROTO, () -> idle.start(taken, TMRESUME));
            assertFails(XAER_PROTO, () -> idle.end(taken, TMFAIL));
            assertFails(XAER_PROTO, () -> resource.forget(taken));
        }
        assertFails(XAER_PROTO, () -> resource.start(unknown, TMNOFLAGS));
        assertFails(XAER_PROTO, () -> resource.end(ended, TMSUCCESS));
        assertFails(XAER_PROTO, () -> resource.prepare(xid));
        assertFails(XAER_PROTO, () -> resource.commit(xid, true));
        assertFails(XAER_PROTO, () -> resource.commit(ended, false));
        assertFails(XAER_PROTO, () -> resource.prepare(prepared));
        assertFails(XAER_PROTO, () -> resource.commit(prepared, true));
        assertFails(XAER_PROTO, () -> idle.start(prepared, TMJOIN));
        assertFails(XAER_INVAL, () -> idle.start(unknown, TMSUCCESS));
        assertFails(XAER_INVAL, () -> idle.start(tooLong, TMNOFLAGS));
        assertFails(XAER_INVAL, () -> idle.start(null, TMNOFLAGS));
        assertFails(XAER_INVAL, () -> resource.end(xid, TMJOIN));
        assertFails(XAER_INVAL, () -> resource.recover(TMJOIN));
        assertFails(XAER_INVAL, () -> resource.setTransactionTimeout(-1));

        assertThat(observer.depth(IN)).isEqualTo(3);
        resource.end(xid, TMSUCCESS);
        resource.commit(prepared, false);
        resource.commit(ended, true);
        resource.commit(xid, true);
        assertThat(observer.depth(IN)).isZero();
        assertThat(observer.drain(OUT)).containsExactly("prepared", "ended", "active");
    }

    @Test
    void aBranchPastTheLimitIsRefused() throws Exception {
        restart(Map.of("limits.xa-branches", "1"));
        prepareRelay(xid, "a");

        assertFails(XAER_RMERR, () -> resource.start(other, TMNOFLAGS));

        resource.commit(xid, false);
        assertSettled(true);
    }

    @Test
    void aClosedConnectionCannotTellTheOutcome() throws Exception {
        prepareRelay(xid, "a");
        connection.close();

        assertFails(XAER_RMFAIL, () -> resource.commit(xid, false));

        resourceOf(factory()).commit(xid, false);
        assertSettled(true);
    }

    /** Moves a new message from one queue to the other, in whatever branch the session has. */
    private void relay(String text) throws JMSException {
        observer.put(IN, text);
        try (MessageConsumer consumer = session.createConsumer(IN)) {
            send(session, OUT, nextText(consumer));
        }
    }

    private void relay(Xid branch, String text) throws Exception {
        resource.start(branch, TMNOFLAGS);
        relay(text);
        resource.end(branch, TMSUCCESS);
    }

    private void prepareRelay(Xid branch, String text) throws Exception {
        relay(branch, text);
        assertThat(resource.prepare(branch)).isEqualTo(XA_OK);
    }

    /** Receives in a new branch, and sends on a connection that joins it as an application server's would. */
    private XAResource sendAsGuest() throws Exception {
        XASession guest = connectXa().createXASession();
        send(guest, OUT, "a first send waits for its answer");
        observer.drain(OUT);
        observer.put(IN, "a");
        resource.start(xid, TMNOFLAGS);
        assertThat(resource.isSameRM(guest.getXAResource())).isTrue();
        guest.getXAResource().start(xid, TMJOIN);
        try (MessageConsumer consumer = session.createConsumer(IN)) {
            send(guest, OUT, nextText(consumer));
        }
        return guest.getXAResource();
    }

    private XAResource resourceOf(DetentConnectionFactory factory) throws JMSException {
        return started(factory.createXAConnection()).createXASession().getXAResource();
    }

    private static void complete(XAResource through, Xid branch, boolean commit) throws Exception {
        if (commit) {
            through.commit(branch, false);
        } else {
            through.rollback(branch);
        }
    }

    private void assertSettled(boolean committed) throws JMSException {
        assertThat(observer.drain(committed ? OUT : IN)).containsExactly("a");
        assertThat(observer.depth(committed ? IN : OUT)).isZero();
        assertThat(observer.openBranches()).isEmpty();
    }
}
