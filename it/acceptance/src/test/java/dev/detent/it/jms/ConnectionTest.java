package dev.detent.it.jms;

import static dev.detent.it.fixtures.Threads.inBackground;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import jakarta.jms.Connection;
import jakarta.jms.IllegalStateException;
import jakarta.jms.InvalidClientIDException;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.QueueBrowser;
import jakarta.jms.QueueConnection;
import jakarta.jms.QueueSession;
import jakarta.jms.Session;
import jakarta.jms.TopicConnection;
import jakarta.jms.TopicSession;
import jakarta.jms.TopicSubscriber;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

class ConnectionTest extends JmsFixture {
    @Test
    void nothingIsDeliveredWhileStopped() throws Exception {
        send(QUEUE, "a", "b");
        Connection stopped = unstarted();
        MessageConsumer consumer = stopped.createSession().createConsumer(QUEUE);
        assertThat(consumer.receive(20)).isNull();
        Future<Message> waiting = inBackground(consumer::receive);

        stopped.start();
        assertThat(describe(waiting.get())).isEqualTo("a");
        stopped.stop();

        assertThat(consumer.receiveNoWait()).isNull();
        assertThat(drain(session.createConsumer(QUEUE))).containsExactly("b");
    }

    @Test
    void closingEndsABlockedReceiveWithNull() throws Exception {
        FutureTask<Message> waiting = new FutureTask<>(session.createConsumer(QUEUE)::receive);
        Thread receiver = new Thread(waiting);
        receiver.start();
        eventually(() -> Arrays.stream(receiver.getStackTrace())
                .anyMatch(frame -> frame.getMethodName().equals("await")));

        connection.close();

        assertThat(waiting.get()).isNull();
    }

    @Test
    void closingClosesEverythingAndCanBeRepeated() throws Exception {
        MessageProducer producer = session.createProducer(QUEUE);
        MessageConsumer consumer = session.createConsumer(QUEUE);
        QueueBrowser browser = session.createBrowser(QUEUE);
        Message message = session.createMessage();

        connection.close();
        connection.close();
        session.close();
        consumer.close();

        assertIllegal(
                connection::start,
                connection::createSession,
                connection::getMetaData,
                session::createMessage,
                session::recover,
                () -> producer.send(message),
                consumer::receiveNoWait,
                browser::getEnumeration);
    }

    @Test
    void aClientIdIsSetFirstOnceAndByOneConnection() throws Exception {
        Connection holder = connect("billing");
        Connection rival = unstarted();

        assertThatThrownBy(() -> rival.setClientID("billing")).isInstanceOf(InvalidClientIDException.class);
        assertThatThrownBy(() -> rival.setClientID("")).isInstanceOf(InvalidClientIDException.class);
        holder.close();
        rival.setClientID("billing");

        assertThat(rival.getClientID()).isEqualTo("billing");
        assertIllegal(() -> rival.setClientID("again"), () -> connection.setClientID("late"));
    }

    @Test
    void aQueueSessionWorksWithQueuesAlone() throws Exception {
        try (QueueConnection queues = factory.createQueueConnection()) {
            QueueSession only = queues.createQueueSession(false, Session.AUTO_ACKNOWLEDGE);
            queues.start();

            only.createSender(QUEUE).send(only.createTextMessage("a"));

            assertThat(drain(only.createReceiver(QUEUE))).containsExactly("a");
            assertIllegal(
                    only::createTemporaryTopic,
                    () -> only.createTopic("t"),
                    () -> only.unsubscribe("s"),
                    () -> only.createDurableSubscriber(TOPIC, "s"),
                    () -> only.createSharedConsumer(TOPIC, "s"),
                    () -> queues.createDurableConnectionConsumer(TOPIC, "s", null, null, 1));
        }
    }

    @Test
    void aTopicSessionWorksWithTopicsAlone() throws Exception {
        try (TopicConnection topics = factory.createTopicConnection()) {
            TopicSession only = topics.createTopicSession(false, Session.AUTO_ACKNOWLEDGE);
            TopicSubscriber subscriber = only.createSubscriber(TOPIC);
            topics.start();

            only.createPublisher(TOPIC).publish(only.createTextMessage("a"));

            assertThat(drain(subscriber)).containsExactly("a");
            assertIllegal(only::createTemporaryQueue, () -> only.createQueue("q"), () -> only.createBrowser(QUEUE));
        }
    }

    @Test
    void metadataAndModesAreReported() throws Exception {
        assertThat(connection.getMetaData().getJMSVersion()).isEqualTo("3.1");
        assertThat(connection.getMetaData().getProviderVersion())
                .startsWith(connection.getMetaData().getProviderMajorVersion() + ".");
        assertThat(connection.createSession(true, 99).getAcknowledgeMode()).isEqualTo(Session.SESSION_TRANSACTED);
        assertThatThrownBy(() -> connection.createSession(99)).hasMessageContaining("99");
    }

    @Test
    void theExceptionListenerHearsOfTheEnginesEndAndMayCloseTheConnection() throws Exception {
        if (reach == Reach.TCP) {
            factory.setUrl(factory.getUrl() + "?reconnect.timeout=200ms");
            connection = connect(null);
        }
        CompletableFuture<JMSException> problem = new CompletableFuture<>();
        connection.setExceptionListener(lost -> {
            try {
                connection.close();
                problem.complete(lost);
            } catch (JMSException e) {
                problem.completeExceptionally(e);
            }
        });

        stopEngine();

        assertThat(problem.get().getErrorCode()).isEqualTo("CONNECTION_LOST");
    }

    @Test
    void anInterruptedThreadCanStillSend() throws Exception {
        Thread.currentThread().interrupt();

        send(QUEUE, "a");

        assertThat(Thread.interrupted()).isTrue();
        assertThat(drain(session.createConsumer(QUEUE))).containsExactly("a");
    }

    private static void assertIllegal(ThrowingCallable... calls) {
        assertThat(calls).allSatisfy(call -> assertThatThrownBy(call).isInstanceOf(IllegalStateException.class));
    }
}
