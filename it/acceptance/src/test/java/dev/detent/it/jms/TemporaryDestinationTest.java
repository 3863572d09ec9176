package dev.detent.it.jms;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import jakarta.jms.Connection;
import jakarta.jms.DeliveryMode;
import jakarta.jms.InvalidDestinationException;
import jakarta.jms.JMSException;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.QueueRequestor;
import jakarta.jms.QueueSession;
import jakarta.jms.Session;
import jakarta.jms.TemporaryQueue;
import jakarta.jms.TemporaryTopic;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class TemporaryDestinationTest extends JmsFixture {
    @Test
    void aRequestorGetsItsReplies() throws Exception {
        Session service = connect(null).createSession();
        MessageProducer replies = service.createProducer(null);
        replies.setDeliveryMode(DeliveryMode.NON_PERSISTENT);
        service.createConsumer(QUEUE)
                .setMessageListener(listener(request ->
                        replies.send(request.getJMSReplyTo(), service.createTextMessage("re " + describe(request)))));
        QueueRequestor requestor = new QueueRequestor((QueueSession) session, QUEUE);

        for (String text : numbers(300)) {
            assertThat(describe(requestor.request(session.createTextMessage(text))))
                    .isEqualTo("re " + text);
        }
    }

    @Test
    void onlyTheCreatorMayConsume() throws Exception {
        TemporaryTopic topic = session.createTemporaryTopic();
        MessageConsumer own = connection.createSession().createConsumer(topic);

        send(connect(null).createSession(), topic, "a");

        assertThat(drain(own)).containsExactly("a");
        assertThatThrownBy(() -> elsewhere(topic)).isInstanceOf(JMSException.class);
        assertThatThrownBy(() -> elsewhere(session.createTemporaryQueue())).isInstanceOf(JMSException.class);
    }

    @Test
    void deletionWaitsForConsumersAndEndsSending() throws Exception {
        TemporaryQueue queue = session.createTemporaryQueue();
        MessageProducer producer = session.createProducer(queue);
        producer.setDeliveryMode(DeliveryMode.NON_PERSISTENT);
        producer.send(session.createMessage());
        MessageConsumer consumer = session.createConsumer(queue);
        assertThatThrownBy(queue::delete).isInstanceOf(JMSException.class);

        consumer.close();
        queue.delete();

        assertThatThrownBy(() -> producer.send(session.createMessage()))
                .isInstanceOf(InvalidDestinationException.class);
    }

    @Test
    void aPipelinedSendToAClosedOwnerReachesTheExceptionListener() throws Exception {
        CompletableFuture<JMSException> problem = new CompletableFuture<>();
        connection.setExceptionListener(problem::complete);
        Connection owner = connect(null);
        MessageProducer producer = session.createProducer(owner.createSession().createTemporaryQueue());
        producer.setDeliveryMode(DeliveryMode.NON_PERSISTENT);
        producer.send(session.createMessage());
        owner.close();

        producer.send(session.createMessage());

        assertThat(problem.get()).isInstanceOf(InvalidDestinationException.class);
        assertThatThrownBy(() -> producer.send(session.createMessage()))
                .isInstanceOf(InvalidDestinationException.class);
    }
}
