package dev.detent.jms;

import static dev.detent.jms.ScriptedPeer.QUEUE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.detent.wire.Refusal;
import dev.detent.wire.frame.Frame;
import dev.detent.wire.frame.Request;
import dev.detent.wire.frame.Response;
import jakarta.jms.DeliveryMode;
import jakarta.jms.InvalidDestinationException;
import jakarta.jms.JMSException;
import jakarta.jms.MessageProducer;
import jakarta.jms.ResourceAllocationException;
import jakarta.jms.Session;
import jakarta.jms.TransactionRolledBackException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;

class SendFlowTest extends PeerFixture {
    @Test
    void everyPersistentSendIsACall() throws Exception {
        send(connect("").createSession(), DeliveryMode.PERSISTENT, 3);

        assertThat(sendsThatWereCalls()).containsExactly(true, true, true);
    }

    @Test
    void aTransactionPipelinesAllButTheFirstSendToADestination() throws Exception {
        Session session = connect("").createSession(Session.SESSION_TRANSACTED);

        send(session, DeliveryMode.PERSISTENT, 3);
        session.commit();

        assertThat(sendsThatWereCalls()).containsExactly(true, false, false);
    }

    @Test
    void aDelayedSendIsPipelinedOnceSoLongADelayHasBeenAccepted() throws Exception {
        Session session = connect("").createSession(Session.SESSION_TRANSACTED);
        MessageProducer producer = session.createProducer(session.createQueue("later"));

        for (long delay : new long[] {0, 50, 50, 0, 20, 51}) {
            producer.setDeliveryDelay(delay);
            producer.send(session.createMessage());
        }
        producer.send(session.createMessage(), DeliveryMode.PERSISTENT, 4, 50);
        session.commit();

        assertThat(sendsThatWereCalls()).containsExactly(true, true, false, false, false, true, true);
    }

    @Test
    void theEndOfABurstLeavesWithNoFurtherCall() throws Exception {
        send(connect("").createSession(), DeliveryMode.NON_PERSISTENT, 5000);

        await().until(() -> peer.seen(Request.Send.class).size() == 5000);
        assertThat(sendsThatWereCalls()).containsOnlyOnce(true);
    }

    @Test
    void aFailedPipelinedSendIsReportedAndTheNextIsACall() throws Exception {
        Session session = connect("").createSession();
        send(session, DeliveryMode.NON_PERSISTENT, 2);

        peer.send(new Response.Failed(Frame.NO_CALL, Refusal.Code.INVALID_DESTINATION, "gone"));

        assertThat(problems.take()).isInstanceOf(InvalidDestinationException.class);
        send(session, DeliveryMode.NON_PERSISTENT, 1);
        assertThat(sendsThatWereCalls()).containsExactly(true, false, true);
    }

    @Test
    void aDoomedCommitIsFollowedByARollback() throws Exception {
        peer.on(
                Request.Commit.class,
                commit -> peer.send(new Response.Failed(commit.call(), Refusal.Code.ROLLED_BACK, "a send failed")));
        Session session = connect("").createSession(Session.SESSION_TRANSACTED);
        fill(session);

        assertThatThrownBy(session::commit).isInstanceOf(TransactionRolledBackException.class);

        assertThat(peer.seen(Request.Rollback.class)).hasSize(1);
    }

    @Test
    void aSendDuringAnotherThreadsCommitIsCommittedByTheNext() throws Exception {
        CompletableFuture<Request.Commit> held = new CompletableFuture<>();
        peer.on(Request.Commit.class, held::complete);
        Session session = connect("").createSession(Session.SESSION_TRANSACTED);
        fill(session);
        Future<?> committing = inBackground(() -> {
            session.commit();
            return null;
        });
        Request.Commit first = held.get();

        fill(session);
        peer.answer(Request.Commit.class);
        peer.send(new Response.Done(first.call()));
        committing.get();
        session.commit();

        assertThat(peer.seen(Request.Commit.class)).hasSize(2);
    }

    @Test
    void aSendWithoutCreditTimesOutButACommitGoesThrough() throws Exception {
        peer.welcomeWith(0, 0, 1);
        Session session = connect("?call.timeout=1s").createSession(Session.SESSION_TRANSACTED);

        assertThatThrownBy(() -> send(session, DeliveryMode.PERSISTENT, 2))
                .isInstanceOf(ResourceAllocationException.class)
                .hasMessageContaining("call.timeout");

        session.commit();
        assertThat(peer.seen(Request.Send.class)).hasSize(1);
    }

    @Test
    void creditReleasesABlockedSend() throws Exception {
        peer.welcomeWith(0, 0, 1);
        Session session = connect("").createSession();
        Future<?> sending = inBackground(() -> send(session, DeliveryMode.PERSISTENT, 2));

        Request.Send first = peer.next(Request.Send.class);
        peer.send(new Response.SendCredit(first.session(), first.message().length));

        sending.get();
        assertThat(peer.seen(Request.Send.class)).hasSize(2);
    }

    @Test
    void closingReleasesABlockedSend() throws Exception {
        peer.welcomeWith(0, 0, 1);
        Session session = connect("").createSession();
        send(session, DeliveryMode.PERSISTENT, 1);
        Future<?> sending = inBackground(() -> send(session, DeliveryMode.PERSISTENT, 1));

        session.close();

        assertThatThrownBy(sending::get).hasCauseInstanceOf(jakarta.jms.IllegalStateException.class);
    }

    @Test
    void limitsAreEnforcedLocallyAndNamed() throws Exception {
        Session session = connect("").createSession();
        connection.createSession();
        Session third = connection.createSession();

        assertThatThrownBy(connection::createSession)
                .isInstanceOf(ResourceAllocationException.class)
                .hasMessageContaining("limits.sessions");
        assertThatThrownBy(() -> session.createProducer(QUEUE)
                        .send(session.createTextMessage("x".repeat(ScriptedPeer.MAX_MESSAGE_BYTES))))
                .hasMessageContaining("limits.message-size");

        third.close();
        assertThat(connection.createSession()).isNotNull();
        assertThat(peer.seen(Request.Send.class)).isEmpty();
    }

    private List<Boolean> sendsThatWereCalls() {
        return peer.seen(Request.Send.class).stream()
                .map(send -> send.call() != Frame.NO_CALL)
                .toList();
    }

    private static Void send(Session session, int deliveryMode, int count) throws JMSException {
        MessageProducer producer = session.createProducer(QUEUE);
        for (int i = 0; i < count; i++) {
            producer.send(session.createMessage(), deliveryMode, 4, 0);
        }
        return null;
    }
}
