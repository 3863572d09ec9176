package dev.detent.it.delivery;

import static dev.detent.it.delivery.Post.DEAD_LETTERS;
import static dev.detent.it.delivery.Post.QUEUE;
import static dev.detent.it.delivery.Post.define;
import static dev.detent.it.delivery.Post.next;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import jakarta.jms.MessageFormatException;
import jakarta.jms.ObjectMessage;
import jakarta.jms.Session;
import java.io.Serializable;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class ObjectMessageTest extends ServerFixture {
    private static final AtomicInteger MADE = new AtomicInteger();

    /** Deserialising a record runs its constructor. */
    record Order(String part) implements Serializable {
        Order {
            MADE.incrementAndGet();
        }
    }

    @Test
    void anApplicationsClassIsReadOnlyByAFactoryThatAllowsItsPackage() throws Exception {
        define(data, Map.of("BOTHRESH", "1"));
        Session session = transacted();
        Order order = new Order("bolt");
        session.createProducer(QUEUE).send(session.createObjectMessage(order));
        session.commit();
        int madeBySender = MADE.get();

        ObjectMessage refused = (ObjectMessage) next(session.createConsumer(QUEUE, "JMSPriority + 1 = 5"));
        assertThatExceptionOfType(MessageFormatException.class)
                .isThrownBy(refused::getObject)
                .withMessageContainingAll(Order.class.getName(), "object-message.packages");
        session.rollback();
        Session trusting = connect("?object-message.packages=" + Order.class.getPackageName())
                .createSession();
        ObjectMessage allowed = (ObjectMessage) next(trusting.createConsumer(DEAD_LETTERS));

        assertThat(MADE)
                .as("objects made while the engine selected and moved it")
                .hasValue(madeBySender);
        assertThat(allowed.getObject()).isEqualTo(order);
        assertThat(MADE).hasValue(madeBySender + 1);
    }
}
