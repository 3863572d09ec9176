package dev.detent.it.jms;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import jakarta.jms.InvalidDestinationException;
import jakarta.jms.MessageConsumer;
import java.util.List;
import org.junit.jupiter.api.Test;

class DestinationNameTest extends JmsFixture {
    @Test
    void wildcardsStandForWholeLevels() throws Exception {
        MessageConsumer one = subscribe("prices/+/gold");
        MessageConsumer any = subscribe("topic://prices/#");
        MessageConsumer literal = subscribe("prices/e+");

        for (String name : List.of("prices", "prices/eu", "prices/eu/gold", "prices/eu/uk/gold", "news/eu/gold")) {
            send(session.createTopic(name), name);
        }

        assertThat(next(one).getJMSDestination()).isEqualTo(session.createTopic("prices/eu/gold"));
        assertThat(drain(one)).isEmpty();
        assertThat(drain(any)).containsExactly("prices", "prices/eu", "prices/eu/gold", "prices/eu/uk/gold");
        assertThat(drain(literal)).isEmpty();
    }

    @Test
    void nothingCanBePublishedToAWildcard() {
        assertThatThrownBy(() -> send(session.createTopic("prices/#"), "a"))
                .isInstanceOf(InvalidDestinationException.class);
    }

    @Test
    void aUriReachesTheQueueOfItsName() throws Exception {
        send(session.createQueue("queue:///orders?targetClient=1"), "a");

        assertThat(drain(session.createConsumer(QUEUE))).containsExactly("a");
        assertThatThrownBy(() -> send(session.createQueue("queue://QM1/orders"), "b"))
                .isInstanceOf(InvalidDestinationException.class)
                .hasMessageContaining("knows no way to the queue orders at QM1");
    }

    private MessageConsumer subscribe(String name) throws Exception {
        return session.createConsumer(session.createTopic(name));
    }
}
