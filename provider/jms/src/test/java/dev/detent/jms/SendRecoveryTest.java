package dev.detent.jms;

import static dev.detent.jms.ScriptedPeer.INCARNATION;
import static dev.detent.jms.ScriptedPeer.QUEUE;
import static dev.detent.jms.ScriptedPeer.STORE;
import static jakarta.jms.DeliveryMode.NON_PERSISTENT;
import static jakarta.jms.DeliveryMode.PERSISTENT;
import static jakarta.jms.Session.AUTO_ACKNOWLEDGE;
import static jakarta.jms.Session.SESSION_TRANSACTED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.detent.wire.Refusal;
import dev.detent.wire.frame.Request;
import dev.detent.wire.frame.Response;
import dev.detent.wire.frame.Response.Welcome.Past;
import jakarta.jms.CompletionListener;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.TransactionRolledBackException;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.Test;

/** What becomes of sends, and of the transactions that hold them, when the connection is lost. */
class SendRecoveryTest extends OutageFixture {
    private final BlockingQueue<String> completions = new LinkedBlockingQueue<>();

    @Test
    void aSendThatTookEffectIsAnsweredLocally() throws Exception {
        open(AUTO_ACKNOWLEDGE, "");
        var sending = cutDuring(Request.Send.class, () -> send("a", PERSISTENT));

        comeBack(sending.request().call());

        sending.outcome().get();
        roundTrip();
        assertThat(peer.seen(Request.Send.class)).isEmpty();
    }

    @Test
    void aSendThatTookNoEffectIsMadeAgainUnderItsNumber() throws Exception {
        open(AUTO_ACKNOWLEDGE, "");
        var sending = cutDuring(Request.Send.class, () -> send("a", PERSISTENT));

        comeBack();

        sending.outcome().get();
        assertThat(peer.seen(Request.Send.class))
                .singleElement()
                .usingRecursiveComparison()
                .isEqualTo(sending.request());
    }

    @Test
    void aForgottenClientsSendStaysUnknownThoughTheNextGreetingHasAPast() throws Exception {
        open(AUTO_ACKNOWLEDGE, "");
        var sending = cutDuring(Request.Send.class, () -> send("a", PERSISTENT));

        comeBackAs(STORE, INCARNATION, null);
        peer.cut();
        comeBack();

        assertFails(sending.outcome(), "OUTCOME_UNKNOWN");
        roundTrip();
        assertThat(peer.seen(Request.Send.class)).isEmpty();
    }

    @Test
    void thePastOfANewerAccountSaysNothingOfASend() throws Exception {
        open(AUTO_ACKNOWLEDGE, "");
        var sending = cutDuring(Request.Send.class, () -> send("a", PERSISTENT));

        peer.openAnotherAccount();
        comeBack();

        assertFails(sending.outcome(), "OUTCOME_UNKNOWN");
        roundTrip();
        assertThat(peer.seen(Request.Send.class)).isEmpty();
    }

    @Test
    void anotherStoresPastSaysNothingOfACommit() throws Exception {
        open(SESSION_TRANSACTED, "");
        send("a", PERSISTENT);
        var committing = cutDuring(Request.Commit.class, session::commit);

        comeBackAs("other", INCARNATION, new Past(List.of(), 0));

        assertFails(committing.outcome(), "OUTCOME_UNKNOWN");
        session.commit();
        assertThat(peer.seen(Request.Send.class)).isEmpty();
    }

    @Test
    void aConfirmationNeverPassesAnOpenCall() throws Exception {
        open(AUTO_ACKNOWLEDGE, "");
        send("a", PERSISTENT);
        peer.ignore(Request.Unsubscribe.class);
        Future<?> slow = start(() -> connection.createSession().unsubscribe("name"));
        long open = peer.next(Request.Unsubscribe.class).call();

        send("b", PERSISTENT);
        peer.send(new Response.Done(open));
        slow.get();
        send("c", PERSISTENT);

        assertThat(peer.seen(Request.Confirm.class))
                .extracting(Request.Confirm::below)
                .containsExactly(open, open + 2);
    }

    @Test
    void sendsThatRunOutOfTimeInAnOutageAreNotMadeLater() throws Exception {
        open(AUTO_ACKNOWLEDGE, "?call.timeout=1s");
        var written = cutDuring(Request.Send.class, () -> send("a", PERSISTENT));

        assertFails(written.outcome(), "OUTCOME_UNKNOWN");
        assertFails(start(() -> send("b", PERSISTENT)), "CONNECTION_LOST");

        comeBack();
        roundTrip();
        assertThat(peer.seen(Request.Send.class)).isEmpty();
    }

    @Test
    void anUnansweredSendDropsTheConnectionForANewOne() throws Exception {
        open(AUTO_ACKNOWLEDGE, "?call.timeout=1s");
        peer.ignore(Request.Send.class);

        assertFails(start(() -> send("a", PERSISTENT)), "OUTCOME_UNKNOWN");

        peer.next(Request.Restored.class);
        peer.answer(Request.Send.class);
        send("b", PERSISTENT);
        assertThat(peer.seen(Request.Send.class)).hasSize(2);
        assertThat(problems).isEmpty();
    }

    @Test
    void pipelinedSendsThatTheEngineMissedAreSentAgainInOrder() throws Exception {
        List<Request.Send> first = pipeline(4);

        peer.cut();
        comeBackAs(STORE, INCARNATION, new Past(List.of(), first.get(1).number()));

        assertThat(peer.next(Request.Send.class).message())
                .isEqualTo(first.get(2).message());
        assertThat(peer.next(Request.Send.class).message())
                .isEqualTo(first.get(3).message());
        roundTrip();
        assertThat(peer.seen(Request.Send.class)).hasSize(2);
    }

    @Test
    void pipelinedSendsAreKeptOnlyUntilCreditCoversThem() throws Exception {
        List<Request.Send> first = pipeline(3);
        peer.send(new Response.SendCredit(1, 2 * first.get(0).message().length));
        roundTrip();

        peer.cut();
        comeBack();

        assertThat(peer.next(Request.Send.class).message())
                .isEqualTo(first.get(2).message());
    }

    @Test
    void pipelinedSendsAreNotRepeatedToARestartedEngine() throws Exception {
        pipeline(3);

        peer.cut();
        comeBackRestarted();

        send("marker", PERSISTENT);
        assertThat(peer.seen(Request.Send.class)).hasSize(1);
    }

    @Test
    void aTransactionThatHadSentDropsItsLaterSendsAndRollsBack() throws Exception {
        open(SESSION_TRANSACTED, "");
        send("a", PERSISTENT);
        peer.cut();
        comeBack();

        send("b", PERSISTENT);

        assertThatThrownBy(session::commit).isInstanceOf(TransactionRolledBackException.class);
        assertThat(peer.seen(Request.Send.class)).isEmpty();
        assertThat(peer.seen(Request.Commit.class)).isEmpty();
        send("c", PERSISTENT);
        session.commit();
        assertThat(peer.seen(Request.Send.class)).hasSize(1);
    }

    @Test
    void aTransactionWithNoWorkIsUnharmed() throws Exception {
        open(SESSION_TRANSACTED, "");
        send("a", PERSISTENT);
        session.commit();
        peer.cut();
        comeBack();

        send("b", PERSISTENT);
        session.commit();

        assertThat(peer.seen(Request.Commit.class)).hasSize(1);
    }

    @Test
    void aCommitReportsWhatTheEngineSaysOfIt() throws Exception {
        open(SESSION_TRANSACTED, "");
        send("a", PERSISTENT);
        var landed = cutDuring(Request.Commit.class, session::commit);
        comeBack(landed.request().call());
        landed.outcome().get();

        send("b", PERSISTENT);
        var missed = cutDuring(Request.Commit.class, session::commit);
        comeBack(landed.request().call());

        assertThatThrownBy(missed.outcome()::get).hasCauseInstanceOf(TransactionRolledBackException.class);
        assertThat(peer.seen(Request.Commit.class)).isEmpty();
    }

    @Test
    void asynchronousSendsCompleteOnceAndInOrderAcrossALoss() throws Exception {
        open(AUTO_ACKNOWLEDGE, "");
        peer.ignore(Request.Send.class);
        sendAsync("a", "b", "c");
        await().until(() -> peer.seen(Request.Send.class).size() == 3);
        List<Long> calls =
                peer.seen(Request.Send.class).stream().map(Request::call).toList();

        peer.cut();
        peer.answer(Request.Send.class);
        comeBack(calls.get(0));

        session.close();
        assertThat(completions).containsExactly("a", "b", "c");
        assertThat(peer.seen(Request.Send.class)).extracting(Request::call).isEqualTo(calls.subList(1, 3));
    }

    @Test
    void sendsThatAreMadeAgainKeepToTheNewCredit() throws Exception {
        open(AUTO_ACKNOWLEDGE, "");
        peer.ignore(Request.Send.class);
        sendAsync("a", "b");
        await().until(() -> peer.seen(Request.Send.class).size() == 2);
        peer.cut();
        peer.answer(Request.Send.class);
        peer.welcomeWith(0, 0, 1);

        comeBack();

        assertThat(completions.take()).isEqualTo("a");
        roundTrip();
        assertThat(peer.seen(Request.Send.class)).hasSize(1);
        peer.send(new Response.SendCredit(1, peer.next(Request.Send.class).message().length));
        assertThat(completions.take()).isEqualTo("b");
    }

    @Test
    void anAsynchronousSendHasADeadline() throws Exception {
        open(AUTO_ACKNOWLEDGE, "?call.timeout=1s");
        peer.ignore(Request.Send.class);

        sendAsync("a");

        assertThat(completions.take()).isEqualTo("OUTCOME_UNKNOWN");
    }

    @Test
    void aRefusedAsynchronousSendDoomsItsTransaction() throws Exception {
        open(SESSION_TRANSACTED, "");
        peer.on(Request.Send.class, send -> peer.send(new Response.Failed(send.call(), Refusal.Code.LIMIT, "full")));

        sendAsync("a");

        assertThatThrownBy(session::commit).isInstanceOf(TransactionRolledBackException.class);
        assertThat(completions).containsExactly("LIMIT");
        assertThat(peer.seen(Request.Commit.class)).isEmpty();
        assertThat(peer.seen(Request.Rollback.class)).hasSize(1);
    }

    /** The first of them is a call, which finds the destination. */
    private List<Request.Send> pipeline(int count) throws Exception {
        open(AUTO_ACKNOWLEDGE, "");
        for (int i = 0; i < count; i++) {
            send("m" + i, NON_PERSISTENT);
        }
        roundTrip();
        return peer.seen(Request.Send.class);
    }

    private void sendAsync(String... texts) throws JMSException {
        for (String text : texts) {
            session.createProducer(QUEUE).send(session.createTextMessage(text), new CompletionListener() {
                @Override
                public void onCompletion(Message message) {
                    completions.add(text);
                }

                @Override
                public void onException(Message message, Exception failure) {
                    completions.add(((JMSException) failure).getErrorCode());
                }
            });
        }
    }

    private static void assertFails(Future<?> outcome, String errorCode) {
        assertThatThrownBy(outcome::get).cause().hasFieldOrPropertyWithValue("errorCode", errorCode);
    }
}
