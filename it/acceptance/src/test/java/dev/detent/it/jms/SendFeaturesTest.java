package dev.detent.it.jms;

import static org.assertj.core.api.Assertions.assertThat;

import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.QueueRequestor;
import jakarta.jms.QueueSession;
import jakarta.jms.Session;
import jakarta.jms.TopicRequestor;
import jakarta.jms.TopicSession;
import java.time.Duration;
import java.util.Collections;
import java.util.Enumeration;
import org.junit.jupiter.api.Test;

class SendFeaturesTest extends JmsFixture {
    @Test
    void aDelayedMessageWaitsWhileLaterOnesPass() throws Exception {
        MessageProducer producer = session.createProducer(QUEUE);
        producer.setDeliveryDelay(Duration.ofHours(1).toMillis());
        producer.send(session.createTextMessage("in an hour"));
        producer.setDeliveryDelay(50);
        Message soon = session.createTextMessage("soon");
        producer.send(soon);
        MessageConsumer consumer = session.createConsumer(QUEUE);

        Message received = next(consumer);

        assertThat(describe(received)).isEqualTo("soon");
        assertThat(received.getJMSDeliveryTime())
                .isEqualTo(soon.getJMSDeliveryTime())
                .isEqualTo(soon.getJMSTimestamp() + 50);
        assertThat(drain(consumer)).isEmpty();
    }

    @Test
    void requestorsGetTheirReplies() throws Exception {
        Session serving = connect(null).createSession();
        Listener echo = request -> send(serving, request.getJMSReplyTo(), "re " + describe(request));
        serving.createConsumer(QUEUE).setMessageListener(listener(echo));
        serving.createConsumer(TOPIC).setMessageListener(listener(echo));
        QueueRequestor byQueue = new QueueRequestor((QueueSession) connection.createSession(), QUEUE);
        TopicRequestor byTopic = new TopicRequestor((TopicSession) connection.createSession(), TOPIC);

        assertThat(describe(byQueue.request(session.createTextMessage("a")))).isEqualTo("re a");
        assertThat(describe(byTopic.request(session.createTextMessage("b")))).isEqualTo("re b");
        byQueue.close();
        byTopic.close();
    }

    @Test
    void aMessageCarriesEachPropertyThatTheMetadataNames() throws Exception {
        Message sent = session.createMessage();
        sent.setStringProperty("JMSXGroupID", "g");
        sent.setIntProperty("JMSXGroupSeq", 1);
        sent.setBooleanProperty("JMS_IBM_Last_Msg_In_Group", true);
        session.createProducer(QUEUE).send(sent);

        Message received = next(session.createConsumer(QUEUE));

        Enumeration<?> names = connection.getMetaData().getJMSXPropertyNames();
        assertThat(Collections.list(names).stream().map(Object::toString))
                .containsExactlyInAnyOrder("JMSXGroupID", "JMSXGroupSeq", "JMSXDeliveryCount", "JMSXUserID");
        assertThat(received.propertyExists("JMSXUserID")).as("without a login").isFalse();
        assertThat(received.getStringProperty("JMSXGroupID")).isEqualTo("g");
        assertThat(received.getIntProperty("JMSXGroupSeq")).isEqualTo(1);
        assertThat(received.getIntProperty("JMSXDeliveryCount")).isEqualTo(1);
        assertThat(received.getBooleanProperty("JMS_IBM_Last_Msg_In_Group")).isTrue();
    }
}
