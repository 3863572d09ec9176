package dev.detent.it.jms;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import jakarta.jms.BytesMessage;
import jakarta.jms.DeliveryMode;
import jakarta.jms.InvalidDestinationException;
import jakarta.jms.InvalidSelectorException;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.QueueBrowser;
import jakarta.jms.Session;
import java.util.ArrayList;
import java.util.Enumeration;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class QueueTest extends JmsFixture {
    @Test
    void messagesArriveOnceAndInOrder() throws Exception {
        send(QUEUE, numbers(200));

        assertThat(drain(elsewhere(QUEUE))).containsExactly(numbers(200));
    }

    @Test
    void headersArriveAsTheyWereStamped() throws Exception {
        Message sent = session.createTextMessage("a");
        sent.setJMSReplyTo(OTHER_QUEUE);
        session.createProducer(null).send(QUEUE, sent, DeliveryMode.NON_PERSISTENT, 7, 600_000);

        Message received = next(elsewhere(QUEUE));

        assertThat(received.getJMSMessageID()).isEqualTo(sent.getJMSMessageID()).matches("ID:[0-9a-f]{48}");
        assertThat(received.getJMSDestination()).isEqualTo(QUEUE);
        assertThat(received.getJMSReplyTo()).isEqualTo(OTHER_QUEUE);
        assertThat(received.getJMSDeliveryMode()).isEqualTo(DeliveryMode.NON_PERSISTENT);
        assertThat(received.getJMSPriority()).isEqualTo(7);
        assertThat(received.getJMSExpiration()).isEqualTo(sent.getJMSTimestamp() + 600_000);
    }

    @Test
    void messagesLargerThanEveryWindowGetThrough() throws Exception {
        byte[] body = new byte[6 << 20];
        new Random(1).nextBytes(body);
        BytesMessage message = session.createBytesMessage();
        message.writeBytes(body);
        MessageConsumer consumer = elsewhere(QUEUE);

        for (int i = 0; i < 3; i++) {
            session.createProducer(QUEUE).send(message);
        }

        for (int i = 0; i < 3; i++) {
            assertThat(next(consumer).getBody(byte[].class)).isEqualTo(body);
        }
    }

    @Test
    void higherPrioritiesComeFirst() throws Exception {
        MessageProducer producer = session.createProducer(QUEUE);
        for (int priority : new int[] {4, 0, 9, 5}) {
            producer.send(session.createTextMessage("p" + priority), DeliveryMode.PERSISTENT, priority, 0);
        }

        assertThat(drain(session.createConsumer(QUEUE))).containsExactly("p9", "p5", "p4", "p0");
    }

    @Test
    void anExpiredMessageIsNotDelivered() throws Exception {
        session.createProducer(QUEUE).send(session.createTextMessage("brief"), DeliveryMode.PERSISTENT, 4, 20);
        send(QUEUE, "lasting");

        eventually(() -> browse(session.createBrowser(QUEUE)).size() == 1);

        assertThat(drain(session.createConsumer(QUEUE))).containsExactly("lasting");
    }

    @Test
    void aSelectorLeavesOtherMessagesInPlace() throws Exception {
        for (int i = 0; i < 5; i++) {
            Message message = session.createTextMessage("m" + i);
            message.setIntProperty("n", i);
            session.createProducer(QUEUE).send(message);
        }

        assertThat(browse(session.createBrowser(QUEUE, "n > 2"))).containsExactly("m3", "m4");
        assertThat(drain(session.createConsumer(QUEUE, "n = 1 OR n = 3"))).containsExactly("m1", "m3");
        assertThat(drain(session.createConsumer(QUEUE, ""))).containsExactly("m0", "m2", "m4");
    }

    @Test
    void badSelectorsAndDestinationsAreRefusedAtCreation() {
        assertThatThrownBy(() -> session.createConsumer(QUEUE, "n >")).isInstanceOf(InvalidSelectorException.class);
        assertThatThrownBy(() -> session.createBrowser(QUEUE, "n >")).isInstanceOf(InvalidSelectorException.class);
        assertThatThrownBy(() -> session.createConsumer(null)).isInstanceOf(InvalidDestinationException.class);
        assertThatThrownBy(() -> session.createBrowser(null)).isInstanceOf(InvalidDestinationException.class);
        assertThatThrownBy(() -> session.createQueue("")).isInstanceOf(InvalidDestinationException.class);
        assertThatThrownBy(() -> session.createTopic(null)).isInstanceOf(InvalidDestinationException.class);
    }

    @Test
    void aProducerChecksItsArguments() throws Exception {
        Message message = session.createMessage();
        MessageProducer bound = session.createProducer(QUEUE);
        MessageProducer unbound = session.createProducer(null);

        assertThatThrownBy(() -> bound.send(QUEUE, message)).isInstanceOf(UnsupportedOperationException.class);
        assertThatThrownBy(() -> unbound.send(message)).isInstanceOf(UnsupportedOperationException.class);
        assertThatThrownBy(() -> unbound.send(null, message)).isInstanceOf(InvalidDestinationException.class);
        assertThatThrownBy(() -> bound.setPriority(10)).hasMessageContaining("priority");
        assertThatThrownBy(() -> bound.send(message, 3, 4, 0)).hasMessageContaining("delivery mode");
        assertThatThrownBy(() -> bound.setTimeToLive(-1)).hasMessageContaining("time to live");
        assertThatThrownBy(() -> bound.setDeliveryDelay(-1)).hasMessageContaining("0 or more");
    }

    @Test
    void aBrowserSeesADeepQueueAndWhatItsConnectionFetchedAhead() throws Exception {
        Session sender = connection.createSession(Session.SESSION_TRANSACTED);
        String[] texts = numbers(5000);
        send(sender, QUEUE, texts);
        sender.commit();
        MessageConsumer consumer = session.createConsumer(QUEUE);
        take(consumer, 100);
        List<String> rest = List.of(texts).subList(100, texts.length);

        assertThat(browse(session.createBrowser(QUEUE))).isEqualTo(rest);
        assertThat(drain(consumer)).isEqualTo(rest);
    }

    private static List<String> browse(QueueBrowser browser) throws JMSException {
        List<String> seen = new ArrayList<>();
        for (Enumeration<?> messages = browser.getEnumeration(); messages.hasMoreElements(); ) {
            seen.add(describe((Message) messages.nextElement()));
        }
        return seen;
    }
}
