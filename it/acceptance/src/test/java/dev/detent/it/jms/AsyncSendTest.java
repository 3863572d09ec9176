package dev.detent.it.jms;

import static dev.detent.it.fixtures.Threads.inBackground;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import jakarta.jms.CompletionListener;
import jakarta.jms.DeliveryMode;
import jakarta.jms.IllegalStateException;
import jakarta.jms.InvalidDestinationException;
import jakarta.jms.JMSContext;
import jakarta.jms.Message;
import jakarta.jms.MessageFormatException;
import jakarta.jms.MessageListener;
import jakarta.jms.MessageProducer;
import jakarta.jms.Session;
import jakarta.jms.TemporaryQueue;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AsyncSendTest extends JmsFixture {
    private final List<Object> told = Collections.synchronizedList(new ArrayList<>());
    private final CompletionListener noting = completion(message -> told.add(message.getBody(String.class)));

    @Test
    void listenersAreCalledInOrderAndMessagesKeepTheirsAmongBlockingSends() throws Exception {
        MessageProducer producer = session.createProducer(QUEUE);
        List<String> asynchronous = new ArrayList<>();
        for (String text : numbers(3000)) {
            if (text.endsWith("00")) {
                producer.send(session.createTextMessage(text));
            } else {
                producer.send(session.createTextMessage(text), noting);
                asynchronous.add(text);
            }
        }
        producer.close();

        assertThat(told).isEqualTo(asynchronous);
        assertThat(drain(elsewhere(QUEUE))).containsExactly(numbers(3000));
    }

    @ParameterizedTest
    @ValueSource(ints = {DeliveryMode.PERSISTENT, DeliveryMode.NON_PERSISTENT})
    void aLoneSendCompletesOnAnotherThreadWithNoFurtherCall(int deliveryMode) throws Exception {
        Message sent = session.createTextMessage("a");
        CompletableFuture<Thread> caller = new CompletableFuture<>();

        context(JMSContext.AUTO_ACKNOWLEDGE)
                .createProducer()
                .setDeliveryMode(deliveryMode)
                .setAsync(completion(message -> {
                    told.add(message);
                    caller.complete(Thread.currentThread());
                }))
                .send(QUEUE, sent);

        assertThat(caller.get()).isNotSameAs(Thread.currentThread());
        assertThat(told).containsExactly(sent);
        assertThat(elsewhere(QUEUE).receiveNoWait().getJMSMessageID()).isEqualTo(sent.getJMSMessageID());
    }

    @ParameterizedTest
    @ValueSource(strings = {"commit", "rollback", "producer", "session", "connection"})
    void endingWaitsForTheListeners(String end) throws Exception {
        Session transacted = connection.createSession(Session.SESSION_TRANSACTED);
        MessageProducer producer = transacted.createProducer(QUEUE);
        Semaphore gate = new Semaphore(0);
        producer.send(transacted.createTextMessage("a"), completion(message -> gate.acquire()));
        producer.send(transacted.createTextMessage("b"), noting);
        eventually(gate::hasQueuedThreads);

        CompletableFuture<Thread> ender = new CompletableFuture<>();
        Future<List<Object>> toldAtTheEnd = inBackground(() -> {
            ender.complete(Thread.currentThread());
            end(end, transacted, producer);
            return List.copyOf(told);
        });
        eventually(() -> toldAtTheEnd.isDone() || ender.get().getState() == Thread.State.WAITING);
        gate.release();

        assertThat(toldAtTheEnd.get()).containsExactly("b");
        assertThat(drain(elsewhere(QUEUE))).hasSize(end.equals("commit") ? 2 : 0);
    }

    @ParameterizedTest
    @ValueSource(strings = {"commit", "rollback", "producer", "session", "connection"})
    void aListenerMayNotEndWhatWouldWaitForIt(String end) throws Exception {
        Session transacted = connection.createSession(Session.SESSION_TRANSACTED);
        MessageProducer producer = transacted.createProducer(QUEUE);

        producer.send(transacted.createTextMessage("a"), completion(message -> {
            assertThatThrownBy(() -> end(end, transacted, producer)).isInstanceOf(IllegalStateException.class);
            told.add("refused");
        }));
        transacted.commit();

        assertThat(told).containsExactly("refused");
        assertThat(drain(session.createConsumer(QUEUE))).containsExactly("a");
    }

    @Test
    void theEnginesRefusalReachesTheListenerInItsTurn() throws Exception {
        TemporaryQueue gone = session.createTemporaryQueue();
        gone.delete();
        MessageProducer producer = session.createProducer(null);

        producer.send(QUEUE, session.createTextMessage("a"), noting);
        producer.send(gone, session.createTextMessage("b"), noting);
        producer.send(QUEUE, session.createTextMessage("c"), noting);
        producer.close();

        assertThat(told).containsExactly("a", InvalidDestinationException.class, "c");
    }

    @Test
    void aSendThatThrowsCallsNoListener() throws Exception {
        MessageProducer producer = session.createProducer(QUEUE);

        assertThatThrownBy(() -> producer.send(null, noting)).isInstanceOf(MessageFormatException.class);
        assertThatThrownBy(() -> producer.send(session.createMessage(), null))
                .isInstanceOf(IllegalArgumentException.class);
        producer.close();

        assertThat(told).isEmpty();
    }

    @Test
    void aListenerThatThrowsDoesNotHoldUpTheNext() throws Exception {
        MessageProducer producer = session.createProducer(QUEUE);

        producer.send(session.createMessage(), new Completing(message -> {
            throw new AssertionError("expected by the test");
        }));
        producer.send(session.createTextMessage("b"), noting);
        producer.close();

        assertThat(told).containsExactly("b");
    }

    @Test
    void aSenderWaitsWhileTooManyListenersAreOutstanding() throws Exception {
        MessageProducer producer = session.createProducer(TOPIC);
        Semaphore gate = new Semaphore(0);
        producer.send(session.createMessage(), completion(message -> gate.acquire()));
        for (String text : numbers(65_535)) {
            producer.send(session.createTextMessage(text), noting);
        }

        Thread.currentThread().interrupt(); // Ends the wait, which would last for call.timeout.
        assertThatThrownBy(() -> producer.send(session.createMessage(), noting))
                .hasMessageContaining("earlier sends to complete");

        assertThat(Thread.interrupted()).isTrue();
        gate.release();
        producer.close();
        assertThat(told).hasSize(65_535);
    }

    private void end(String what, Session transacted, MessageProducer producer) throws Exception {
        switch (what) {
            case "commit" -> transacted.commit();
            case "rollback" -> transacted.rollback();
            case "producer" -> producer.close();
            case "session" -> transacted.close();
            default -> connection.close();
        }
    }

    private CompletionListener completion(Listener body) {
        return new Completing(listener(body));
    }

    private final class Completing implements CompletionListener {
        private final MessageListener completed;

        Completing(MessageListener completed) {
            this.completed = completed;
        }

        @Override
        public void onCompletion(Message message) {
            completed.onMessage(message);
        }

        @Override
        public void onException(Message message, Exception failure) {
            told.add(failure.getClass());
        }
    }
}
