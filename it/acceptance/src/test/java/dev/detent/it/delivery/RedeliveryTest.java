package dev.detent.it.delivery;

import static dev.detent.it.delivery.Post.DEAD_LETTERS;
import static dev.detent.it.delivery.Post.GROUP;
import static dev.detent.it.delivery.Post.QUEUE;
import static dev.detent.it.delivery.Post.count;
import static dev.detent.it.delivery.Post.define;
import static dev.detent.it.delivery.Post.deliveries;
import static dev.detent.it.delivery.Post.message;
import static dev.detent.it.delivery.Post.next;
import static dev.detent.it.delivery.Post.patiently;
import static dev.detent.it.delivery.Post.send;
import static dev.detent.it.delivery.Post.take;
import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.jms.destination.DetentQueue;
import jakarta.jms.DeliveryMode;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.Queue;
import jakarta.jms.Session;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What becomes of a message whose delivery fails. */
class RedeliveryTest extends ServerFixture {
    @Test
    void theFirstRedeliveryIsImmediateAndInOrder() throws Exception {
        send(connection, "1", "2", "3", "4");
        Session session = transacted();
        MessageConsumer consumer = session.createConsumer(QUEUE);
        take(consumer, 3);

        session.rollback();

        assertThat(consumer.receiveNoWait().getBody(String.class)).isEqualTo("1");
        assertThat(take(consumer, 3)).containsExactly("2#2", "3#2", "4");
    }

    @Test
    void laterRedeliveriesWaitTwiceAsLongEachTime() throws Exception {
        send(connection, "m");
        Session session = transacted();
        MessageConsumer consumer = session.createConsumer(QUEUE);
        next(consumer);
        session.rollback();
        next(consumer);

        for (long millis = 100; millis <= 400; millis *= 2) {
            long start = System.nanoTime();
            session.rollback();
            next(consumer);
            // The engine's clock counts whole milliseconds.
            assertThat(Duration.ofNanos(System.nanoTime() - start)).isGreaterThan(Duration.ofMillis(millis - 2));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"b:1", "ungrouped"})
    void aBackOffHoldsUpOnlyItsOwnGroup(String bystander) throws Exception {
        send(connection, "a:1", "a:2", bystander);
        Session session = transacted();
        MessageConsumer consumer = session.createConsumer(QUEUE);

        // On a slow machine an early back-off can be over before the bystander is fetched.
        String text = textOf(next(consumer));
        while (text.equals("a:1")) {
            session.rollback();
            text = textOf(next(consumer));
        }

        assertThat(text).isEqualTo(bystander);
        assertThat(next(consumer).getBody(String.class)).isEqualTo("a:1");
        assertThat(take(consumer, 1)).containsExactly("a:2");
    }

    @ParameterizedTest
    @ValueSource(strings = {"rollback", "recover", "close"})
    void eachKindOfFailureCountsTowardsTheLimit(String failure) throws Exception {
        define(data, Map.of("BOTHRESH", "3"));
        send(connection, "poison");

        for (int attempt = 1; attempt <= 3; attempt++) {
            int mode = failure.equals("rollback") ? Session.SESSION_TRANSACTED : Session.CLIENT_ACKNOWLEDGE;
            try (Session session = connection.createSession(mode)) {
                assertThat(deliveries(next(session.createConsumer(QUEUE)))).isEqualTo(attempt);
                if (failure.equals("rollback")) {
                    session.rollback();
                } else if (failure.equals("recover")) {
                    session.recover();
                }
            }
        }

        assertThat(take(transacted().createConsumer(DEAD_LETTERS), 1)).containsExactly("poison");
        assertThat(count(data, QUEUE, "CURDEPTH")).isZero();
        assertThat(count(data, QUEUE, "DEADLETTERED")).isOne();
    }

    @Test
    void aListenerThatThrowsLosesOnlyThatMessageToTheDeadLetterQueue() throws Exception {
        define(data, Map.of("BOTHRESH", "3"));
        send(connection, "before", "poison", "after");
        List<String> seen = new CopyOnWriteArrayList<>();

        connection.createSession().createConsumer(QUEUE).setMessageListener(message -> {
            String text = textOf(message);
            seen.add(text);
            if (text.equals("poison")) {
                throw new IllegalArgumentException("This listener fails on purpose");
            }
        });

        assertThat(take(transacted().createConsumer(DEAD_LETTERS), 1)).containsExactly("poison");
        patiently().until(() -> count(data, QUEUE, "CURDEPTH") == 0);
        assertThat(seen).containsExactlyInAnyOrder("before", "poison", "poison", "poison", "after");
    }

    @Test
    void aDeadLetterKeepsItsContentGainsItsHistoryLosesItsExpiryAndSurvivesARestart() throws Exception {
        Queue failed = new DetentQueue("orders.failed");
        define(data, Map.of("BOTHRESH", "2", "BOQNAME", failed.getQueueName()));
        Session sender = connection.createSession();
        Message sent = message(sender, "a:poison");
        sent.setJMSCorrelationID("order 7");
        sender.createProducer(QUEUE)
                .send(sent, DeliveryMode.PERSISTENT, 7, Duration.ofHours(1).toMillis());
        fail(1);
        restart(); // The count of failures is stored too.
        fail(1);
        patiently().until(() -> count(data, failed, "CURDEPTH") == 1);

        restart();

        Message dead = next(transacted().createConsumer(failed));
        assertThat(dead.getBody(String.class)).isEqualTo("a:poison");
        assertThat(dead.getJMSMessageID()).isEqualTo(sent.getJMSMessageID());
        assertThat(dead.getJMSCorrelationID()).isEqualTo("order 7");
        assertThat(dead.getJMSPriority()).isEqualTo(7);
        assertThat(dead.getStringProperty(GROUP)).isEqualTo("a");
        assertThat(dead.getJMSExpiration()).isZero();
        assertThat(dead.getStringProperty("JMS_Detent_DeadLetterOrigin")).isEqualTo("queue orders");
        assertThat(dead.getStringProperty("JMS_Detent_DeadLetterReason")).isEqualTo("Its delivery failed 2 times");
        assertThat(count(data, QUEUE, "CURDEPTH")).isZero();
    }

    /** Each failure after the first would cost a back-off, but a restart forgets that and keeps the count. */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void theTenthFailureIsTheLastUnlessTheQueueKeepsTrying(boolean keepsTrying) throws Exception {
        define(data, keepsTrying ? Map.of("BOTHRESH", "0") : Map.of());
        send(connection, "poison");

        for (int failures = 0; failures < 10; failures++) {
            fail(1);
            restart();
        }

        assertThat(take(transacted().createConsumer(keepsTrying ? QUEUE : DEAD_LETTERS), 1))
                .containsExactly(keepsTrying ? "poison#11" : "poison");
    }

    @Test
    void inStrictOrderNothingOvertakesAndTheNextConsumerWaitsForTheFirstToClose() throws Exception {
        define(data, Map.of("STRICTORD", "YES", "BOTHRESH", "0"));
        send(connection, "1", "2", "3");
        Session session = transacted();
        MessageConsumer active = session.createConsumer(QUEUE);
        List<String> seen = new ArrayList<>(take(active, 1));
        MessageConsumer standby = transacted().createConsumer(QUEUE);

        for (int failures = 0; failures < 3; failures++) {
            session.rollback();
            assertThat(standby.receiveNoWait()).isNull();
            seen.addAll(take(active, 1));
        }
        session.commit();
        assertThat(standby.receiveNoWait()).isNull();
        seen.addAll(take(active, 1));
        session.close();

        assertThat(seen).containsExactly("1", "1#2", "1#3", "1#4", "2");
        assertThat(take(standby, 2)).containsExactly("2#2", "3");
    }

    @Test
    void inStrictOrderADeadLetterLetsTheRestGoOn() throws Exception {
        define(data, Map.of("STRICTORD", "YES", "BOTHRESH", "3"));
        send(connection, "poison", "next");

        fail(3);

        assertThat(take(transacted().createConsumer(QUEUE), 1)).containsExactly("next");
        assertThat(take(transacted().createConsumer(DEAD_LETTERS), 1)).containsExactly("poison");
    }

    private static String textOf(Message message) {
        try {
            return message.getBody(String.class);
        } catch (JMSException e) {
            throw new AssertionError(e);
        }
    }

    private void fail(int times) throws JMSException {
        try (Session session = transacted()) {
            MessageConsumer consumer = session.createConsumer(QUEUE);
            for (int failures = 0; failures < times; failures++) {
                next(consumer);
                session.rollback();
            }
        }
    }
}
