package dev.detent.jms;

import static dev.detent.jms.ScriptedPeer.INCARNATION;
import static dev.detent.jms.ScriptedPeer.STORE;
import static jakarta.jms.Session.AUTO_ACKNOWLEDGE;
import static jakarta.jms.Session.CLIENT_ACKNOWLEDGE;
import static jakarta.jms.Session.SESSION_TRANSACTED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.detent.wire.Mark;
import dev.detent.wire.Receipt;
import dev.detent.wire.frame.Request;
import dev.detent.wire.frame.Response;
import dev.detent.wire.frame.Response.Welcome.Past;
import jakarta.jms.IllegalStateException;
import jakarta.jms.Message;
import jakarta.jms.TransactionRolledBackException;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Test;

/** What becomes of received messages when the connection is lost. */
class ReclaimTest extends OutageFixture {
    @Test
    void acknowledgementsThatMayNotBeStoredAreRepeatedAndTheBufferIsGivenBack() throws Exception {
        open(AUTO_ACKNOWLEDGE, "");
        consumer = session.createConsumer(session.createTopic("prices"));
        receive(entry(10));
        receive(entry(11, 1, true, 1), entry(12, 1, true, 1));
        roundTrip();

        peer.cut();
        comeBackRestarted();

        assertThat(reclaimed()).containsExactly(11L, 12L);
        assertThat(peer.seen(Request.Acknowledge.class)).containsExactly(new Request.Acknowledge(new Mark(1, 1)));
        assertThat(peer.seen(Request.GiveBack.class)).containsExactly(new Request.GiveBack(new Mark(1, 1)));
        assertThat(receive(ScriptedPeer.delivery(1, 0, "next")).getBody(String.class))
                .isEqualTo("next");
        assertThat(peer.next(Request.Acknowledge.class).seen()).isEqualTo(new Mark(1, 2));
    }

    @Test
    void aSecondLossInMidRestoreChangesNothing() throws Exception {
        consume(AUTO_ACKNOWLEDGE);
        receive(entry(10));
        peer.cut();
        peer.ignore(Request.Reclaim.class);
        comeBack();

        peer.cut();
        peer.answer(Request.Reclaim.class);
        comeBack();

        assertThat(reclaimed()).containsExactly(10L);
        assertThat(peer.seen(Request.Acknowledge.class)).containsExactly(new Request.Acknowledge(new Mark(1, 1)));
    }

    @Test
    void aListenerThatOutlastsTheOutageAcknowledgesUnderTheNewNumber() throws Exception {
        consume(AUTO_ACKNOWLEDGE);
        receive(entry(10));
        BlockingQueue<Message> heard = new LinkedBlockingQueue<>();
        Semaphore proceed = new Semaphore(0);
        consumer.setMessageListener(message -> {
            heard.add(message);
            proceed.acquireUninterruptibly();
        });
        peer.next(Request.Credit.class);
        peer.send(entry(11, 1, true, 1));
        heard.take();
        peer.cut();
        comeBack();
        assertThat(peer.seen(Request.Acknowledge.class)).isEmpty();

        proceed.release();

        assertThat(peer.next(Request.Acknowledge.class).seen()).isEqualTo(new Mark(1, 1));
        assertThat(reclaimed()).containsExactly(11L);
    }

    @Test
    void aMessageWhoseListenerThrewIsNeverReclaimed() throws Exception {
        consume(AUTO_ACKNOWLEDGE);
        consumer.setMessageListener(message -> {
            throw new UnsupportedOperationException("expected by the test");
        });
        peer.next(Request.Credit.class);
        peer.send(entry(10));
        peer.next(Request.Rollback.class);

        peer.cut();
        comeBack();

        assertThat(reclaimed()).isEmpty();
    }

    @Test
    void aClosingConsumerStillRepeatsItsAcknowledgements() throws Exception {
        consume(AUTO_ACKNOWLEDGE);
        receive(entry(10));
        var closing = cutDuring(Request.CloseConsumer.class, consumer::close);

        comeBackRestarted();

        closing.outcome().get();
        assertThat(peer.seen(Request.class))
                .extracting(request -> request.getClass().getSimpleName())
                .containsSubsequence("OpenConsumer", "Reclaim", "Acknowledge", "CloseConsumer");
    }

    @Test
    void aClosingConnectionStillRepeatsItsAcknowledgements() throws Exception {
        consume(AUTO_ACKNOWLEDGE);
        receive(entry(10));
        var closing = cutDuring(Request.Goodbye.class, connection::close);

        comeBackRestarted();

        closing.outcome().get();
        assertThat(peer.seen(Request.class))
                .extracting(request -> request.getClass().getSimpleName())
                .containsSubsequence("Reclaim", "Acknowledge", "CloseConsumer", "Goodbye");
    }

    @Test
    void aListenerThatClosedItsConsumerStillRepeatsItsAcknowledgement() throws Exception {
        consume(AUTO_ACKNOWLEDGE);
        peer.ignore(Request.Commit.class);
        CompletableFuture<Exception> failure = new CompletableFuture<>();
        consumer.setMessageListener(message -> {
            try {
                consumer.close();
            } catch (Exception e) {
                failure.complete(e);
            }
        });
        peer.next(Request.Credit.class);
        peer.send(entry(10));
        peer.next(Request.Acknowledge.class);

        peer.cut();
        comeBackRestarted();

        assertThat(reclaimed()).containsExactly(10L);
        assertThat(failure).isNotDone();
    }

    @Test
    void aConsumerWhoseCloseWasAnsweredIsNotOpenedAgain() throws Exception {
        consume(AUTO_ACKNOWLEDGE);
        receive(entry(10));
        consumer.close();

        peer.cut();
        comeBack();

        assertThat(peer.seen(Request.OpenConsumer.class)).isEmpty();
    }

    @Test
    void aTransactionThatOnlyReceivedCommitsEvenIfItsConsumerIsClosed() throws Exception {
        consume(SESSION_TRANSACTED);
        receive(entry(10));
        session.commit();
        receive(entry(11));
        consumer.close();
        var committing = cutDuring(Request.Commit.class, session::commit);

        comeBack();

        committing.outcome().get();
        assertThat(reclaimed()).containsExactly(11L);
        assertThat(peer.seen(Request.Commit.class))
                .containsExactly(new Request.Commit(committing.request().call(), 1, List.of(new Mark(1, 1))));
    }

    @Test
    void aClosedSubscriptionIsNotOpenedAgainForItsTransaction() throws Exception {
        open(SESSION_TRANSACTED, "?client-id=me");
        consumer = session.createDurableConsumer(session.createTopic("prices"), "name");
        receive(entry(10));
        consumer.close();

        peer.cut();
        comeBack();

        assertThatThrownBy(session::commit).isInstanceOf(TransactionRolledBackException.class);
        assertThat(peer.seen(Request.OpenConsumer.class)).isEmpty();
    }

    @Test
    void aStaleReceiptDoomsTheCommitThatWasWaiting() throws Exception {
        consume(SESSION_TRANSACTED);
        receive(entry(10));
        var committing = cutDuring(Request.Commit.class, session::commit);
        callFirstReceiptStale();

        comeBack();

        assertThatThrownBy(committing.outcome()::get).hasCauseInstanceOf(TransactionRolledBackException.class);
        assertThat(peer.seen(Request.Commit.class)).isEmpty();
    }

    @Test
    void aCommitThatTookEffectNeedsNoReceipts() throws Exception {
        consume(SESSION_TRANSACTED);
        receive(entry(10));
        var committing = cutDuring(Request.Commit.class, session::commit);

        comeBack(committing.request().call());

        committing.outcome().get();
        session.commit();
        assertThat(reclaimed()).isEmpty();
    }

    @Test
    void anUnknownCommitLeavesItsMessagesToTheEngine() throws Exception {
        consume(SESSION_TRANSACTED);
        receive(entry(10));
        var committing = cutDuring(Request.Commit.class, session::commit);

        comeBackAs(STORE, INCARNATION, null);

        assertThatThrownBy(committing.outcome()::get).cause().hasMessageContaining("unknown");
        fill(session);
        session.commit();
        assertThat(reclaimed()).isEmpty();
        assertThat(peer.next(Request.Commit.class).seen()).isEmpty();
    }

    @Test
    void aStaleReceiptFailsOneAcknowledgeAndRecoversTheRest() throws Exception {
        consume(CLIENT_ACKNOWLEDGE);
        receive(entry(10));
        Message message = receive(entry(11));
        peer.cut();
        callFirstReceiptStale();
        comeBack();

        assertThatThrownBy(message::acknowledge).isInstanceOf(IllegalStateException.class);

        assertThat(peer.next(Request.Rollback.class).seen()).containsExactly(new Mark(1, 2));
        message.acknowledge();
    }

    @Test
    void aRollbackInAnOutageNeedsNoEngineAndReclaimsNothing() throws Exception {
        consume(SESSION_TRANSACTED);
        receive(entry(10));
        peer.cut();

        session.rollback();

        comeBack();
        session.commit();
        assertThat(reclaimed()).isEmpty();
    }

    @Test
    void aRestartedEngineIsOfferedOnlyDurableReceipts() throws Exception {
        consume(SESSION_TRANSACTED);
        receive(entry(10, 1, false, 0));
        receive(entry(11));

        peer.cut();
        comeBackRestarted();

        assertThat(reclaimed()).containsExactly(11L);
        assertThatThrownBy(session::commit).isInstanceOf(TransactionRolledBackException.class);
    }

    @Test
    void anotherStoreIsOfferedNoReceipts() throws Exception {
        consume(AUTO_ACKNOWLEDGE);
        receive(entry(10));

        peer.cut();
        comeBackAs("other", INCARNATION, new Past(List.of(), 0));

        assertThat(reclaimed()).isEmpty();
    }

    @Test
    void takenNamesEachMessageWhileARedeliveredOneIsUnsettled() throws Exception {
        open(SESSION_TRANSACTED, "");
        consumer = session.createConsumer(session.createTopic("prices"));
        receive(entry(10), entry(11, 2, true, 0), entry(12), entry(13));
        consumer.receive();
        consumer.receive();
        session.commit();
        consumer.receive();
        session.commit();

        assertThat(peer.seen(Request.Taken.class))
                .extracting(taken -> taken.delivery().delivery())
                .containsExactly(2L, 3L);
    }

    @Test
    void theCommitThatSettlesAConsumerClosedByItsListenerIsConfirmed() throws Exception {
        consume(AUTO_ACKNOWLEDGE);
        consumer.setMessageListener(message -> Unchecked.run(consumer::close));
        peer.next(Request.Credit.class);

        peer.send(entry(10));

        long commit = peer.next(Request.Commit.class).call();
        assertThat(peer.seen(Request.Confirm.class)).containsExactly(new Request.Confirm(commit));
    }

    private void callFirstReceiptStale() {
        peer.on(Request.Reclaim.class, reclaim -> peer.send(new Response.Reclaimed(reclaim.call(), List.of(0))));
    }

    /** The keys that the engine could grant: a count of 0 only keeps a place. */
    private List<Long> reclaimed() {
        return peer.seen(Request.Reclaim.class).stream()
                .flatMap(reclaim -> reclaim.receipts().stream())
                .filter(receipt -> receipt.deliveryCount() > 0)
                .map(Receipt::key)
                .toList();
    }
}
