package dev.detent.bridge.broker;

import static java.util.concurrent.TimeUnit.HOURS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.jms.Forwarding;
import dev.detent.jms.Forwarding.Taken;
import dev.detent.jms.destination.DetentDestination;
import dev.detent.wire.Address;
import dev.detent.wire.settings.Settings;
import jakarta.jms.Connection;
import jakarta.jms.DeliveryMode;
import jakarta.jms.Destination;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.Session;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class DetentBrokerTest {
    private final Broker broker = new DetentBroker(Settings.of(Map.of("url", "detent:embedded:memory"), "the test"));
    private Connection connection;
    private Session session;
    private MessageProducer producer;
    private MessageConsumer consumer;

    @BeforeEach
    void connect() throws JMSException {
        connection = broker.connect();
        session = connection.createSession(Session.SESSION_TRANSACTED);
        producer = session.createProducer(session.createTemporaryQueue());
        consumer = session.createConsumer(producer.getDestination());
        connection.start();
    }

    @AfterEach
    void close() throws JMSException {
        connection.close();
    }

    @Test
    void aRollbackNeitherDelaysNorDeadLettersAMessage() throws JMSException {
        producer.send(session.createTextMessage("first"));
        producer.send(session.createTextMessage("second"));
        session.commit();

        for (int i = 0; i < 15; i++) {
            assertThat(broker.take(consumer, 0).message().getBody(String.class)).isEqualTo("first");
            session.rollback();
        }
    }

    @Test
    void tellsTheLifetimeThatIsLeft() throws JMSException {
        producer.send(session.createMessage(), DeliveryMode.PERSISTENT, 4, HOURS.toMillis(2));
        producer.send(session.createMessage());
        session.commit();

        assertThat(broker.take(consumer, 0).nanosLeft()).isBetween(HOURS.toNanos(1), HOURS.toNanos(2));
        assertThat(broker.take(consumer, 0).nanosLeft()).isEqualTo(Forwarding.UNLIMITED);
    }

    @Test
    void keepsPropertiesThatOnlyAnotherProviderAllows() throws JMSException {
        Message message = session.createMessage();
        broker.setProperty(message, "content-type", "text/plain");
        broker.setProperty(message, "_AMQ_DUPL_ID", new byte[] {1, -2});
        producer.send(message);
        session.commit();

        Taken taken = broker.take(consumer, 0);

        assertThat(taken.message().getStringProperty("content-type")).isEqualTo("text/plain");
        assertThat(taken.message().getObjectProperty("_AMQ_DUPL_ID")).isEqualTo("01fe");
    }

    @ParameterizedTest
    @EnumSource(names = {"QUEUE", "TEMPORARY_QUEUE", "TEMPORARY_TOPIC"})
    void findsADestinationOfALinkedEngineAgain(Address.Kind kind) throws JMSException {
        Destination replyTo = DetentDestination.of(new Address(kind, "a", "far"));

        assertThat(broker.destination(session, PortableDestination.of(replyTo))).isEqualTo(replyTo);
    }
}
