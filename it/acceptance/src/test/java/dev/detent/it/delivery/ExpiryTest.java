package dev.detent.it.delivery;

import static jakarta.jms.DeliveryMode.NON_PERSISTENT;
import static jakarta.jms.DeliveryMode.PERSISTENT;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.detent.jms.DetentConnectionFactory;
import dev.detent.jms.destination.DetentQueue;
import dev.detent.jms.destination.DetentTopic;
import dev.detent.wire.AdminCommand.Subject;
import dev.detent.wire.BranchId;
import jakarta.jms.Destination;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.Queue;
import jakarta.jms.Session;
import jakarta.jms.Topic;
import jakarta.jms.TransactionRolledBackException;
import jakarta.jms.XAConnection;
import jakarta.jms.XASession;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ExpiryTest extends ServerFixture {
    private static final Queue QUEUE = new DetentQueue("orders");
    private static final Topic TOPIC = new DetentTopic("prices");
    private static final long PATIENCE_MILLIS = 30_000;

    @ParameterizedTest
    @CsvSource({"0, 600000", "900000, 600000", "300000, 300000"})
    void aConsumerSeesTheTimeOfSendingPlusTheCappedLifetime(long asked, long lifetime) throws Exception {
        mqsc("DEFINE QLOCAL('orders') CUSTOM('CAPEXPRY(6000)')");
        Session session = connection.createSession();
        Message sent = session.createMessage();
        session.createProducer(QUEUE).send(sent, PERSISTENT, 4, asked);

        Message received = session.createConsumer(QUEUE).receiveNoWait();

        assertThat(received.getJMSExpiration()).isEqualTo(sent.getJMSTimestamp() + lifetime);
        assertThat(sent.getJMSExpiration()).isEqualTo(asked == 0 ? 0 : sent.getJMSTimestamp() + asked);
    }

    @ParameterizedTest
    @CsvSource({"false, " + PERSISTENT, "false, " + NON_PERSISTENT, "true, " + PERSISTENT, "true, " + NON_PERSISTENT})
    void aDelayBeyondTheCapFailsThatSendAlone(boolean transacted, int deliveryMode) throws Exception {
        mqsc("DEFINE QLOCAL('orders') CAPEXPRY(6000)");
        Session session = transacted ? transacted() : connection.createSession();
        MessageProducer producer = session.createProducer(QUEUE);
        producer.setDeliveryMode(deliveryMode);
        producer.send(session.createMessage()); // Later sends to the queue may be pipelined.
        producer.setDeliveryDelay(600_001);

        assertThatThrownBy(() -> producer.send(session.createMessage()))
                .isInstanceOf(JMSException.class)
                .hasMessageContaining("CAPEXPRY");

        if (transacted) {
            session.commit();
        }
        assertThat(row(Subject.QUEUE_STATUS, "orders")).containsEntry("CURDEPTH", "1");
    }

    @ParameterizedTest
    @CsvSource({"false, " + PERSISTENT, "false, " + NON_PERSISTENT, "true, " + PERSISTENT, "true, " + NON_PERSISTENT})
    void aDelayThatOnlyOneSubscriptionsCapForbidsIsNotRefusedInSilence(boolean transacted, int deliveryMode)
            throws Exception {
        mqsc("DEFINE QLOCAL('orders') CAPEXPRY(6000)");
        mqsc("DEFINE SUB(URGENT) TOPICSTR('prices') DEST('orders') SELECTOR('urgent')");
        CompletableFuture<JMSException> heard = new CompletableFuture<>();
        connection.setExceptionListener(heard::complete);
        Session session = transacted ? transacted() : connection.createSession();
        MessageProducer producer = session.createProducer(TOPIC);
        producer.setDeliveryMode(deliveryMode);
        producer.setDeliveryDelay(600_001);
        producer.send(session.createMessage());
        Message urgent = session.createMessage();
        urgent.setBooleanProperty("urgent", true);

        if (transacted) {
            producer.send(urgent);
            assertThatThrownBy(session::commit)
                    .isInstanceOf(TransactionRolledBackException.class)
                    .hasMessageContaining("CAPEXPRY");
        } else if (deliveryMode == PERSISTENT) {
            assertThatThrownBy(() -> producer.send(urgent)).hasMessageContaining("CAPEXPRY");
        } else {
            producer.send(urgent);
            connection.close();
            assertThat(heard.get(PATIENCE_MILLIS, MILLISECONDS)).hasMessageContaining("CAPEXPRY");
        }
    }

    @Test
    void aSenderGetsItsReportAndTheExpiryQueueTheMessage() throws Exception {
        mqsc("DEFINE QLOCAL('orders') CAPEXPRY(1) EXPQNAME('expired')");
        Session session = connection.createSession();
        Message sent = session.createTextMessage("ten bolts");
        sent.setJMSReplyTo(session.createTemporaryQueue());
        sent.setIntProperty("JMS_IBM_Report_Expiration", 14680064);
        session.createProducer(QUEUE).send(sent);

        Message report = session.createConsumer(sent.getJMSReplyTo()).receive(PATIENCE_MILLIS);
        Message kept = session.createConsumer(session.createQueue("expired")).receive(PATIENCE_MILLIS);

        assertThat(report.getJMSCorrelationID()).isEqualTo(sent.getJMSMessageID());
        assertThat(report.getIntProperty("JMS_IBM_Feedback")).isEqualTo(258);
        assertThat(report.getBody(String.class)).isEqualTo("ten bolts");
        assertThat(kept.getJMSMessageID()).isEqualTo(sent.getJMSMessageID());
        assertThat(kept.getJMSExpiration()).isZero();
    }

    @ParameterizedTest
    @CsvSource({"false, false", "true, false", "true, true"})
    void whatExpiresInAnIdleClientsBufferLeavesTheDepth(boolean isTopic, boolean stopped) throws Exception {
        Session session = connection.createSession();
        Destination source = isTopic ? TOPIC : QUEUE;
        MessageConsumer consumer = session.createConsumer(source);
        MessageProducer producer = session.createProducer(source);
        for (int i = 0; i < 200; i++) { // A quick consumer earns the credit to fetch ahead.
            producer.send(session.createMessage(), NON_PERSISTENT, 4, 0);
            assertThat(consumer.receive(PATIENCE_MILLIS)).isNotNull();
        }
        if (stopped) {
            connection.stop();
        }

        producer.send(session.createTextMessage("lives"), PERSISTENT, 4, 0);
        producer.send(session.createTextMessage("lives long"), PERSISTENT, 4, 3_600_000);
        producer.send(session.createTextMessage("dies"), PERSISTENT, 4, 300);

        awaitCounts(isTopic ? Subject.SUBSCRIPTION_STATUS : Subject.QUEUE_STATUS, isTopic ? "*" : "orders", 2, 1);
        connection.start();
        for (String text : List.of("lives", "lives long")) {
            Message message = consumer.receiveNoWait();
            assertThat(message.getBody(String.class)).isEqualTo(text);
            assertThat(message.getJMSRedelivered()).isFalse();
        }
        assertThat(consumer.receiveNoWait()).isNull();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aMessageHeldByAPreparedTransactionWaitsForItsOutcome(boolean commits) throws Exception {
        Xid xid = new BranchId(1, "01", "01");
        try (XAConnection xa = new DetentConnectionFactory(server.url()).createXAConnection()) {
            XASession session = xa.createXASession();
            MessageConsumer consumer = session.createConsumer(QUEUE);
            xa.start();
            session.getXAResource().start(xid, XAResource.TMNOFLAGS);
            Session sender = connection.createSession();
            MessageProducer producer = sender.createProducer(QUEUE);
            producer.send(sender.createMessage(), PERSISTENT, 4, 3000);
            assertThat(consumer.receiveNoWait()).isNotNull();
            session.getXAResource().end(xid, XAResource.TMSUCCESS);
            session.getXAResource().prepare(xid);
            producer.send(sender.createTextMessage("expires after the held one"), PERSISTENT, 4, 3000);
        }
        awaitCounts(Subject.QUEUE_STATUS, "orders", 1, 1);
        restart();
        awaitCounts(Subject.QUEUE_STATUS, "orders", 1, 0);

        try (XAConnection xa = new DetentConnectionFactory(server.url()).createXAConnection()) {
            XAResource resource = xa.createXASession().getXAResource();
            if (commits) {
                resource.commit(xid, false);
            } else {
                resource.rollback(xid);
            }
        }

        awaitCounts(Subject.QUEUE_STATUS, "orders", 0, commits ? 0 : 1);
    }

    private void awaitCounts(Subject subject, String name, int depth, int expired) {
        await().atMost(Duration.ofMillis(PATIENCE_MILLIS))
                .untilAsserted(() -> assertThat(row(subject, name))
                        .containsEntry("CURDEPTH", String.valueOf(depth))
                        .containsEntry("EXPIRED", String.valueOf(expired)));
    }
}
