package dev.detent.jms;

import static dev.detent.jms.ScriptedPeer.INCARNATION;
import static dev.detent.jms.ScriptedPeer.QUEUE;
import static dev.detent.jms.ScriptedPeer.STORE;
import static jakarta.jms.DeliveryMode.PERSISTENT;
import static jakarta.jms.Session.AUTO_ACKNOWLEDGE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.detent.wire.AdminCommand;
import dev.detent.wire.Login;
import dev.detent.wire.Refusal;
import dev.detent.wire.frame.Request;
import dev.detent.wire.frame.Response;
import dev.detent.wire.frame.Response.Welcome.Past;
import jakarta.jms.ConnectionConsumer;
import jakarta.jms.InvalidDestinationException;
import jakarta.jms.JMSException;
import jakarta.jms.JMSSecurityException;
import jakarta.jms.Message;
import jakarta.jms.ServerSessionPool;
import jakarta.jms.TemporaryQueue;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Making the connection again, and giving up. */
class ReconnectionTest extends OutageFixture {
    @Test
    void aConnectionConsumerClosesWhileItsFeedWaitsForTheEngine() throws Exception {
        ServerSessionPool exhausted = () -> {
            throw new JMSException("no session");
        };
        ConnectionConsumer serving = connectWithReconnection("?call.timeout=600s&reconnect.timeout=600s")
                .createConnectionConsumer(QUEUE, null, exhausted, 1);
        peer.next(Request.Credit.class);
        cutDuring(Request.OpenConsumer.class, () -> peer.send(entry(1)));

        serving.close();

        assertThatThrownBy(serving::getServerSessionPool).hasMessageContaining("closed");
    }

    @Test
    void theSameIdentityAndLoginGoToTheNextAddress() throws Exception {
        Request.Hello first;
        try (ScriptedPeer other = new ScriptedPeer()) {
            connection = other.factory("," + peer.address()).createConnection("ann", "secret");
            first = other.next(Request.Hello.class);
        }

        assertThat(peer.next(Request.Hello.class)).isEqualTo(first);
        assertThat(first.identity()).isNotNull();
        assertThat(first.login()).isEqualTo(new Login("ann", "secret"));
    }

    @Test
    void everythingIsRestoredInOrderBeforeAnyCredit() throws Exception {
        connection = peer.factory("?client-id=me").createConnection();
        connection.start();
        session = connection.createSession();
        session.createTemporaryQueue().delete();
        TemporaryQueue kept = session.createTemporaryQueue();
        consumer = session.createConsumer(QUEUE);
        receive(entry(10), entry(11));

        peer.cut();
        consumer.setMessageListener(message -> {});
        comeBack();
        peer.next(Request.Credit.class);

        assertThat(peer.seen(Request.class))
                .extracting(request -> request.getClass().getSimpleName())
                .containsSubsequence(
                        "SetClientId",
                        "CreateTemporary",
                        "OpenSession",
                        "OpenConsumer",
                        "Reclaim",
                        "Acknowledge",
                        "Restored",
                        "Credit")
                .containsOnlyOnce("CreateTemporary", "Credit");
        assertThat(peer.seen(Request.CreateTemporary.class).get(0).address().name())
                .isEqualTo(kept.getQueueName());
    }

    @ParameterizedTest
    @EnumSource(names = {"NOT_AUTHORISED", "PROTOCOL"})
    void aFinalRefusalEndsTheTrying(Refusal.Code code) throws Exception {
        open(AUTO_ACKNOWLEDGE, "");
        peer.cut();

        peer.send(new Response.Closing(code, "never"));

        assertThat(problems.take()).hasMessageContaining("never");
    }

    @Test
    void aFullEngineIsTriedAgain() throws Exception {
        open(AUTO_ACKNOWLEDGE, "");
        peer.cut();

        peer.send(new Response.Closing(Refusal.Code.LIMIT, "full"));
        peer.next(Request.Hello.class);
        comeBack();

        send("a", PERSISTENT);
        assertThat(problems).isEmpty();
    }

    @Test
    void aTakenClientIdEndsTheTrying() throws Exception {
        open(AUTO_ACKNOWLEDGE, "?client-id=me");
        peer.cut();
        peer.on(
                Request.SetClientId.class,
                set -> peer.send(new Response.Failed(set.call(), Refusal.Code.INVALID_CLIENT_ID, "taken")));

        peer.welcome(STORE, INCARNATION, new Past(List.of(), 0));

        assertThat(problems.take()).hasMessageContaining("taken");
        assertThat(peer.seen(Request.OpenSession.class)).isEmpty();
    }

    @Test
    void aRefusedLoginIsASecurityException() {
        peer.on(Request.Hello.class, hello -> peer.send(new Response.Closing(Refusal.Code.NOT_AUTHORISED, "wrong")));

        assertThatThrownBy(() -> peer.factory("").createConnection("ann", "guess"))
                .isInstanceOf(JMSSecurityException.class)
                .hasMessage("wrong");
    }

    @Test
    void theListenerAndTheReceiversHearWhenTimeIsUp() throws Exception {
        open(AUTO_ACKNOWLEDGE, "?reconnect.timeout=300ms");
        Future<Message> receive = inBackground(session.createConsumer(QUEUE)::receive);

        peer.cut();

        assertThat(problems.take())
                .hasMessageContaining("reconnect.timeout")
                .hasFieldOrPropertyWithValue("errorCode", "CONNECTION_LOST");
        assertThatThrownBy(receive::get).cause().hasMessageContaining("reconnect.timeout");
    }

    @Test
    void aConsumerThatCannotBeRestoredFailsAlone() throws Exception {
        consume(AUTO_ACKNOWLEDGE);
        Future<Message> receive = inBackground(consumer::receive);
        peer.next(Request.Credit.class);
        peer.cut();
        peer.on(
                Request.OpenConsumer.class,
                open -> peer.send(new Response.Failed(open.call(), Refusal.Code.INVALID_DESTINATION, "deleted")));

        comeBack();

        assertThat(problems.take()).hasMessageContainingAll("orders", "deleted");
        assertThatThrownBy(receive::get).hasCauseInstanceOf(InvalidDestinationException.class);
        send("a", PERSISTENT);
        assertThat(peer.seen(Request.Credit.class)).isEmpty();
    }

    @Test
    void aConsumerThatWasBeingOpenedIsOpenedOnce() throws Exception {
        open(AUTO_ACKNOWLEDGE, "");
        var opening = cutDuring(Request.OpenConsumer.class, () -> session.createConsumer(QUEUE));

        comeBack();

        opening.outcome().get();
        assertThat(peer.seen(Request.OpenConsumer.class)).containsExactly(opening.request());
    }

    @Test
    void sessionsOpenedAndClosedInAnOutageAreFollowed() throws Exception {
        open(AUTO_ACKNOWLEDGE, "");
        peer.cut();

        session.close();
        session = connection.createSession();
        comeBack();

        send("a", PERSISTENT);
        assertThat(peer.seen(Request.OpenSession.class)).containsExactly(new Request.OpenSession(2, false));
        assertThat(peer.seen(Request.CloseSession.class)).isEmpty();
    }

    @Test
    void aTimedReceiveReturnsNullInAnOutageAndOneThatDoesNotWaitFails() throws Exception {
        open(AUTO_ACKNOWLEDGE, "?call.timeout=1s");
        consumer = session.createConsumer(QUEUE);
        peer.cut();

        assertThat(consumer.receive(10)).isNull();
        assertThatThrownBy(consumer::receiveNoWait).hasFieldOrPropertyWithValue("errorCode", "CONNECTION_LOST");
    }

    @Test
    void receiveNoWaitAsksAgainAfterAnOutage() throws Exception {
        consume(AUTO_ACKNOWLEDGE);
        var polling = cutDuring(
                Request.Poll.class, () -> assertThat(consumer.receiveNoWait()).isNotNull());
        Response.Deliver waiting = entry(10);
        peer.on(Request.Poll.class, poll -> peer.send(waiting, new Response.Done(poll.call())));

        comeBack();

        polling.outcome().get();
    }

    @Test
    void closingInAnOutageLeavesNoThreadReconnecting() throws Exception {
        consume(AUTO_ACKNOWLEDGE);
        receive(entry(10));
        peer.cut();

        connection.close();

        await().until(() -> Thread.getAllStackTraces().values().stream()
                .flatMap(Arrays::stream)
                .noneMatch(frame -> frame.getClassName().endsWith(".Reconnector")));
        assertThat(problems).isEmpty();
    }

    @Test
    void theAdminClientNeverReconnects() throws Exception {
        peer.on(Request.Admin.class, admin -> peer.hangUp());

        try (AdminClient admin = new AdminClient("detent://" + peer.address(), "token")) {
            assertThatThrownBy(() -> admin.execute(AdminCommand.display(AdminCommand.Subject.QUEUE, "*")))
                    .hasFieldOrPropertyWithValue("errorCode", "OUTCOME_UNKNOWN");
        }

        assertThat(peer.seen(Request.Hello.class)).singleElement().matches(hello -> hello.identity() == null);
    }
}
