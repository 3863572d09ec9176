package dev.detent.it.recovery;

import static dev.detent.it.fixtures.Threads.inBackground;
import static dev.detent.it.recovery.Observer.eventually;
import static dev.detent.it.recovery.Observer.next;
import static dev.detent.it.recovery.Observer.nextText;
import static dev.detent.it.recovery.Observer.send;
import static dev.detent.it.recovery.XaAssertions.assertFails;
import static dev.detent.it.recovery.XaAssertions.inDoubt;
import static javax.transaction.xa.XAException.XAER_RMFAIL;
import static javax.transaction.xa.XAResource.TMNOFLAGS;
import static javax.transaction.xa.XAResource.TMSUCCESS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.detent.it.recovery.FrameProxy.Fault;
import dev.detent.jms.DetentConnectionFactory;
import dev.detent.jms.destination.DetentTopic;
import dev.detent.wire.AdminCommand.Subject;
import jakarta.jms.Connection;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.Queue;
import jakarta.jms.Session;
import jakarta.jms.Topic;
import jakarta.jms.TransactionRolledBackException;
import jakarta.jms.XASession;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Future;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Failures of the link that are longer, later or quieter than a clean cut. */
class OutageTest extends ProxiedEngine {
    private static final String SHORT_CALLS = "call.timeout=2s";
    private static final Topic TOPIC = new DetentTopic("prices");

    @Test
    void aCommitThatArrivesAfterTheReconnectionIsFenced() throws Exception {
        Session session = relayUncommitted(connect());
        proxy.arm("Commit", Fault.HOLD);

        assertThatThrownBy(session::commit).isInstanceOf(TransactionRolledBackException.class);
        proxy.releaseHeld();

        assertThat(observer.depth(OUT)).isZero();
        assertThat(observer.depth(IN)).isOne();
    }

    @Test
    void aSendThatArrivesAfterItsRetryIsFenced() throws Exception {
        Session session = connect().createSession();
        proxy.arm("Send", Fault.HOLD);

        send(session, OUT, "once");
        proxy.releaseHeld();

        assertThat(observer.drain(OUT)).containsExactly("once");
    }

    @Test
    void heartbeatsFindABlackHoleUnderACall() throws Exception {
        Session session =
                connect("heartbeat.interval=200ms", "heartbeat.timeout=1s").createSession();
        send(session, OUT, "a");

        proxy.blackHole();
        send(session, OUT, "b");

        assertThat(observer.drain(OUT)).containsExactly("a", "b");
    }

    @Test
    void heartbeatsFreeWhatASilentClientHolds() throws Exception {
        observer.put(IN, "a");
        Session session = connect("heartbeat.interval=200ms", "heartbeat.timeout=1s", "reconnect.timeout=0")
                .createSession(Session.CLIENT_ACKNOWLEDGE);
        Observer.next(session.createConsumer(IN));

        proxy.blackHole();

        assertThat(observer.drain(IN)).containsExactly("a");
    }

    @Test
    void heartbeatsFindABlackHoleUnderAnIdleListener() throws Exception {
        List<Message> heard = new CopyOnWriteArrayList<>();
        Session session =
                connect("heartbeat.interval=200ms", "heartbeat.timeout=1s").createSession();
        session.createConsumer(IN).setMessageListener(heard::add);

        proxy.blackHole();
        observer.put(IN, "a");

        eventually().until(() -> observer.depth(IN) == 0);
        assertThat(heard).hasSize(1);
    }

    @ParameterizedTest
    @CsvSource({"Commit, 0", "Done for Commit, 1"})
    void aCommitThatOutlastsItsDeadlineIsUnknown(String lost, int committed) throws Exception {
        Session session = relayUncommitted(connect(SHORT_CALLS));
        proxy.arm(lost, Fault.OUTAGE);

        assertUnknown(catchThrowable(session::commit));

        proxy.up();
        eventually().until(() -> proxy.hasSeen("Restored"));
        session.rollback();
        send(session, OUT, "later");
        session.commit();
        assertThat(observer.depth(IN)).isEqualTo(1 - committed);
        assertThat(observer.depth(OUT)).isEqualTo(committed + 1);
    }

    @Test
    void anXaCommitThatOutlastsItsDeadlineIsUnknown() throws Exception {
        XASession session = connectXa(SHORT_CALLS).createXASession();
        XAResource resource = session.getXAResource();
        Xid xid = newXid();
        resource.start(xid, TMNOFLAGS);
        send(session, OUT, "a");
        resource.end(xid, TMSUCCESS);
        proxy.arm("XaResult for Xa COMMIT_ONE_PHASE", Fault.OUTAGE);

        assertFails(XAER_RMFAIL, () -> resource.commit(xid, true));
        assertFails(XAER_RMFAIL, () -> inDoubt(resource));

        assertThat(observer.drain(OUT)).containsExactly("a");
    }

    @Test
    void aCommitWhoseOutcomeTheEngineHasForgottenIsUnknown() throws Exception {
        restart(Map.of("reconnect.lease", "1ms"));
        Connection connection = connect();
        Queue temporary = connection.createSession().createTemporaryQueue();
        Session session = relayUncommitted(connection);
        proxy.arm("Done for Commit", Fault.OUTAGE);

        Future<Throwable> commit = inBackground(() -> catchThrowable(session::commit));
        awaitDeletion(temporary);
        proxy.up();

        assertUnknown(commit.get());
        assertThat(observer.drain(OUT)).containsExactly("a");
    }

    @Test
    void aCommitWhoseAnswerWasLostIsRecognisedAfterARestart() throws Exception {
        Session session = relayUncommitted(connect());
        proxy.arm("Done for Commit", Fault.OUTAGE);

        Future<Throwable> commit = inBackground(() -> catchThrowable(session::commit));
        eventually().until(proxy::hasSprung);
        restart();

        assertThat(commit.get()).isNull();
        assertThat(observer.depth(IN)).isZero();
        assertThat(observer.drain(OUT)).containsExactly("a");
    }

    @Test
    void aTransactionWhoseMessageWentToAnotherConsumerRollsBackWhole() throws Exception {
        Session session = relayUncommitted(connect());

        proxy.down();
        assertThat(observer.drain(IN)).containsExactly("a");
        proxy.up();

        send(session, OUT, "b");
        assertThatThrownBy(session::commit).isInstanceOf(TransactionRolledBackException.class);
        assertThat(observer.depth(OUT)).isZero();
    }

    @Test
    void acknowledgingAMessageThatWentToAnotherConsumerFails() throws Exception {
        observer.put(IN, "a");
        Message message =
                next(connect().createSession(Session.CLIENT_ACKNOWLEDGE).createConsumer(IN));
        Connection direct = started(new DetentConnectionFactory(server.url()).createConnection());

        proxy.down();
        Message repeat = next(direct.createSession(Session.CLIENT_ACKNOWLEDGE).createConsumer(IN));
        proxy.up();

        assertThat(repeat.getJMSRedelivered()).isTrue();
        assertThatThrownBy(message::acknowledge).isInstanceOf(JMSException.class);
        assertThat(observer.depth(IN)).isOne();
        repeat.acknowledge();
        assertThat(observer.depth(IN)).isZero();
    }

    @ParameterizedTest
    @ValueSource(strings = {"0", "300ms"})
    void givingUpTellsTheListenerAndEveryCaller(String timeout) throws Exception {
        Connection connection = connect("reconnect.timeout=" + timeout);
        MessageConsumer idle = connection.createSession().createConsumer(TOPIC);
        Future<Throwable> receive = inBackground(() -> catchThrowable(idle::receive));
        Session session = relayUncommitted(connection);
        proxy.arm("Done for Commit", Fault.OUTAGE);

        assertUnknown(catchThrowable(session::commit));

        assertThat(receive.get()).isInstanceOf(JMSException.class);
        eventually().until(() -> !problems.isEmpty());
        proxy.up();
        assertThatThrownBy(() -> send(session, OUT, "b")).isInstanceOf(JMSException.class);
        connection.close();
        assertThat(problems).hasSize(1);
        assertThat(observer.drain(OUT)).containsExactly("a");
    }

    @Test
    void closingDuringAnOutageEndsEveryCallAndLosesNothing() throws Exception {
        Connection connection = connect(SHORT_CALLS);
        MessageConsumer idle = connection.createSession().createConsumer(TOPIC);
        Future<Throwable> receive = inBackground(() -> catchThrowable(idle::receive));
        relayUncommitted(connection);

        proxy.down();
        connection.close();

        receive.get();
        assertThat(observer.drain(IN)).containsExactly("a");
        assertThat(observer.depth(OUT)).isZero();
    }

    @Test
    void aCallCarriesOnAtTheSecondAddress() throws Exception {
        try (FrameProxy second = new FrameProxy(server.port());
                Connection connection = new DetentConnectionFactory(
                                "detent://" + proxy.address() + "," + second.address())
                        .createConnection()) {
            proxy.arm("Done for Send", Fault.OUTAGE);

            send(connection.createSession(), OUT, "a", "b");

            assertThat(proxy.hasSprung()).isTrue();
            assertThat(second.hasSeen("Send")).isTrue();
            assertThat(observer.drain(OUT)).containsExactly("a", "b");
        }
    }

    @Test
    void aTemporaryQueueAndASubscriptionKeepWhatArrivesDuringACut() throws Exception {
        Session session = connect().createSession();
        Queue temporary = session.createTemporaryQueue();
        MessageConsumer replies = session.createConsumer(temporary);
        MessageConsumer prices = session.createConsumer(TOPIC);
        observer.put(temporary, "before");
        observer.put(TOPIC, "before");

        proxy.down();
        observer.put(temporary, "during");
        observer.put(TOPIC, "during");
        proxy.up();

        for (MessageConsumer consumer : List.of(replies, prices)) {
            assertThat(List.of(nextText(consumer), nextText(consumer))).containsExactly("before", "during");
            assertThat(consumer.receiveNoWait()).isNull();
        }
    }

    @ParameterizedTest(name = "restart={0}")
    @ValueSource(booleans = {true, false})
    void aTemporaryQueueAndASubscriptionComeBackEmptyAfterARestartOrALongOutage(boolean restart) throws Exception {
        restart(Map.of("reconnect.linger", "0"));
        Session session = connect().createSession();
        Queue temporary = session.createTemporaryQueue();
        MessageConsumer replies = session.createConsumer(temporary);
        MessageConsumer prices = session.createConsumer(TOPIC);
        observer.put(temporary, "before");
        observer.put(TOPIC, "before");

        if (restart) {
            restart();
        } else {
            proxy.down();
            awaitDeletion(temporary);
            proxy.up();
        }
        send(session, temporary, "after");
        send(session, TOPIC, "after");

        for (MessageConsumer consumer : List.of(replies, prices)) {
            assertThat(nextText(consumer)).isEqualTo("after");
            assertThat(consumer.receiveNoWait()).isNull();
        }
    }

    private Session relayUncommitted(Connection connection) throws JMSException {
        observer.put(IN, "a");
        Session session = connection.createSession(Session.SESSION_TRANSACTED);
        send(session, OUT, nextText(session.createConsumer(IN)));
        return session;
    }

    private void awaitDeletion(Queue temporary) {
        eventually()
                .until(() -> observer.display(Subject.QUEUE, temporary.getQueueName())
                        .isEmpty());
    }

    private static void assertUnknown(Throwable failure) {
        assertThat(failure)
                .isInstanceOf(JMSException.class)
                .isNotInstanceOf(TransactionRolledBackException.class)
                .hasMessageContaining("unknown");
    }
}
