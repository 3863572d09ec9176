package dev.detent.ra.inbound;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.ra.inbound.EndpointMXBean.State;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.AdminCommand.Subject;
import jakarta.jms.JMSException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PauseTest extends InboundFixture {
    private final AtomicBoolean outage = new AtomicBoolean(true);

    private TestBean failingInAnOutage(String route) {
        return new TestBean(message -> {
            if (outage.get()) {
                DeliveryTest.fail(route);
            }
        });
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            # BOTHRESH, threshold, messages, route, transacted
            10,  3, 50, exception,       true
            10, 12,  1, exception,       true
             1,  5,  1, setRollbackOnly, true
             1, 40, 20, exception,       true
             1,  5,  2, failed commit,   true
             1,  2,  1, timeout,         true
             1,  5,  1, exception,       false
            """)
    void anOutagePausesTheBeanBeforeAnyMessageIsDeadLettered(
            String bothresh, int threshold, int messages, String route, boolean transacted) throws Exception {
        defineOrders(Map.of("BOTHRESH", bothresh));
        send(ORDERS, numbered("m", messages));
        TestBean bean = failingInAnOutage(route);
        bean.transacted = transacted;
        bean.timeoutSeconds = route.equals("timeout") ? 1 : 0;
        deploy(bean, "destinationName=orders", "autoStopSequentialMessageFailure=" + threshold);

        awaitState(bean, State.PAUSED);
        assertThat(bean.control().getPauseReason()).contains("failed in a row: " + threshold);
        assertThat(bean.control().getSequentialFailures()).isGreaterThanOrEqualTo(threshold);
        assertThat(warnings).singleElement().asString().contains("is paused");
        eventually(
                () -> assertThat(pausesOnTheEngine()).singleElement().asString().contains("failed in a row", "orders"));

        bean.control().resume(); // Too early.
        awaitState(bean, State.PAUSED);
        assertThat(depth(ORDERS)).isEqualTo(messages);

        outage.set(false);
        bean.timeoutSeconds = 0;
        bean.control().resume();
        eventually(() -> assertThat(bean.done).containsExactlyInAnyOrderElementsOf(numbered("m", messages)));
        assertThat(bean.control().getState()).isEqualTo(State.ACTIVE);
        assertThat(bean.control().getPauseReason()).isNull();
        eventually(() -> assertThat(pausesOnTheEngine()).isEmpty());
    }

    @ParameterizedTest
    @CsvSource({
        "autoStopSequentialMessageFailure=1, 1",
        "maxSequentialDeliveryFailures=0, 1",
        "maxSequentialDeliveryFailures=2, 3"
    })
    void eachProductsThresholdKeepsItsMeaning(String property, int failures) throws Exception {
        send(ORDERS, "a");
        TestBean bean = deploy(failingInAnOutage("exception"), "destinationName=orders", property);

        awaitState(bean, State.PAUSED);
        assertThat(bean.seen).hasSize(failures);
        assertThat(bean.control().getLastFailure()).contains("The database is down");
    }

    @ParameterizedTest
    @CsvSource({
        "autoStopSequentialMessageFailure=0",
        "maxSequentialDeliveryFailures=-1",
        "maxSequentialDeliveryFailures=-7"
    })
    void andSoDoesItsWayOfSayingNever(String property) throws Exception {
        defineOrders(Map.of("BOTHRESH", "2"));
        send(ORDERS, "a");
        TestBean bean = deploy(failingInAnOutage("exception"), "destinationName=orders", property);

        eventually(() -> assertThat(depth(DEAD_LETTERS)).isOne());
        assertThat(bean.control().getPauseReason()).isNull();
    }

    @Test
    void aPoisonMessageAmongGoodOnesIsDeadLetteredWithoutAPause() throws Exception {
        defineOrders(Map.of("BOTHRESH", "5"));
        send(ORDERS, "poison");
        TestBean bean = deploy(
                new TestBean(message -> {
                    if (TestBean.text(message).equals("poison")) {
                        send(ORDERS, "good");
                        throw new Exception("poison");
                    }
                }),
                "destinationName=orders",
                "maxConcurrency=1",
                "failingMessageDelay=500",
                "autoStopSequentialMessageFailure=3");

        eventually(() -> assertThat(depth(ORDERS)).isZero());
        assertThat(drain(DEAD_LETTERS)).containsExactly("poison");
        assertThat(bean.control().getState()).isEqualTo(State.ACTIVE);
    }

    @Test
    void aMessageThatFailedBeforeAnOutageIsNotDeadLetteredInIt() throws Exception {
        defineOrders(Map.of("BOTHRESH", "2"));
        send(ORDERS, "unlucky", "a");
        TestBean bean = deploy(
                DeliveryTest.failingOn("unlucky"),
                "destinationName=orders",
                "maxConcurrency=1",
                "autoStopSequentialMessageFailure=4");

        awaitState(bean, State.PAUSED);
        assertThat(bean.done).containsExactly("a");
        assertThat(depth(ORDERS)).isOne();
    }

    @Test
    void anAdministratorCanBlameALonePoisonMessage() throws Exception {
        defineOrders(Map.of("BOTHRESH", "3", "STRICTORD", "YES"));
        send(ORDERS, "poison", "a");
        TestBean bean = deploy(
                DeliveryTest.failingOn("poison"), "destinationName=orders", "autoStopSequentialMessageFailure=2");
        awaitState(bean, State.PAUSED);
        assertThat(bean.seen).containsExactly("poison", "poison");

        bean.control().resumeAndBlameMessages();
        eventually(() -> assertThat(bean.done).containsExactly("a"));
        assertThat(drain(DEAD_LETTERS)).containsExactly("poison");
    }

    @Test
    void anOutageOfTheEngineDoesNotPauseTheBean() throws Exception {
        CountDownLatch restarted = new CountDownLatch(1);
        send(ORDERS, "a", "b");
        TestBean bean = deploy(
                new TestBean(message -> pass(restarted)),
                "destinationName=orders",
                "autoStopSequentialMessageFailure=1");
        eventually(() -> assertThat(bean.seen).hasSize(2));
        server.close();
        startEngine();
        restarted.countDown();

        eventually(() -> assertThat(bean.done).containsExactlyInAnyOrder("a", "b"));
        assertThat(bean.control().getFailed()).isGreaterThanOrEqualTo(2);
    }

    @Test
    void aPausedBeanHoldsNoMessagesNotEvenOfAQueueInStrictOrder() throws Exception {
        defineOrders(Map.of("STRICTORD", "YES"));
        send(ORDERS, numbered("m", 200));
        CountDownLatch finish = new CountDownLatch(1);
        AtomicReference<TestBean> self = new AtomicReference<>();
        TestBean bean = new TestBean(message -> {
            if (TestBean.text(message).equals("m99")) {
                self.get().control().pause(); // It must not wait for its own delivery.
                pass(finish);
            }
        });
        self.set(bean);
        deploy(bean, "destinationName=orders", "stopTimeout=3600");
        awaitState(bean, State.PAUSING);

        finish.countDown();
        bean.control().pause();
        assertThat(bean.control().getState()).isEqualTo(State.PAUSED);
        assertThat(bean.done).isEqualTo(numbered("m", 100));
        assertThat(drain(ORDERS)).isEqualTo(numbered("m", 200).subList(100, 200));
    }

    private List<Map<String, String>> pausesOnTheEngine() throws JMSException {
        return administer(AdminCommand.display(Subject.PAUSED_ENDPOINT, "*"));
    }
}
