package dev.detent.jms;

import static dev.detent.jms.ScriptedPeer.QUEUE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.detent.wire.AdminCommand;
import dev.detent.wire.Refusal;
import dev.detent.wire.admin.AdminResult;
import dev.detent.wire.frame.Request;
import dev.detent.wire.frame.Response;
import jakarta.jms.JMSException;
import jakarta.jms.JMSSecurityException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.Session;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;

class ConnectionFailureTest extends PeerFixture {
    @Test
    void anHttpPortIsNotTakenForAnEngine() {
        peer.on(
                Request.Hello.class,
                hello -> peer.sendBytes("HTTP/1.1 400 Bad Request".getBytes(StandardCharsets.UTF_8)));

        assertThatThrownBy(() -> connect("")).hasMessageContainingAll(peer.address(), "not a Detent client port");
    }

    @Test
    void aSilentAddressIsGivenUp() {
        peer.ignore(Request.Hello.class);

        assertThatThrownBy(() -> connect("?connect.timeout=200ms&sib.trm.linger=0"))
                .hasMessageContainingAll(peer.address(), "connect.timeout")
                .hasFieldOrPropertyWithValue("errorCode", "CONNECT_FAILED");
    }

    @Test
    void theNextAddressIsTriedAfterARefusal() throws Exception {
        try (ScriptedPeer full = new ScriptedPeer()) {
            full.on(Request.Hello.class, hello -> full.send(new Response.Closing(Refusal.Code.LIMIT, "full")));

            connection = full.factory("," + peer.address()).createConnection();

            assertThat(full.seen(Request.Hello.class)).hasSize(1);
            assertThat(peer.seen(Request.Hello.class)).hasSize(1);
        }
    }

    @Test
    void aRefusedConnectionGivesTheEnginesReason() {
        peer.on(Request.Hello.class, hello -> peer.send(new Response.Closing(Refusal.Code.LIMIT, "too many")));

        assertThatThrownBy(() -> connect("")).isInstanceOf(JMSException.class).hasMessageContaining("too many");
    }

    @Test
    void onlyHeartbeatSettingsThatWereGivenAreProposed() throws Exception {
        connect("?heartbeat.interval=5s&application.name=billing");

        assertThat(peer.next(Request.Hello.class))
                .isEqualTo(new Request.Hello(1, 1, 5000, Request.Hello.UNSET, null, null, "billing"));
    }

    @Test
    void aDisconnectionInACommitLeavesItsOutcomeUnknown() throws Exception {
        peer.on(Request.Commit.class, commit -> peer.hangUp());
        Session session = connect("").createSession(Session.SESSION_TRANSACTED);
        fill(session);

        assertThatThrownBy(session::commit)
                .isExactlyInstanceOf(JMSException.class)
                .hasFieldOrPropertyWithValue("errorCode", "OUTCOME_UNKNOWN");
        assertThat(problems.take().getErrorCode()).isEqualTo("CONNECTION_LOST");
        assertThatThrownBy(session::commit).hasFieldOrPropertyWithValue("errorCode", "CONNECTION_LOST");
    }

    @Test
    void anUnansweredSendFailsTheConnection() throws Exception {
        peer.ignore(Request.Send.class);
        Session session = connect("?call.timeout=200ms").createSession();

        assertThatThrownBy(() -> session.createProducer(QUEUE).send(session.createMessage()))
                .hasMessageContainingAll("unknown", "call.timeout");
        assertThat(problems.take()).hasMessageContaining("call.timeout");
    }

    @Test
    void anInterruptedCallStillGetsItsAnswer() throws Exception {
        Thread caller = Thread.currentThread();
        peer.on(Request.Commit.class, commit -> {
            caller.interrupt();
            peer.send(new Response.Done(commit.call()));
        });
        Session session = connect("").createSession(Session.SESSION_TRANSACTED);
        fill(session);

        session.commit();
        fill(session);
        session.rollback();

        assertThat(Thread.interrupted()).isTrue();
        assertThat(peer.seen(Request.Rollback.class)).hasSize(1);
    }

    @Test
    void anInterruptedThreadCanConnectAndWriteMoreThanTheSocketHolds() throws Exception {
        Thread.currentThread().interrupt();

        Session session = connect("").createSession();
        session.createProducer(QUEUE).send(session.createTextMessage("x".repeat(7 << 20)));

        assertThat(Thread.interrupted()).isTrue();
        assertThat(peer.seen(Request.Piece.class)).hasSize(6);
    }

    @Test
    void anInterruptEndsAReceiveButNotTheConnection() throws Exception {
        MessageConsumer consumer = connect("").createSession().createConsumer(QUEUE);
        Thread receiver = Thread.currentThread();
        peer.on(Request.Credit.class, credit -> receiver.interrupt());

        assertThatThrownBy(consumer::receive).hasFieldOrPropertyWithValue("errorCode", "INTERRUPTED");

        assertThat(Thread.interrupted()).isTrue();
        peer.ignore(Request.Credit.class);
        assertThat(consumer.receiveNoWait()).isNull();
    }

    @Test
    void anIdleClientAnswersPings() throws Exception {
        connect("");

        peer.send(new Response.Ping());

        assertThat(peer.next(Request.Pong.class)).isNotNull();
    }

    @Test
    void anIdleClientFindsADeadEngine() throws Exception {
        peer.welcomeWith(100, 500, 1);
        connect("");

        peer.ignore(Request.Ping.class);

        assertThat(problems.take()).hasMessageContaining("heartbeat.timeout");
    }

    @Test
    void aBlockedReceiveFindsADeadEngine() throws Exception {
        peer.welcomeWith(100, 500, 1);
        MessageConsumer consumer = connect("").createSession().createConsumer(QUEUE);

        peer.ignore(Request.Ping.class);

        assertThatThrownBy(consumer::receive).hasMessageContaining("heartbeat.timeout");
    }

    @Test
    void anAnsweredPingKeepsTheConnection() throws Exception {
        peer.welcomeWith(20, 30_000, 1);
        connect("");

        for (int i = 0; i < 3; i++) {
            peer.next(Request.Ping.class);
        }

        assertThat(problems).isEmpty();
    }

    @Test
    void aMalformedFrameFailsTheConnection() throws Exception {
        connect("");

        peer.sendBytes(new byte[] {0, 0, 0, 1, 99});

        assertThat(problems.take()).hasMessageContaining("unknown response type 99");
    }

    @Test
    void anAnswerToNoCallFailsTheConnection() throws Exception {
        connect("");

        peer.send(new Response.Done(42));

        assertThat(problems.take()).hasMessageContaining("call 42");
    }

    @Test
    void aLostConnectionWakesEveryWaiter() throws Exception {
        connect("");
        List<Future<Message>> receives = new ArrayList<>();
        for (int i = 0; i < 3; i++) {
            receives.add(inBackground(connection.createSession().createConsumer(QUEUE)::receive));
            peer.next(Request.Credit.class);
        }

        peer.send(new Response.Closing(Refusal.Code.STOPPING, "The engine is stopping"));

        for (Future<Message> receive : receives) {
            assertThatThrownBy(receive::get).cause().hasMessageContaining("The engine is stopping");
        }
    }

    @Test
    void answersOutOfOrderReachTheirOwnCallers() throws Exception {
        peer.ignore(Request.Unsubscribe.class);
        Session first = connect("").createSession();
        Session second = connection.createSession();
        Future<?> slow = inBackground(() -> unsubscribe(first));
        long slowCall = peer.next(Request.Unsubscribe.class).call();
        Future<?> quick = inBackground(() -> unsubscribe(second));

        peer.send(new Response.Done(peer.next(Request.Unsubscribe.class).call()));
        quick.get();
        peer.send(new Response.Failed(slowCall, Refusal.Code.INVALID_DESTINATION, "no such"));

        assertThatThrownBy(slow::get).cause().hasMessage("no such");
    }

    @Test
    void theAdminClientReturnsRowsAndRefusals() throws Exception {
        List<Map<String, String>> rows = List.of(Map.of("name", "orders"));
        peer.on(
                Request.Admin.class,
                admin -> peer.send(
                        admin.commands().get(0).name().equals("*")
                                ? new Response.Results(admin.call(), List.of(AdminResult.of(rows)))
                                : new Response.Failed(admin.call(), Refusal.Code.NOT_AUTHORISED, "no")));

        try (AdminClient admin = new AdminClient("detent://" + peer.address(), "token")) {
            assertThat(admin.execute(AdminCommand.display(AdminCommand.Subject.QUEUE, "*")))
                    .isEqualTo(rows);
            assertThatThrownBy(() -> admin.execute(AdminCommand.display(AdminCommand.Subject.QUEUE, "x")))
                    .isInstanceOf(JMSSecurityException.class);
        }
        assertThat(peer.next(Request.Admin.class).token()).isEqualTo("token");
    }

    private static Void unsubscribe(Session session) throws JMSException {
        session.unsubscribe("name");
        return null;
    }
}
