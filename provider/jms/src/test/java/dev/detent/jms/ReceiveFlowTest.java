package dev.detent.jms;

import static dev.detent.jms.ScriptedPeer.QUEUE;
import static dev.detent.jms.ScriptedPeer.delivery;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.detent.wire.Mark;
import dev.detent.wire.Refusal;
import dev.detent.wire.frame.Frame;
import dev.detent.wire.frame.Request;
import dev.detent.wire.frame.Response;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageFormatException;
import jakarta.jms.ResourceAllocationException;
import jakarta.jms.Session;
import jakarta.jms.TemporaryQueue;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReceiveFlowTest extends PeerFixture {
    private Session session;
    private MessageConsumer consumer;

    @Test
    void anEmptyTransactionEndsWithoutARoundTrip() throws Exception {
        consume(Session.SESSION_TRANSACTED);
        assertThat(consumer.receive(1)).isNull();

        session.commit();
        session.rollback();

        assertThat(peer.seen(Request.Commit.class)).isEmpty();
        assertThat(peer.seen(Request.Rollback.class)).isEmpty();
    }

    @Test
    void aTemporaryQueueThatIsDeletedAgainMakesNoRoundTrip() throws Exception {
        TemporaryQueue replies = connect("").createSession().createTemporaryQueue();

        replies.delete();
        replies.delete();

        assertThat(peer.seen(Request.DeleteTemporary.class)).hasSize(1);
    }

    @Test
    void aSessionWithItsOwnListenerReceivesInNoOtherWay() throws Exception {
        consume(Session.AUTO_ACKNOWLEDGE);
        session.setMessageListener(message -> {});

        assertThatThrownBy(consumer::receiveNoWait).isInstanceOf(jakarta.jms.IllegalStateException.class);
        assertThatThrownBy(() -> consumer.setMessageListener(message -> {}))
                .isInstanceOf(jakarta.jms.IllegalStateException.class);

        session.setMessageListener(null);
        assertThat(consumer.receiveNoWait()).isNull();
    }

    @Test
    void aStoppedConnectionGrantsNoCredit() throws Exception {
        consume(Session.AUTO_ACKNOWLEDGE);
        connection.stop();

        assertThat(consumer.receive(1)).isNull();
        consumer.setMessageListener(message -> {});
        session.recover();
        assertThat(peer.seen(Request.Credit.class)).isEmpty();

        connection.start();
        assertThat(peer.next(Request.Credit.class).messages()).isEqualTo(1);
    }

    @Test
    void theFirstReceiveFetchesNothingAheadAndAcknowledgesAtOnce() throws Exception {
        consume(Session.AUTO_ACKNOWLEDGE);

        receive(delivery(0, 0, "a"));

        assertThat(peer.next(Request.Acknowledge.class).seen()).isEqualTo(new Mark(1, 1));
        assertThat(peer.seen(Request.Credit.class))
                .extracting(Request.Credit::messages)
                .containsExactly(1);
    }

    @Test
    void aBodyThatDoesNotFitIsGivenBackUnseen() throws Exception {
        consume(Session.AUTO_ACKNOWLEDGE);
        Future<byte[]> body = inBackground(() -> ((DetentConsumer) consumer).receiveBody(byte[].class, 0));
        peer.next(Request.Credit.class);

        peer.send(delivery(0, 0, "a"));

        assertThatThrownBy(body::get).hasCauseInstanceOf(MessageFormatException.class);
        assertThat(peer.next(Request.GiveBack.class).seen()).isEqualTo(new Mark(1, 0));
        assertThat(peer.seen(Request.Acknowledge.class)).isEmpty();
    }

    @Test
    void aGatheredAcknowledgementLeavesWithNoFurtherCall() throws Exception {
        consume(Session.DUPS_OK_ACKNOWLEDGE);

        receive(delivery(0, 0, "a"));

        assertThat(peer.next(Request.Acknowledge.class).seen()).isEqualTo(new Mark(1, 1));
    }

    @Test
    void aShortTimeoutStillWaitsForTheEnginesFirstWord() throws Exception {
        Response.Deliver late = delivery(0, 0, "late");
        peer.on(Request.Poll.class, poll -> peer.send(late, new Response.Done(poll.call())));
        consume(Session.AUTO_ACKNOWLEDGE);

        assertThat(consumer.receive(1).getBody(String.class)).isEqualTo("late");
    }

    @ParameterizedTest
    @CsvSource({"true, 30000", "true, -1", "false, -1"})
    void aReceiveTakesWhatWasOnItsWayWhenMemoryAllowedNoMore(boolean warned, long timeout) throws Exception {
        Response.Deliver onItsWay = delivery(0, 0, "on its way");
        peer.on(Request.Poll.class, poll -> peer.send(onItsWay, noRoom(poll)));
        if (warned) {
            peer.on(Request.Credit.class, credit -> peer.send(new Response.Withheld(1)));
        }
        consume(Session.AUTO_ACKNOWLEDGE);

        assertThat(consumer.receive(timeout).getBody(String.class)).isEqualTo("on its way");
    }

    @Test
    void aReceiveFailsWhileItsSessionHoldsAllThatMemoryAllows() throws Exception {
        peer.on(Request.Poll.class, poll -> peer.send(noRoom(poll)));
        consume(Session.SESSION_TRANSACTED);
        receive(delivery(0, 0, "held"), new Response.Withheld(1));

        assertThatThrownBy(consumer::receive).isInstanceOf(ResourceAllocationException.class);
        assertThatThrownBy(consumer::receiveNoWait).isInstanceOf(ResourceAllocationException.class);

        session.commit();
        peer.answer(Request.Poll.class);
        assertThat(consumer.receiveNoWait()).isNull();
    }

    @Test
    void anUntouchedMessageIsGivenBackAndItsRoundIsOver() throws Exception {
        consume(Session.AUTO_ACKNOWLEDGE);
        assertThat(consumer.receive(1)).isNull();

        peer.send(delivery(0, 0, "untouched"));

        assertThat(peer.next(Request.GiveBack.class).seen()).isEqualTo(new Mark(1, 0));
        assertThat(receive(delivery(0, 0, "stale"), delivery(1, 0, "fresh")).getBody(String.class))
                .isEqualTo("fresh");
        assertThat(peer.next(Request.Acknowledge.class).seen()).isEqualTo(new Mark(1, 1));
    }

    @Test
    void anEmptyPollLeavesNoCreditBehind() throws Exception {
        consume(Session.AUTO_ACKNOWLEDGE);

        assertThat(consumer.receiveNoWait()).isNull();

        assertThat(peer.next(Request.GiveBack.class).seen()).isEqualTo(new Mark(1, 0));
    }

    @Test
    void aThrowingListenerRollsBackAfterAcknowledgingWhatCameBefore() throws Exception {
        consume(Session.DUPS_OK_ACKNOWLEDGE);
        CompletableFuture<Message> first = new CompletableFuture<>();
        consumer.setMessageListener(message -> {
            if (!first.complete(message)) {
                throw new IllegalStateException("expected by the test");
            }
        });

        peer.next(Request.Credit.class);
        peer.send(delivery(0, 0, "good"));
        assertThat(peer.next(Request.Acknowledge.class).seen()).isEqualTo(new Mark(1, 1));
        peer.next(Request.Credit.class);
        peer.send(delivery(0, 0, "bad"));

        assertThat(peer.next(Request.Rollback.class).seen()).containsExactly(new Mark(1, 2));
    }

    @Test
    void aConsumerThatGaveBackBehindASlowListenerKeepsItsTurn() throws Exception {
        consume(Session.AUTO_ACKNOWLEDGE);
        BlockingQueue<Message> heard = new LinkedBlockingQueue<>();
        Semaphore proceed = new Semaphore(0);
        consumer.setMessageListener(heard::add);
        session.createConsumer(session.createTopic("slow")).setMessageListener(message -> {
            heard.add(message);
            proceed.acquireUninterruptibly();
        });
        await().until(() -> peer.seen(Request.Credit.class).size() == 2);
        Response.Deliver slow =
                new Response.Deliver(2, 0, 0, true, 0, delivery(0, 0, "slow").parcel());
        Response.Deliver again = delivery(1, 0, "waiting");
        peer.on(Request.Poll.class, poll -> peer.send(again, new Response.Done(poll.call())));
        peer.send(slow, slow);
        heard.take();
        peer.send(delivery(0, 0, "waiting"));
        peer.next(Request.GiveBack.class);

        proceed.release(2);

        assertThat(heard.take().getBody(String.class)).isEqualTo("waiting");
    }

    @Test
    void aClosedConsumerIsMarkedUntilItIsSettled() throws Exception {
        consume(Session.SESSION_TRANSACTED);
        receive(delivery(0, 0, "a"));
        consumer.close();

        session.commit();
        fill(session);
        session.commit();

        assertThat(peer.seen(Request.Commit.class))
                .extracting(Request.Commit::seen)
                .containsExactly(List.of(new Mark(1, 1)), List.of());
    }

    @Test
    void closingAConnectionClosesItsConsumersInOneCall() throws Exception {
        consume(Session.CLIENT_ACKNOWLEDGE);
        receive(delivery(0, 0, "a"));

        connection.close();

        assertThat(peer.next(Request.CloseConsumer.class))
                .isEqualTo(new Request.CloseConsumer(Frame.NO_CALL, new Mark(1, 1)));
        assertThat(peer.next(Request.Goodbye.class).call()).isNotEqualTo(Frame.NO_CALL);
        assertThat(peer.seen(Request.Acknowledge.class)).isEmpty();
        assertThat(problems).isEmpty();
    }

    @Test
    void aBlankSelectorIsSentAsNone() throws Exception {
        connect("").createSession().createConsumer(QUEUE, " ");

        assertThat(peer.next(Request.OpenConsumer.class).source().selector()).isNull();
    }

    private void consume(int mode) throws Exception {
        session = connect("").createSession(mode);
        consumer = session.createConsumer(QUEUE);
    }

    private static Response noRoom(Request.Poll poll) {
        return new Response.Failed(poll.call(), Refusal.Code.LIMIT, "no room");
    }

    /** Receives once, sending the frames when the client asks. */
    private Message receive(Response... frames) throws Exception {
        Future<Message> message = inBackground(consumer::receive);
        peer.next(Request.Credit.class);
        peer.send(frames);
        return message.get();
    }
}
