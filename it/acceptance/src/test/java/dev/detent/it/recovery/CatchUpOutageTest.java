package dev.detent.it.recovery;

import static dev.detent.it.recovery.Observer.eventually;
import static dev.detent.it.recovery.Observer.next;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.detent.jms.destination.DetentTopic;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.AdminCommand.Subject;
import dev.detent.wire.AdminCommand.Verb;
import jakarta.jms.Connection;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.Session;
import jakarta.jms.Topic;
import jakarta.jms.XASession;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A consumer with a start goes on from what it has consumed, whether or not the engine still has its subscription. */
@ParameterizedClass
@EnumSource(CatchUpOutageTest.Outage.class)
class CatchUpOutageTest extends ProxiedEngine {
    private static final Topic ROWS = new DetentTopic("rows");
    private static final Topic ALL_ROWS = new DetentTopic("rows?from=oldest");

    enum Outage {
        BRIEF,
        BEYOND_THE_LINGER,
        RESTART
    }

    @Parameter
    Outage outage;

    @BeforeEach
    void retainFourRows() throws Exception {
        if (outage == Outage.BEYOND_THE_LINGER) {
            restart(Map.of("reconnect.linger", "1ms"));
        }
        observer.execute(
                new AdminCommand(Verb.DEFINE, Subject.TOPIC, "ROWS", Map.of("TOPICSTR", "rows", "RETAGE", "3600")));
        observer.put(ROWS, "a", "b", "c", "d");
    }

    @ParameterizedTest
    @ValueSource(ints = {Session.AUTO_ACKNOWLEDGE, Session.DUPS_OK_ACKNOWLEDGE})
    void nothingThatWasAcknowledgedAutomaticallyRepeats(int mode) throws Exception {
        MessageConsumer consumer = connect().createSession(mode).createConsumer(ALL_ROWS);
        assertThat(take(consumer, 2)).containsExactly("a", "b");

        interrupt();
        assertThat(take(consumer, 1)).containsExactly("c");
        interrupt();

        assertThat(drain(consumer)).containsExactly("d");
    }

    @Test
    void aMessageThatAListenerFinishesAfterTheOutageDoesNotRepeat() throws Exception {
        List<String> heard = new CopyOnWriteArrayList<>();
        CompletableFuture<Void> mayFinish = new CompletableFuture<>();
        Connection connection = connect();
        connection.createSession().createConsumer(ALL_ROWS).setMessageListener(message -> {
            heard.add(describe(message));
            mayFinish.join();
        });
        try {
            eventually().until(() -> !heard.isEmpty());
            interrupt();
            connection.createSession().createConsumer(IN).receiveNoWait(); // Waits for the connection.
        } finally {
            mayFinish.complete(null);
        }

        eventually().untilAsserted(() -> assertThat(heard).containsExactly("a", "b", "c", "d"));
    }

    @ParameterizedTest
    @ValueSource(ints = {Session.CLIENT_ACKNOWLEDGE, Session.SESSION_TRANSACTED})
    void whatWasRolledBackOrUnsettledComesAgainFlagged(int mode) throws Exception {
        Session session = connect().createSession(mode);
        MessageConsumer consumer = session.createConsumer(ALL_ROWS);
        Message first = next(consumer);
        if (session.getTransacted()) {
            session.commit();
        } else {
            first.acknowledge();
        }
        assertThat(take(consumer, 2)).containsExactly("b", "c");
        undo(session);
        assertThat(take(consumer, 1)).containsExactly("b#2");

        interrupt();
        undo(session);

        assertThat(take(consumer, 3)).containsExactly("b#3", "c#2", "d");
    }

    @Test
    void aTimeIsNotReadAgainSoWhatIsPublishedMeanwhileIsNotMissed() throws Exception {
        MessageConsumer consumer = connect().createSession().createConsumer(new DetentTopic("rows?from=9999-01-01"));

        interrupt(() -> observer.put(ROWS, "e"));

        assertThat(drain(consumer)).containsExactly("e");
    }

    @Test
    void anXaBranchConsumesOnlyIfItCommitsEvenIfItDoesSoAfterTheOutage() throws Exception {
        XASession session = connectXa().createXASession();
        XAResource resource = session.getXAResource();
        MessageConsumer consumer = session.createConsumer(ALL_ROWS);
        Xid undone = receiveInBranch(session, consumer, "a");
        resource.commit(receiveInBranch(session, consumer, "b"), true);
        Xid late = receiveInBranch(session, consumer, "c");
        resource.prepare(undone);
        resource.prepare(late);

        interrupt();
        resource.rollback(undone);
        resource.commit(late, false);

        assertThat(drain(consumer)).containsExactly("a#2", "d");
    }

    @Test
    void aBranchThatAnotherConnectionCommitsIsConsumedToo() throws Exception {
        XASession session = connectXa().createXASession();
        MessageConsumer consumer = session.createConsumer(ALL_ROWS);
        connectXa().createXASession().getXAResource().commit(receiveInBranch(session, consumer, "a"), true);
        session.getXAResource().recover(XAResource.TMSTARTRSCAN); // Hears all that the engine has said so far.

        interrupt();

        assertThat(drain(consumer)).containsExactly("b", "c", "d");
    }

    @Test
    void whatRetentionDropsMeanwhileIsDeliveredOrAnErrorButNeverAGap() throws Exception {
        MessageConsumer consumer = connect().createSession().createConsumer(ALL_ROWS);

        interrupt(() -> observer.execute(new AdminCommand(Verb.ALTER, Subject.TOPIC, "ROWS", Map.of("RETSIZE", "1"))));

        if (outage == Outage.BRIEF) {
            assertThat(drain(consumer)).containsExactly("a", "b", "c", "d");
        } else {
            assertThatThrownBy(() -> next(consumer)).hasMessageContaining("no longer reaches back");
        }
    }

    private interface Deed {
        void run() throws JMSException;
    }

    private void interrupt() throws Exception {
        interrupt(() -> {});
    }

    private void interrupt(Deed meanwhile) throws Exception {
        proxy.down();
        if (outage == Outage.RESTART) {
            restartUnreachable(Map.of());
        } else if (outage == Outage.BEYOND_THE_LINGER) {
            eventually()
                    .until(() ->
                            observer.display(Subject.SUBSCRIPTION_STATUS, "*").isEmpty());
        }
        meanwhile.run();
        proxy.up();
    }

    private Xid receiveInBranch(XASession session, MessageConsumer consumer, String expected) throws Exception {
        Xid xid = newXid();
        session.getXAResource().start(xid, XAResource.TMNOFLAGS);
        assertThat(take(consumer, 1)).containsExactly(expected);
        session.getXAResource().end(xid, XAResource.TMSUCCESS);
        return xid;
    }

    private static void undo(Session session) throws JMSException {
        if (session.getTransacted()) {
            session.rollback();
        } else {
            session.recover();
        }
    }

    private static List<String> take(MessageConsumer consumer, int count) throws JMSException {
        List<String> taken = new ArrayList<>();
        while (taken.size() < count) {
            taken.add(describe(next(consumer)));
        }
        return taken;
    }

    /** Takes all up to a marker, so that it does not depend on what was fetched ahead. */
    private List<String> drain(MessageConsumer consumer) throws JMSException {
        observer.put(ROWS, "end");
        List<String> taken = new ArrayList<>();
        for (String text = describe(next(consumer)); !text.startsWith("end"); text = describe(next(consumer))) {
            taken.add(text);
        }
        return taken;
    }

    /** The text, followed for a redelivery by {@code #} and its delivery count. */
    private static String describe(Message message) {
        try {
            return message.getBody(String.class)
                    + (message.getJMSRedelivered() ? "#" + message.getIntProperty("JMSXDeliveryCount") : "");
        } catch (JMSException e) {
            throw new AssertionError(e);
        }
    }
}
