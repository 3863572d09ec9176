package dev.detent.bench.client.message;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.detent.bench.client.flow.MessageForm;
import dev.detent.bench.client.flow.Route;
import dev.detent.bench.client.round.Shape;
import jakarta.jms.JMSException;
import java.util.Arrays;
import java.util.List;
import org.apache.activemq.command.ActiveMQBytesMessage;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TallyTest {
    private static final int SIZE = 64;

    private final Bodies bodies = new Bodies(SIZE);

    @Test
    void acceptsMessagesSharedBetweenConsumersInAnyOrder() {
        Tally first = received(2, 0);
        Tally second = received(1);
        second.record(bodies.stamped(1, 0));

        assertThatCode(() -> Tally.audit(List.of(first, second), List.of(3, 1))).doesNotThrowAnyException();
    }

    @Test
    void catchesALostMessage() {
        assertAuditFails("message 1 of producer 0 never arrived", 3, received(0, 2));
        assertAuditFails("message 2 of producer 0 never arrived", 3, received(0, 1));
    }

    @Test
    void catchesARepeatAtOneConsumer() {
        assertThatIllegalStateException()
                .isThrownBy(() -> received(0, 1, 1))
                .withMessage("message 1 of producer 0 arrived twice");
    }

    @Test
    void catchesARepeatAtAnotherConsumerThatMakesUpTheCount() {
        assertAuditFails("message 1 of producer 0 arrived twice", 3, received(0, 1), received(1));
    }

    @Test
    void catchesAMessageThatWasNeverSent() {
        assertAuditFails("message 5 of producer 0 was never sent", 2, received(0, 1, 5));
    }

    @Test
    void catchesDamageToAnyByte() {
        for (int position = 0; position < SIZE; position++) {
            byte[] body = bodies.stamped(0, 0).clone();
            body[position] ^= 1;
            Tally tally = received();

            assertThatIllegalStateException().as("byte %d", position).isThrownBy(() -> {
                tally.record(body);
                Tally.audit(List.of(tally), List.of(1, 0));
            });
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {SIZE - 1, SIZE + 1})
    void catchesABodyOfTheWrongLength(int length) throws JMSException {
        ActiveMQBytesMessage message = new ActiveMQBytesMessage();
        message.writeBytes(Arrays.copyOf(bodies.stamped(0, 0), length));
        message.reset();

        assertThatIllegalStateException()
                .isThrownBy(() -> received().record(message))
                .withMessage("a body of 64 bytes arrived with " + length);
    }

    @Test
    void expectsEveryMessageAtEachSubscriberOfATopic() {
        List<List<Tally>> audiences = new Route("t", Route.Kind.TOPIC, MessageForm.BYTES, Shape.flow(1, 2, SIZE))
                .audiences(List.of(received(0, 1), received(0)));

        assertThatIllegalStateException()
                .isThrownBy(() -> audiences.forEach(audience -> Tally.audit(audience, List.of(2))))
                .withMessage("message 1 of producer 0 never arrived");
    }

    private Tally received(int... sequences) {
        Tally tally = new Tally(2, SIZE);
        for (int sequence : sequences) {
            tally.record(bodies.stamped(0, sequence));
        }
        return tally;
    }

    private static void assertAuditFails(String message, int sent, Tally... audience) {
        assertThatIllegalStateException()
                .isThrownBy(() -> Tally.audit(List.of(audience), List.of(sent, 0)))
                .withMessage(message);
    }
}
