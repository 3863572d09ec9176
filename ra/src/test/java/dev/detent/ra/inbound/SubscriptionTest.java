package dev.detent.ra.inbound;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.jms.destination.DetentTopic;
import dev.detent.ra.inbound.EndpointMXBean.State;
import jakarta.jms.JMSContext;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SubscriptionTest extends InboundFixture {
    private static String[] onPrices(String properties) {
        return ("destinationName=prices destinationType=jakarta.jms.Topic maxConcurrency=4 " + properties)
                .split(" ", -1);
    }

    @ParameterizedTest
    @CsvSource({"NonDurable, 0", "NonDurableShared, 0", "Durable, 1", "DurableShared, 1"})
    void eachKindIsDividedAmongTheWorkersAndOnlyADurableOneOutlastsTheBean(String kind, int kept) throws Exception {
        String[] properties = onPrices("clientId=shop subscriptionName=all subscriptionDurability=" + kind);
        TestBean first = deploy(needing(4), properties);
        awaitState(first, State.ACTIVE);
        send(PRICES, numbered("m", 40));
        eventually(() -> assertThat(first.done).hasSizeGreaterThanOrEqualTo(40));
        undeploy(first);
        assertThat(first.seen).containsExactlyInAnyOrderElementsOf(numbered("m", 40));

        send(PRICES, "meanwhile");
        TestBean second = deploy(new TestBean(), properties);
        awaitState(second, State.ACTIVE);
        send(PRICES, "later");
        eventually(() -> assertThat(second.done).contains("later").hasSize(kept + 1));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "subscriptionDurability=NonDurableShared subscriptionName=all",
                "sharedSubscription=true subscriptionName=all",
                "subscriptionScope=Cluster",
                "subscriptionDurability=DurableShared",
                "subscriptionDurability=Durable clientId=shop subscriptionName=all shareDurableSubscriptions=InCluster",
                "subscriptionDurability=Durable clientId=shop subscriptionName=all cloneSupport=ENABLED"
            })
    void twoServersDivideASharedOne(String properties) throws Exception {
        TestBean here = needing(8);
        TestBean there = new TestBean(here.body);
        there.name = here.name;
        deploy(here, onPrices(properties));
        deploy(anotherServer(), there, onPrices(properties));
        send(PRICES, numbered("m", 40));

        eventually(() -> assertThat(Stream.concat(here.done.stream(), there.done.stream()))
                .containsExactlyInAnyOrderElementsOf(numbered("m", 40)));
        assertThat(here.mbeans()).hasSize(2);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "subscriptionDurability=NonDurable subscriptionName=all",
                "subscriptionDurability=Durable clientId=shop"
            })
    void twoBeansEachGetAllOfTheirOwnWhateverTheyHaveInCommon(String properties) throws Exception {
        List<TestBean> beans =
                List.of(deploy(new TestBean(), onPrices(properties)), deploy(new TestBean(), onPrices(properties)));
        eventually(() -> assertThat(beans.get(1).control().getState()).isEqualTo(State.ACTIVE));
        send(PRICES, "a", "b");
        eventually(
                () -> assertThat(beans).allSatisfy(bean -> assertThat(bean.done).containsExactlyInAnyOrder("a", "b")));

        undeploy(beans.get(0));
        send(PRICES, "c");
        eventually(() -> assertThat(beans.get(1).done).contains("c"));
        assertThat(warnings).isEmpty();
    }

    @Test
    void aSecondServerWithTheSameClientIdStandsBy() throws Exception {
        String[] properties = onPrices("subscriptionDurability=Durable clientId=shop subscriptionName=all");
        TestBean active = deploy(new TestBean(), properties);
        awaitState(active, State.ACTIVE);
        TestBean standby = deploy(anotherServer(), new TestBean(), properties);
        eventually(() -> assertThat(standby.control().getProblem()).contains("shop"));

        undeploy(active);
        send(PRICES, "a");
        eventually(() -> assertThat(standby.done).containsExactly("a"));
    }

    @Test
    void aClientIdLetsNoBeanInOnAnothersLogin() throws Exception {
        defineUser("alice");
        String common = "subscriptionDurability=Durable clientId=shop userName=alice ";
        awaitState(deploy(new TestBean(), onPrices(common + "password=alice's")), State.ACTIVE);

        TestBean stranger = deploy(new TestBean(), onPrices(common + "password=wrong"));

        eventually(() -> assertThat(stranger.control().getProblem()).containsIgnoringCase("password"));
    }

    @Test
    void beansThatShareAConnectionEachHaveTheirOwnAllowList() throws Exception {
        String common = "subscriptionDurability=Durable clientId=shop";
        TestBean.Body reading = message -> message.getBody(Object.class);
        TestBean trusting =
                deploy(new TestBean(reading), onPrices(common + " objectMessagePackages=dev.detent.ra.inbound"));
        TestBean strict = deploy(new TestBean(reading), onPrices(common));
        awaitState(trusting, State.ACTIVE);
        awaitState(strict, State.ACTIVE);
        try (JMSContext context = client()) {
            context.createProducer().send(PRICES, new DeliveryTest.Order(17));
            context.commit();
        }

        eventually(() -> assertThat(trusting.done).hasSize(1));
        eventually(() -> assertThat(strict.control().getLastFailure()).contains("Order"));
    }

    @Test
    void anUnsharedOneThatAClientMadeIsTakenOver() throws Exception {
        try (JMSContext context = client()) {
            context.setClientID("shop");
            context.createDurableConsumer(PRICES, "all").close();
        }
        send(PRICES, "a", "b", "c");
        TestBean bean = deploy(
                new TestBean(message -> assertThat(message.getJMSRedelivered()).isTrue()),
                onPrices("subscriptionDurability=Durable clientId=shop subscriptionName=all"));

        eventually(() -> assertThat(bean.done).containsExactly("a", "b", "c"));
        assertThat(warnings).isEmpty();
    }

    @Test
    void aNonDurableOneOutlastsAPauseAndARollback() throws Exception {
        TestBean bean = deploy(
                new TestBean(message -> assertThat(message.getJMSRedelivered()).isTrue()),
                "destination=topic://prices/#",
                "maxConcurrency=1",
                "messageSelector=text = 'a'");
        awaitState(bean, State.ACTIVE);
        bean.control().pause();
        send(new DetentTopic("prices/gold"), "b", "a");

        bean.control().resume();
        eventually(() -> assertThat(bean.done).containsExactly("a"));
    }
}
