package dev.detent.it.delivery;

import static dev.detent.it.delivery.Post.DEAD_LETTERS;
import static dev.detent.it.delivery.Post.QUEUE;
import static dev.detent.it.delivery.Post.count;
import static dev.detent.it.delivery.Post.define;
import static dev.detent.it.delivery.Post.deliveries;
import static dev.detent.it.delivery.Post.next;
import static dev.detent.it.delivery.Post.patiently;
import static dev.detent.it.delivery.Post.send;
import static dev.detent.it.delivery.Post.take;
import static dev.detent.wire.Bounds.PIECE_BYTES;
import static org.assertj.core.api.Assertions.assertThat;

import jakarta.jms.DeliveryMode;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.Session;
import jakarta.jms.Topic;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A message that travels in pieces behaves as any other. */
class LargeMessageTest extends ServerFixture {
    private static final Bulk LARGE = new Bulk(5 * PIECE_BYTES / 2);

    /** More than the headers of these messages take. */
    private static final int HEADER_ROOM = 96;

    /** The limit is on headers and body together, so this tries every size that could land on it. */
    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void everySizeAroundTheEndOfAPieceArrivesWhole(int pieces) throws Exception {
        Session session = connection.createSession();
        MessageProducer producer = session.createProducer(QUEUE);
        MessageConsumer consumer = session.createConsumer(QUEUE);

        for (int size = pieces * PIECE_BYTES - HEADER_ROOM; size <= pieces * PIECE_BYTES + 1; size++) {
            producer.send(new Bulk(size).in(session));
            new Bulk(size).check(next(consumer));
        }
    }

    @Test
    void isBrowsedSelectedAndKeptOverARestartInItsPlace() throws Exception {
        Session session = connection.createSession();
        send(connection, "before");
        session.createProducer(QUEUE).send(LARGE.in(session));
        send(connection, "after");
        restart();
        session = connection.createSession();

        List<?> browsed =
                Collections.list((Enumeration<?>) session.createBrowser(QUEUE).getEnumeration());

        assertThat(browsed).hasSize(3);
        LARGE.check((Message) browsed.get(1));
        LARGE.check(next(session.createConsumer(QUEUE, "size > 0")));
        assertThat(take(session.createConsumer(QUEUE), 2)).containsExactly("before", "after");
    }

    @Test
    void aRolledBackSendIsGoneAndARolledBackReceiveComesAgain() throws Exception {
        Session session = transacted();
        MessageProducer producer = session.createProducer(QUEUE);
        MessageConsumer consumer = session.createConsumer(QUEUE);
        producer.send(new Bulk(3 * PIECE_BYTES).in(session));
        session.rollback();
        producer.send(LARGE.in(session));
        session.commit();

        LARGE.check(next(consumer));
        session.rollback();
        Message again = next(consumer);
        session.commit();

        LARGE.check(again);
        assertThat(deliveries(again)).isEqualTo(2);
        assertThat(consumer.receiveNoWait()).isNull();
    }

    @ParameterizedTest
    @ValueSource(ints = {DeliveryMode.PERSISTENT, DeliveryMode.NON_PERSISTENT})
    void isDeadLetteredWhole(int mode) throws Exception {
        define(data, Map.of("BOTHRESH", "1"));
        Session session = transacted();
        session.createProducer(QUEUE).send(LARGE.in(session), mode, Message.DEFAULT_PRIORITY, 0);
        session.commit();
        next(session.createConsumer(QUEUE));
        session.rollback();
        patiently().until(() -> count(data, DEAD_LETTERS, "CURDEPTH") == 1);
        if (mode == DeliveryMode.PERSISTENT) {
            restart();
        }

        Message dead = next(transacted().createConsumer(DEAD_LETTERS));

        LARGE.check(dead);
        assertThat(dead.getStringProperty("JMS_Detent_DeadLetterOrigin")).contains("orders");
    }

    @Test
    void staysForOneSubscriberAfterAnotherHasConsumedIt() throws Exception {
        Session session = connection.createSession();
        Topic topic = session.createTopic("scans");
        MessageConsumer early = session.createConsumer(topic);
        session.createSharedDurableConsumer(topic, "late").close();
        session.createProducer(topic).send(LARGE.in(session));

        LARGE.check(next(early));
        restart();
        LARGE.check(next(transacted().createSharedDurableConsumer(topic, "late")));
    }
}
