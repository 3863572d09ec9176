package dev.detent.junit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.awaitility.Awaitility.await;

import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.Queue;
import jakarta.jms.Topic;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;

@DetentTest
class ClockTest {
    private static final long HOUR = Duration.ofHours(1).toMillis();

    private final TestEngine engine;
    private final JMSContext context;
    private final Queue orders;

    ClockTest(TestEngine engine, JMSContext context) {
        this.engine = engine;
        this.context = context;
        orders = context.createQueue("orders");
    }

    @Test
    void expiresEveryMessageBeforeItReturns() {
        JMSContext batch = context.createContext(JMSContext.SESSION_TRANSACTED);
        for (int i = 0; i < 20_000; i++) {
            batch.createProducer().setTimeToLive(HOUR).send(orders, "stale");
        }
        batch.commit();

        engine.advance(Duration.ofMinutes(50));
        assertThat(engine.depth("orders")).isEqualTo(20_000);

        engine.advance(Duration.ofMinutes(10));
        assertThat(engine.depth("orders")).isZero();
    }

    @RepeatedTest(20)
    void expiresWhatAClientHasFetchedAhead() {
        Topic prices = context.createTopic("prices");
        JMSConsumer subscriber = context.createConsumer(prices);
        context.createProducer().send(prices, "first");
        assertThat(subscriber.receiveBody(String.class)).isEqualTo("first");
        assertThat(subscriber.receive(1)).isNull(); // Leaves credit with the engine.
        context.createProducer().setTimeToLive(HOUR).send(prices, "stale");
        context.createProducer().setTimeToLive(3 * HOUR).send(prices, "fresh");

        engine.advance(Duration.ofHours(2));

        assertThat(subscriber.receiveBodyNoWait(String.class)).isEqualTo("fresh");
    }

    @Test
    void releasesADelayedMessageToAWaitingListener() {
        List<Object> heard = new CopyOnWriteArrayList<>();
        context.createContext(JMSContext.AUTO_ACKNOWLEDGE)
                .createConsumer(orders)
                .setMessageListener(heard::add);
        context.createProducer().setDeliveryDelay(24 * HOUR).send(orders, "tomorrow");

        engine.advance(Duration.ofHours(23));
        assertThat(heard).isEmpty();

        engine.advance(Duration.ofHours(1));
        await().atMost(Duration.ofMinutes(1)).until(() -> heard.size() == 1);
    }

    @Test
    void aTimerThatIsNotYetDueKeepsWhatItHasLeft() {
        context.createProducer().setDeliveryDelay(HOUR).send(orders, "soon");

        engine.advance(Duration.ofMillis(HOUR - 300));

        assertThat(context.createConsumer(orders).receiveBody(String.class, 60_000))
                .isEqualTo("soon");
    }

    @Test
    void connectionsAndTransactionsOutlastYears() {
        JMSContext work = context.createContext(JMSContext.SESSION_TRANSACTED);
        work.createProducer().send(orders, "patient");

        for (int year = 0; year < 10; year++) {
            engine.advance(Duration.ofDays(365));
        }
        work.commit();

        assertThat(engine.depth("orders")).isOne();
    }

    @Test
    void downtimeCountsTowardsALifetime() {
        context.createProducer().setTimeToLive(HOUR).send(orders, "stale");
        context.createProducer().send(orders, "lasting");

        engine.crash();
        engine.advance(Duration.ofHours(2));
        engine.restart();

        try (JMSContext later = engine.factory().createContext()) {
            assertThat(later.createConsumer(orders).receiveBodyNoWait(String.class))
                    .isEqualTo("lasting");
        }
    }

    @Test
    void theApplicationCanShareTheClock() {
        Instant before = engine.clock().instant();

        engine.advance(Duration.ofDays(1));

        assertThat(Duration.between(before, engine.clock().instant()))
                .isBetween(Duration.ofDays(1), Duration.ofDays(1).plusHours(1));
    }

    @Test
    void refusesToGoBackOrToOverflow() {
        assertThatIllegalArgumentException().isThrownBy(() -> engine.advance(Duration.ofSeconds(-1)));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> engine.advance(Duration.ofSeconds(Long.MAX_VALUE)))
                .withMessageContaining("100 years");
    }
}
