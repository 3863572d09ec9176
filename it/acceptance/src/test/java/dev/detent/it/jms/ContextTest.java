package dev.detent.it.jms;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import jakarta.jms.DeliveryMode;
import jakarta.jms.Destination;
import jakarta.jms.IllegalStateRuntimeException;
import jakarta.jms.InvalidClientIDRuntimeException;
import jakarta.jms.InvalidDestinationRuntimeException;
import jakarta.jms.InvalidSelectorRuntimeException;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSProducer;
import jakarta.jms.JMSRuntimeException;
import jakarta.jms.Message;
import jakarta.jms.MessageFormatRuntimeException;
import jakarta.jms.MessageNotWriteableRuntimeException;
import jakarta.jms.TemporaryQueue;
import java.io.Serializable;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ContextTest extends JmsFixture {
    @Test
    void sendsAndReceivesEachKindOfBody() {
        JMSContext context = context(JMSContext.AUTO_ACKNOWLEDGE);
        context.createProducer()
                .send(QUEUE, "text")
                .send(QUEUE, new byte[] {1, 2})
                .send(QUEUE, Map.<String, Object>of("a", 1))
                .send(QUEUE, new UUID(1, 2));
        JMSConsumer consumer = context.createConsumer(QUEUE);

        assertThat(consumer.receiveBody(String.class)).isEqualTo("text");
        assertThat(consumer.receiveBody(byte[].class, PATIENCE_MILLIS)).containsExactly(1, 2);
        assertThat(consumer.receiveBodyNoWait(Object.class)).isEqualTo(Map.of("a", 1));
        assertThat(consumer.receiveBody(Serializable.class)).isEqualTo(new UUID(1, 2));
        assertThat(consumer.receiveBodyNoWait(String.class)).isNull();
    }

    @Test
    void aProducersOptionsHeadersAndPropertiesOverrideTheMessages() throws Exception {
        Message message = session.createMessage();
        message.setJMSType("kept");
        message.setJMSCorrelationID("replaced");
        message.setStringProperty("size", "replaced");
        message.setBooleanProperty("kept", true);
        context(JMSContext.AUTO_ACKNOWLEDGE)
                .createProducer()
                .setPriority(7)
                .setDeliveryMode(DeliveryMode.NON_PERSISTENT)
                .setJMSCorrelationIDAsBytes(new byte[] {9})
                .setJMSReplyTo(OTHER_QUEUE)
                .setProperty("size", 3)
                .send(QUEUE, message);

        Message received = next(session.createConsumer(QUEUE));
        assertThat(received.getJMSPriority()).isEqualTo(7);
        assertThat(received.getJMSDeliveryMode()).isEqualTo(DeliveryMode.NON_PERSISTENT);
        assertThat(received.getJMSCorrelationIDAsBytes()).containsExactly(9);
        assertThat(received.getJMSReplyTo()).isEqualTo(OTHER_QUEUE);
        assertThat(received.getJMSType()).isEqualTo("kept");
        assertThat(received.getObjectProperty("size")).isEqualTo(3);
        assertThat(received.getBooleanProperty("kept")).isTrue();
    }

    @Test
    void aProducersPropertyNamesAreALiveReadOnlyView() {
        JMSProducer producer = context(JMSContext.AUTO_ACKNOWLEDGE).createProducer();
        Set<String> names = producer.getPropertyNames();

        producer.setProperty("a", 1).clearProperties().setProperty("b", "2");

        assertThat(names).containsExactly("b");
        assertThat(producer.getLongProperty("b")).isEqualTo(2);
        assertThatThrownBy(names::clear).isInstanceOf(UnsupportedOperationException.class);
    }

    @ParameterizedTest
    @ValueSource(ints = {JMSContext.AUTO_ACKNOWLEDGE, JMSContext.DUPS_OK_ACKNOWLEDGE})
    void aBodyThatDoesNotFitComesAgainFirstAndUnflagged(int mode) throws Exception {
        for (Destination source : new Destination[] {QUEUE, TOPIC}) {
            JMSConsumer consumer = context(mode).createConsumer(source);
            send(source, numbers(20));
            for (String expected : numbers(20)) {
                assertThatThrownBy(() -> consumer.receiveBody(byte[].class))
                        .isInstanceOf(MessageFormatRuntimeException.class);
                assertThat(describe(consumer.receive())).isEqualTo(expected);
            }
            assertThat(consumer.receiveNoWait()).isNull();
        }
    }

    @Test
    void aBodyThatDoesNotFitOutlivesItsConsumer() throws Exception {
        send(QUEUE, "a", "b");
        try (JMSContext context = factory.createContext()) {
            JMSConsumer consumer = context.createConsumer(QUEUE);
            assertThat(consumer.receiveBody(String.class)).isEqualTo("a");
            assertThatThrownBy(() -> consumer.receiveBody(Map.class)).isInstanceOf(MessageFormatRuntimeException.class);
        }
        assertThat(drain(session.createConsumer(QUEUE))).containsExactly("b");
    }

    @ParameterizedTest
    @ValueSource(ints = {JMSContext.CLIENT_ACKNOWLEDGE, JMSContext.SESSION_TRANSACTED})
    void aBodyThatDoesNotFitIsConsumedIfTheApplicationDecides(int mode) throws Exception {
        send(QUEUE, "a", "b");
        JMSContext context = context(mode);
        JMSConsumer consumer = context.createConsumer(QUEUE);

        assertThatThrownBy(() -> consumer.receiveBody(Map.class)).isInstanceOf(MessageFormatRuntimeException.class);
        assertThat(consumer.receiveBody(String.class)).isEqualTo("b");

        Runnable undo = context.getTransacted() ? context::rollback : context::recover;
        undo.run();
        assertThat(describe(consumer.receive())).isEqualTo("a#2");
        Runnable settle = context.getTransacted() ? context::commit : context::acknowledge;
        settle.run();
        context.close();
        assertThat(drain(session.createConsumer(QUEUE))).containsExactly("b#2");
    }

    @Test
    void receiveBodyRefusesAStreamAndAMessageWithNoBody() throws Exception {
        JMSContext context = context(JMSContext.CLIENT_ACKNOWLEDGE);
        context.createProducer()
                .send(QUEUE, context.createStreamMessage())
                .send(QUEUE, context.createMessage())
                .send(QUEUE, (String) null);
        JMSConsumer consumer = context.createConsumer(QUEUE);

        for (int i = 0; i < 3; i++) {
            assertThatThrownBy(() -> consumer.receiveBody(Object.class))
                    .isInstanceOf(MessageFormatRuntimeException.class);
        }
    }

    @Test
    void withoutAutoStartDeliveryWaitsForStart() throws Exception {
        send(QUEUE, "a");
        JMSContext context = context(JMSContext.AUTO_ACKNOWLEDGE);
        context.setAutoStart(false);
        JMSConsumer consumer = context.createConsumer(QUEUE);

        assertThat(consumer.receiveNoWait()).isNull();
        context.start();
        assertThat(consumer.receiveBodyNoWait(String.class)).isEqualTo("a");
    }

    @Test
    void theConnectionClosesWithItsLastContext() throws Exception {
        JMSContext first = context(JMSContext.AUTO_ACKNOWLEDGE);
        first.setClientID("billing");
        TemporaryQueue replies = first.createTemporaryQueue();
        try (JMSContext second = first.createContext(JMSContext.CLIENT_ACKNOWLEDGE)) {
            first.close();
            first.close();

            assertThatThrownBy(first::getClientID).isInstanceOf(IllegalStateRuntimeException.class);
            assertThatThrownBy(() -> context(JMSContext.AUTO_ACKNOWLEDGE).setClientID("billing"))
                    .isInstanceOf(InvalidClientIDRuntimeException.class);
            second.createProducer().send(replies, "a");
            assertThat(second.createConsumer(replies).receiveBody(String.class)).isEqualTo("a");
        }
        assertThat(connect("billing").getClientID()).isEqualTo("billing");
    }

    @Test
    void aListenerMayNeitherStopNorCloseItsContext() throws Exception {
        JMSContext context = context(JMSContext.AUTO_ACKNOWLEDGE);
        CompletableFuture<Message> checked = new CompletableFuture<>();
        context.createConsumer(QUEUE).setMessageListener(listener(message -> {
            assertThatThrownBy(context::stop).isInstanceOf(IllegalStateRuntimeException.class);
            assertThatThrownBy(context::close).isInstanceOf(IllegalStateRuntimeException.class);
            checked.complete(message);
        }));

        context.createProducer().send(QUEUE, "a");

        assertThat(describe(checked.get())).isEqualTo("a");
        assertThat(context.getSessionMode()).isEqualTo(JMSContext.AUTO_ACKNOWLEDGE);
    }

    @Test
    void eachFailureHasItsUncheckedType() throws Exception {
        JMSContext context = context(JMSContext.AUTO_ACKNOWLEDGE);
        JMSProducer producer = context.createProducer().setProperty("a", 1).send(QUEUE, "a");
        Message received = context.createConsumer(QUEUE).receive();

        assertThatThrownBy(() -> producer.send(QUEUE, received))
                .isInstanceOf(MessageNotWriteableRuntimeException.class);
        assertThatThrownBy(() -> producer.send(QUEUE, (Message) null))
                .isInstanceOf(MessageFormatRuntimeException.class);
        assertThatThrownBy(() -> producer.send(null, "a")).isInstanceOf(InvalidDestinationRuntimeException.class);
        assertThatThrownBy(() -> context.createConsumer(QUEUE, "a ="))
                .isInstanceOf(InvalidSelectorRuntimeException.class);
        assertThatThrownBy(context::commit).isInstanceOf(IllegalStateRuntimeException.class);
        assertThatThrownBy(() -> context.setClientID("late")).isInstanceOf(IllegalStateRuntimeException.class);
        assertThatThrownBy(() -> factory.createContext(99)).isExactlyInstanceOf(JMSRuntimeException.class);
    }
}
