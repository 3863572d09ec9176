package dev.detent.ra.inbound;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;

import dev.detent.ra.Relay;
import dev.detent.ra.inbound.EndpointMXBean.State;
import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LifecycleTest extends InboundFixture {
    /** Well short of call.timeout and of a test's patience, either of which would also end the wait. */
    private static final Duration DEADLINE = Duration.ofSeconds(20);

    @Test
    void aBeanDeploysWhileItsEngineIsDownAndAttachesWhenItAppears() throws Exception {
        send(ORDERS, "a");
        server.close();
        TestBean bean = deploy(
                new TestBean(), "destinationName=orders", "retryInterval=3600", "url=" + url + "?sib.trm.linger=0");
        eventually(() -> assertThat(container.pool.getCompletedTaskCount()).isGreaterThan(4));
        assertThat(bean.control().getState()).isEqualTo(State.CONNECTING);
        assertThat(bean.control().getProblem()).contains("queue orders", "Could not connect");

        startEngine();
        eventually(() -> assertThat(bean.done).containsExactly("a"));
        awaitState(bean, State.ACTIVE);
        assertThat(bean.control().getProblem()).isNull();
        assertThat(warnings).hasSize(1);
    }

    @Test
    void beansThatWaitForOneEngineShareOneThread() throws Exception {
        server.close();
        List<TestBean> beans = new ArrayList<>();
        for (int i = 0; i < 12; i++) {
            beans.add(deploy(new TestBean(), "destinationName=orders", "url=" + url + "?sib.trm.linger=1"));
        }
        eventually(() -> assertThat(warnings).hasSize(12));
        long tries = container.pool.getCompletedTaskCount();
        Awaitility.await()
                .during(Duration.ofSeconds(2))
                .until(() -> Thread.getAllStackTraces().values().stream()
                                .filter(stack -> List.of(stack).toString().contains("Dialer.dial"))
                                .count()
                        <= 1);
        assertThat(container.pool.getCompletedTaskCount()).isGreaterThan(tries);

        startEngine();
        beans.forEach(bean -> awaitState(bean, State.ACTIVE));
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aBeanAttachesAgainAfterTheClientHasGivenUp(boolean transacted) throws Exception {
        TestBean bean = new TestBean();
        bean.transacted = transacted;
        deploy(bean, "destinationName=orders", "url=" + url + "?reconnect.timeout=200ms&sib.trm.linger=0");
        for (String text : List.of("a", "b")) {
            awaitState(bean, State.ACTIVE);
            server.close();
            eventually(() -> assertThat(bean.control().getProblem()).contains("Could not connect"));

            startEngine();
            send(ORDERS, text);
            eventually(() -> assertThat(bean.done).contains(text));
        }
    }

    @Test
    void restartsUnderLoadLoseAndRepeatNothing() throws Exception {
        send(ORDERS, numbered("m", 1500));
        TestBean bean = deploy(new TestBean(), "destinationName=orders");
        for (int reached : new int[] {200, 700}) {
            eventually(() -> assertThat(bean.done).hasSizeGreaterThan(reached));
            server.close();
            startEngine();
        }

        eventually(() -> assertThat(bean.done).hasSizeGreaterThanOrEqualTo(1500));
        assertThat(bean.done).doesNotHaveDuplicates();
        assertThat(depth(ORDERS)).isZero();
    }

    @Test
    void aBeanWaitsForItsQueueToBeDefined() throws Exception {
        server.close();
        engineSettings.put("queues.auto-create", "false");
        startEngine();
        TestBean bean = deploy(new TestBean(), "destinationName=orders");
        eventually(() -> assertThat(container.pool.getCompletedTaskCount()).isGreaterThan(3));

        defineOrders(Map.of());
        send(ORDERS, "a");
        eventually(() -> assertThat(bean.done).containsExactly("a"));
        assertThat(warnings).singleElement().asString().contains("queue orders");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void undeployingUnderLoadLosesAndRepeatsNothing(boolean transacted) throws Exception {
        send(ORDERS, numbered("m", 2000));
        List<String> all = new ArrayList<>();
        for (int round = 0; round < 5; round++) {
            CountDownLatch busy = new CountDownLatch(50);
            TestBean bean = new TestBean(message -> busy.countDown());
            bean.transacted = transacted;
            deploy(bean, "destinationName=orders");
            pass(busy);
            undeploy(bean);

            assertThat(bean.endpoints).hasValue(0);
            assertThat(bean.mbeans()).isEmpty();
            all.addAll(bean.seen);
            send(ORDERS, numbered(round + "m", 50));
        }
        all.addAll(drain(ORDERS));
        assertThat(all).hasSize(2250).doesNotHaveDuplicates();
    }

    @Test
    void undeployingEndsAlthoughTheBeanDoesNotAndItsMessageComesAgain() throws Exception {
        CountDownLatch stuck = new CountDownLatch(1);
        send(ORDERS, "a");
        TestBean bean = deploy(new TestBean(message -> pass(stuck)), "destinationName=orders", "stopTimeout=1");
        eventually(() -> assertThat(bean.seen).hasSize(1));

        assertTimeoutPreemptively(DEADLINE, () -> undeploy(bean));
        eventually(() -> assertThat(drain(ORDERS)).containsExactly("a"));
        stuck.countDown();
        eventually(() -> assertThat(container.pool.getActiveCount()).isZero());
        assertThat(bean.done).isEmpty();
        assertThat(bean.endpoints).hasValue(0);
    }

    @Test
    void undeployingEndsInMidReconnectAndLosesNothing() throws Exception {
        CountDownLatch down = new CountDownLatch(1);
        send(ORDERS, numbered("m", 20));
        TestBean bean = deploy(new TestBean(message -> pass(down)), "destinationName=orders", "stopTimeout=1");
        eventually(() -> assertThat(bean.seen).hasSize(10));
        server.close();
        awaitState(bean, State.CONNECTING);
        down.countDown();

        assertTimeoutPreemptively(DEADLINE, () -> undeploy(bean));
        eventually(() -> assertThat(container.pool.getActiveCount()).isZero());
        startEngine();
        List<String> left = new ArrayList<>();
        eventually(() -> {
            left.addAll(drain(ORDERS));
            assertThat(left).containsExactlyInAnyOrderElementsOf(numbered("m", 20));
        });
    }

    @Test
    void undeployingEndsWhileTheEngineIsSilentAndTheServerRefusesWork() throws Exception {
        try (Relay relay = new Relay(server.port())) {
            TestBean bean = deploy(new TestBean(), "destinationName=orders", "stopTimeout=1", "url=" + relay.url());
            awaitState(bean, State.ACTIVE);
            relay.silent = true;
            container.rejects = true;

            assertTimeoutPreemptively(DEADLINE, () -> undeploy(bean));
            eventually(() -> assertThat(relay.openConnections()).isZero());
        }
    }

    @Test
    void oneHundredDeploymentsLeaveNoConnectionMBeanOrClassLoader() throws Exception {
        List<WeakReference<ClassLoader>> loaders = new ArrayList<>();
        try (Relay relay = new Relay(server.port())) {
            // It keeps the connection that the others share, and so all that is still tied to that.
            String[] shared = {"destination=topic://prices", "subscriptionDurability=NonDurableShared", "clientId=shop"
            };
            TestBean neighbour = deploy(new TestBean(), shared);
            for (int i = 0; i < 100; i++) {
                loaders.add(
                        switch (i % 3) {
                            case 0 -> deployBriefly(shared);
                            case 1 -> deployBriefly("destinationName=orders", "url=" + relay.url());
                            default -> deployBriefly("destinationLookup=jms/unbound");
                        });
            }
            send(PRICES, "a");
            eventually(() -> assertThat(neighbour.done).containsExactly("a"));
            eventually(() -> assertThat(relay.openConnections()).isZero());
        }
        eventually(() -> {
            System.gc();
            assertThat(loaders).allMatch(loader -> loader.get() == null);
        });
    }

    private WeakReference<ClassLoader> deployBriefly(String... properties) throws Exception {
        TestBean bean = new TestBean();
        bean.loader = new URLClassLoader(new URL[0]);
        ClassLoader before = Thread.currentThread().getContextClassLoader();
        Thread.currentThread().setContextClassLoader(bean.loader);
        try {
            deploy(bean, properties);
            send(ORDERS, "a");
            undeploy(bean);
        } finally {
            Thread.currentThread().setContextClassLoader(before);
        }
        assertThat(bean.mbeans()).isEmpty();
        return new WeakReference<>(bean.loader);
    }

    @Test
    void stoppingTheAdapterEndsItsBeansAndItsTimer() throws Exception {
        TestBean bean = deploy(new TestBean(), "destinationName=orders");
        awaitState(bean, State.ACTIVE);

        adapter.stop();
        assertThat(bean.mbeans()).isEmpty();
        eventually(() -> assertThat(Thread.getAllStackTraces().keySet())
                .noneMatch(thread -> thread.getName().equals(Container.TIMER)));
        undeploy(bean);
    }
}
