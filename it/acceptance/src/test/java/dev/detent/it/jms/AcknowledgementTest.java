package dev.detent.it.jms;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import jakarta.jms.Connection;
import jakarta.jms.IllegalStateException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.Session;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AcknowledgementTest extends JmsFixture {
    @ParameterizedTest
    @ValueSource(ints = {Session.AUTO_ACKNOWLEDGE, Session.DUPS_OK_ACKNOWLEDGE})
    void closingKeepsWhatWasReceivedAndReturnsTheRestUnflagged(int mode) throws Exception {
        send(QUEUE, numbers(50));
        Connection first = connect(null);
        Session automatic = first.createSession(mode);
        take(automatic.createConsumer(QUEUE), 20);

        automatic.recover();
        first.close();

        assertThat(drain(elsewhere(QUEUE))).isEqualTo(List.of(numbers(50)).subList(20, 50));
    }

    @Test
    void recoverRepeatsWhatFollowedTheLastAcknowledgement() throws Exception {
        send(QUEUE, "a", "b", "c", "d");
        Session careful = connection.createSession(Session.CLIENT_ACKNOWLEDGE);
        MessageConsumer consumer = careful.createConsumer(QUEUE);
        next(consumer).acknowledge();
        take(consumer, 2);

        careful.recover();

        assertThat(drain(consumer)).containsExactly("b#2", "c#2", "d");
    }

    @Test
    void acknowledgingCoversTheWholeSessionAndItsClosedConsumers() throws Exception {
        send(QUEUE, "a", "b");
        send(OTHER_QUEUE, "x", "y");
        Session careful = connection.createSession(Session.CLIENT_ACKNOWLEDGE);
        MessageConsumer closed = careful.createConsumer(QUEUE);
        Message first = next(closed);
        closed.close();
        next(careful.createConsumer(OTHER_QUEUE));

        first.acknowledge();
        first.acknowledge();
        careful.close();

        assertThat(drain(elsewhere(QUEUE))).containsExactly("b");
        assertThat(drain(elsewhere(OTHER_QUEUE))).containsExactly("y");
    }

    @Test
    void closingASessionFlagsOnlyWhatItsApplicationSaw() throws Exception {
        send(QUEUE, "a", "b", "c", "d", "e");
        Session careful = connection.createSession(Session.CLIENT_ACKNOWLEDGE);
        MessageConsumer consumer = careful.createConsumer(QUEUE);
        take(consumer, 2);
        Message third = next(consumer);

        careful.close();

        assertThatThrownBy(third::acknowledge).isInstanceOf(IllegalStateException.class);
        assertThat(drain(elsewhere(QUEUE))).containsExactly("a#2", "b#2", "c#2", "d", "e");
    }

    @Test
    void aClosedConsumersMessagesStayWithItsSessionUntilRecovered() throws Exception {
        send(QUEUE, "a");
        Session careful = connection.createSession(Session.CLIENT_ACKNOWLEDGE);
        MessageConsumer consumer = careful.createConsumer(QUEUE);
        next(consumer);
        consumer.close();
        MessageConsumer other = elsewhere(QUEUE);
        assertThat(drain(other)).isEmpty();

        careful.recover();
        careful.recover();

        assertThat(drain(other)).containsExactly("a#2");
    }
}
