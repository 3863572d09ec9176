package dev.detent.it.delivery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.detent.jms.DetentConnectionFactory;
import jakarta.jms.Destination;
import jakarta.jms.InvalidDestinationException;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.Queue;
import jakarta.jms.Session;
import jakarta.jms.Topic;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class CatchUpTest extends ServerFixture {
    private static final String POSITION = "JMS_Detent_Position";

    private Session session;

    @BeforeEach
    void retain() throws Exception {
        mqsc("DEFINE TOPIC(ROWS) TOPICSTR('rows') RETAGE(3600)");
        session = connection.createSession();
    }

    @Test
    void aPositionResumesAfterItsMessageAlsoOnARestartedEngine() throws Exception {
        publish("a", "b", "c");
        List<Message> all = read("rows?from=oldest");
        restart();
        session = connection.createSession();

        try (JMSContext context = new DetentConnectionFactory(server.url()).createContext()) {
            Topic rest = context.createTopic("topic://rows?from=" + all.get(0).getStringProperty(POSITION));
            assertThat(context.createConsumer(rest).receiveBodyNoWait(String.class))
                    .isEqualTo("b");
        }
        assertThat(read("rows?from=" + all.get(2).getStringProperty(POSITION))).isEmpty();
        assertThat(all.get(0).getPropertyNames().asIterator()).toIterable().anyMatch(POSITION::equals);
    }

    @Test
    void aTimeStartsAtWhatWasCommittedFromThen() throws Exception {
        publish("early");
        Instant later = Instant.now().plusMillis(200);
        await().until(() -> Instant.now().isAfter(later));
        publish("late");

        assertThat(read("rows?from=" + later))
                .singleElement()
                .satisfies(message -> assertThat(message.getBody(String.class)).isEqualTo("late"));
    }

    @Test
    void sendingAndReplyingIgnoreTheStart() throws Exception {
        Topic topic = session.createTopic("rows?from=oldest");
        Message message = session.createMessage();
        message.setJMSReplyTo(topic);
        session.createProducer(topic).send(message);

        Destination replyTo = session.createConsumer(topic).receiveNoWait().getJMSReplyTo();

        assertThat(((Topic) replyTo).getTopicName()).isEqualTo("rows");
        assertThat(session.createConsumer(replyTo).receiveNoWait()).isNull();
    }

    @Test
    void aForwardedMessageNeverHasItsOldPosition() throws Exception {
        publish("a");
        Message received = read("rows?from=oldest").get(0);
        String position = received.getStringProperty(POSITION);
        Message copy = session.createMessage();
        copy.setStringProperty(POSITION, position);
        Queue queue = session.createQueue("forwarded");
        MessageProducer producer = session.createProducer(null);

        producer.send(queue, received);
        producer.send(queue, copy);
        producer.send(session.createTopic("rows"), received);

        MessageConsumer consumer = session.createConsumer(queue);
        assertThat(consumer.receiveNoWait().propertyExists(POSITION)).isFalse();
        assertThat(consumer.receiveNoWait().propertyExists(POSITION)).isFalse();
        assertThat(read("rows?from=" + position).get(0).getStringProperty(POSITION))
                .isGreaterThan(position);
    }

    @Test
    void whatCannotBeHonouredIsRefused() throws Exception {
        Topic topic = session.createTopic("rows?from=oldest");

        assertThatThrownBy(() -> session.createTopic("rows?from=yesterday"))
                .isInstanceOf(InvalidDestinationException.class)
                .hasMessageContaining("is not a start");
        assertThatThrownBy(() -> read("other?from=oldest"))
                .isInstanceOf(InvalidDestinationException.class)
                .hasMessageContaining("Nothing is retained");
        assertThatThrownBy(() -> session.createSharedDurableConsumer(topic, "s"))
                .isInstanceOf(InvalidDestinationException.class)
                .hasMessageContaining("keeps its own place");
        assertThatThrownBy(() -> connection.createConnectionConsumer(topic, null, () -> null, 1))
                .hasMessageContaining("keeps its own place");
    }

    private void publish(String... texts) throws JMSException {
        MessageProducer producer = session.createProducer(session.createTopic("rows"));
        for (String text : texts) {
            producer.send(session.createTextMessage(text));
        }
    }

    private List<Message> read(String topic) throws JMSException {
        List<Message> messages = new ArrayList<>();
        try (MessageConsumer consumer = session.createConsumer(session.createTopic(topic))) {
            for (Message message; (message = consumer.receiveNoWait()) != null; ) {
                messages.add(message);
            }
        }
        return messages;
    }
}
