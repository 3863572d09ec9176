package dev.detent.ra.inbound;

import static dev.detent.ra.inbound.Container.TRANSACTIONS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.jms.DetentConnectionFactory;
import jakarta.jms.JMSContext;
import jakarta.jms.XAConnection;
import jakarta.resource.spi.work.HintsContext;
import jakarta.transaction.Status;
import java.io.Serializable;
import java.net.URL;
import java.net.URLClassLoader;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DeliveryTest extends InboundFixture {
    public record Order(int number) implements Serializable {}

    @Test
    void eachMessageHasItsOwnTransactionOnTheContainersThreads() throws Exception {
        Set<Object> transactions = ConcurrentHashMap.newKeySet();
        Set<String> threads = ConcurrentHashMap.newKeySet();
        send(ORDERS, numbered("m", 300));
        TestBean bean = deploy(
                new TestBean(message -> {
                    transactions.add(TRANSACTIONS.getTransaction());
                    threads.add(Thread.currentThread().getName());
                }),
                "destinationName=orders",
                "maxBatchSize=8");

        eventually(() -> assertThat(bean.control().getDelivered()).isEqualTo(300));
        assertThat(bean.seen).containsExactlyInAnyOrderElementsOf(numbered("m", 300));
        assertThat(transactions).hasSize(300);
        assertThat(threads).containsExactly(Container.THREAD);
        assertThat(depth(ORDERS)).isZero();
        HintsContext hints = (HintsContext) container.lastContexts.get(0);
        assertThat(hints.getHints()).containsEntry(HintsContext.LONGRUNNING_HINT, true);
    }

    @ParameterizedTest
    @ValueSource(strings = {"Auto-acknowledge", "Dups-ok-acknowledge"})
    void aBeanWithItsOwnTransactionsGetsAMessageAgainOnlyIfItThrew(String mode) throws Exception {
        TestBean bean = new TestBean(message -> {
                    assertThat(TRANSACTIONS.getTransaction()).isNull();
                    if (TestBean.text(message).equals("b") && !message.getJMSRedelivered()) {
                        throw new Exception("not yet");
                    }
                })
                .managingItsOwnTransactions();
        send(ORDERS, "a", "b", "c");
        deploy(bean, "destinationName=orders", "maxConcurrency=1", "acknowledgeMode=" + mode);

        eventually(() -> assertThat(depth(ORDERS)).isZero());
        assertThat(bean.seen).containsExactly("a", "b", "b", "c");
    }

    @ParameterizedTest
    @ValueSource(strings = {"exception", "error", "setRollbackOnly", "timeout", "failed commit"})
    void aRollbackByAnyRouteIsAFailureAndTheMessageComesAgain(String route) throws Exception {
        List<Integer> counts = new CopyOnWriteArrayList<>();
        TestBean bean = new TestBean(message -> {
            counts.add(message.getIntProperty("JMSXDeliveryCount"));
            if (!message.getJMSRedelivered()) {
                fail(route);
            }
        });
        bean.timeoutSeconds = route.equals("timeout") ? 2 : 0;
        deploy(bean, "destinationName=orders", "maxConcurrency=1");
        send(ORDERS, "a");

        eventually(() -> assertThat(bean.control().getDelivered()).isOne());
        assertThat(bean.control().getFailed()).isOne();
        assertThat(counts).containsExactly(1, 2);
        assertThat(depth(ORDERS)).isZero();
    }

    static void fail(String route) throws Exception {
        switch (route) {
            case "exception" -> throw new Exception("The database is down");
            case "error" -> throw new StackOverflowError();
            case "setRollbackOnly" -> TRANSACTIONS.setRollbackOnly();
            case "timeout" ->
                eventually(() -> assertThat(TRANSACTIONS.getStatus()).isEqualTo(Status.STATUS_ROLLEDBACK));
            default -> TRANSACTIONS.getTransaction().enlistResource(new Database());
        }
    }

    @Test
    void aPoisonMessageIsDeadLetteredAndNoOtherIs() throws Exception {
        defineOrders(Map.of("BOTHRESH", "3"));
        send(ORDERS, numbered("m", 50));
        TestBean bean = deploy(failingOn("m7"), "destinationName=orders");

        eventually(() -> assertThat(depth(ORDERS)).isZero());
        assertThat(drain(DEAD_LETTERS)).containsExactly("m7");
        assertThat(bean.seen).hasSize(52);
    }

    static TestBean failingOn(String text) {
        return new TestBean(message -> {
            if (TestBean.text(message).equals(text)) {
                throw new Exception("poison");
            }
        });
    }

    @Test
    void aFailedMessageWaitsOutItsDelayWithItsGroupWhileOthersPass() throws Exception {
        send(ORDERS, "a/1", "a/2", "b", "c");
        TestBean bean =
                deploy(failingOn("a/1"), "destinationName=orders", "maxConcurrency=1", "failingMessageDelay=600000");

        eventually(() -> assertThat(bean.done).containsExactly("b", "c"));
        undeploy(bean);
        assertThat(bean.seen).containsExactly("a/1", "b", "c");
        assertThat(drain(ORDERS)).isEmpty();
        assertThat(depth(ORDERS)).isEqualTo(2);
    }

    @ParameterizedTest
    @ValueSource(strings = {"maxConcurrency", "maxPoolDepth", "maxSession"})
    void asManyRunAtOnceAsAskedForAndNoMore(String property) throws Exception {
        AtomicInteger running = new AtomicInteger();
        AtomicInteger most = new AtomicInteger();
        TestBean three = needing(3);
        send(ORDERS, numbered("m", 60));
        TestBean bean = deploy(
                new TestBean(message -> {
                    most.accumulateAndGet(running.incrementAndGet(), Math::max);
                    three.body.onMessage(message);
                    running.decrementAndGet();
                }),
                "destinationName=orders",
                property + "=3");

        eventually(() -> assertThat(bean.done).hasSize(60));
        assertThat(most).hasValue(3);
    }

    @Test
    void aSelectorLeavesTheRestOnTheQueue() throws Exception {
        send(ORDERS, "a", "b", "c");
        TestBean bean = deploy(new TestBean(), "destinationName=orders", "messageSelector=text <> 'b'");

        eventually(() -> assertThat(bean.done).containsExactlyInAnyOrder("a", "c"));
        assertThat(drain(ORDERS)).containsExactly("b");
    }

    @ParameterizedTest
    @CsvSource({"NO, false", "NO, true", "YES, false", "YES, true"})
    void orderIsKeptAcrossRollbacksThroughAnyResource(String strict, boolean throughAnother) throws Exception {
        defineOrders(Map.of("STRICTORD", strict));
        List<String> groups = strict.equals("YES") ? List.of("m") : List.of("a/", "b/", "c/");
        groups.forEach(group -> send(ORDERS, numbered(group, 60)));
        TestBean bean = new TestBean(message -> {
            if (TestBean.text(message).endsWith("9") && !message.getJMSRedelivered()) {
                TRANSACTIONS.setRollbackOnly();
            }
        });
        try (XAConnection other = new DetentConnectionFactory(url).createXAConnection()) {
            bean.first = throughAnother ? other : null;
            deploy(bean, "destinationName=orders", "maxConcurrency=4");

            eventually(() -> assertThat(bean.done).hasSize(60 * groups.size()));
        }
        for (String group : groups) {
            assertThat(bean.done.stream().filter(text -> text.startsWith(group)))
                    .isEqualTo(numbered(group, 60));
        }
        assertThat(bean.control().getFailed()).isEqualTo(6L * groups.size());
    }

    @ParameterizedTest
    @CsvSource({
        "createEndpoint, true",
        "initialise, true",
        "initialise, false",
        "beforeDelivery, true",
        "beforeDelivery, false"
    })
    void aMessageThatTheContainerCannotTakeYetWaitsUnblamed(String step, boolean transacted) throws Exception {
        defineOrders(Map.of("BOTHRESH", "1"));
        send(ORDERS, "a");
        TestBean bean =
                new TestBean(message -> assertThat(message.getJMSRedelivered()).isFalse());
        bean.transacted = transacted;
        bean.refuses = step;
        deploy(bean, "destinationName=orders", "maxConcurrency=1");
        eventually(() -> assertThat(bean.refusals).hasValueGreaterThan(2));
        assertThat(bean.control().getProblem()).contains("cannot be given its messages");

        bean.refuses = "";
        eventually(() -> assertThat(bean.done).containsExactly("a"));
        assertThat(warnings).hasSize(1);
    }

    @Test
    void oneThreadServesManyBeans() throws Exception {
        container.limitThreads(1);
        List<TestBean> beans = List.of(new TestBean(), new TestBean(), new TestBean());
        for (TestBean bean : beans) {
            deploy(bean, "destination=topic://prices", "maxConcurrency=2");
        }
        send(PRICES, numbered("m", 20));

        eventually(
                () -> assertThat(beans).allSatisfy(bean -> assertThat(bean.done).hasSize(20)));
    }

    @Test
    void aBusyBeanGivesWayToAnother() throws Exception {
        container.limitThreads(1);
        TestBean busy =
                deploy(new TestBean(message -> send(ORDERS, "more")), "destinationName=orders", "maxConcurrency=1");
        send(ORDERS, "first");
        eventually(() -> assertThat(busy.done).isNotEmpty());

        send(DEAD_LETTERS, "a");
        TestBean other = deploy(new TestBean(), "destination=" + DEAD_LETTERS.getQueueName());
        eventually(() -> assertThat(other.done).containsExactly("a"));
    }

    @Test
    void rejectedWorkIsOfferedAgain() throws Exception {
        TestBean bean = deploy(new TestBean(), "destination=topic://prices");
        container.rejects = true;
        send(PRICES, "a");
        eventually(() -> assertThat(container.rejected).hasValueGreaterThan(2));

        container.rejects = false;
        eventually(() -> assertThat(bean.done).containsExactly("a"));
    }

    @Test
    void anIdleBeanHoldsNoThreadOrInstanceAndAsksForNone() throws Exception {
        TestBean bean = deploy(new TestBean(), "destination=topic://prices");
        send(PRICES, "a");
        eventually(() -> assertThat(bean.done).hasSize(1));
        eventually(() -> assertThat(container.pool.getActiveCount()).isZero());

        long tasks = container.pool.getTaskCount();
        Awaitility.await().during(Duration.ofSeconds(1)).until(() -> container.pool.getTaskCount() == tasks);
        assertThat(bean.endpoints).hasValue(0);
    }

    @Test
    void withOneAtATimeNothingIsFetchedBehindASlowDelivery() throws Exception {
        CountDownLatch slow = new CountDownLatch(1);
        send(ORDERS, numbered("m", 30));
        TestBean bean = deploy(
                new TestBean(message -> {
                    if (TestBean.text(message).equals("m20")) {
                        pass(slow);
                    }
                }),
                "destinationName=orders",
                "maxConcurrency=1",
                "maxBatchSize=1");
        eventually(() -> assertThat(bean.seen).contains("m20"));

        assertThat(drain(ORDERS)).hasSize(9);
        slow.countDown();
    }

    @Test
    void anObjectMessageHoldsTheApplicationsOwnClass() throws Exception {
        List<Class<?>> classes = new CopyOnWriteArrayList<>();
        TestBean bean = new TestBean(
                message -> classes.add(message.getBody(Object.class).getClass()));
        URL tests = Order.class.getProtectionDomain().getCodeSource().getLocation();
        try (URLClassLoader application = new URLClassLoader(new URL[] {tests}, null);
                JMSContext context = client()) {
            bean.loader = application;
            deploy(bean, "destinationName=orders", "url=" + url + "?object-message.packages=dev.detent.ra.inbound");
            context.createProducer().send(ORDERS, new Order(17));
            context.commit();

            eventually(() -> assertThat(classes).containsExactly(application.loadClass(Order.class.getName())));
        }
    }
}
