package dev.detent.it.servers;

import static dev.detent.it.servers.site.Site.DATABASE;
import static dev.detent.it.servers.site.Site.ENGINE;
import static dev.detent.it.servers.site.Site.SERVER;
import static dev.detent.it.servers.site.Site.patiently;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.detent.it.servers.app.Console;
import dev.detent.it.servers.app.DurableBean;
import dev.detent.it.servers.app.MistakenBean;
import dev.detent.it.servers.app.OrderBean;
import dev.detent.it.servers.app.Teller;
import dev.detent.it.servers.site.Archives;
import jakarta.jms.JMSContext;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jboss.arquillian.container.test.api.Deployer;
import org.jboss.arquillian.container.test.api.Deployment;
import org.jboss.arquillian.test.api.ArquillianResource;
import org.jboss.shrinkwrap.api.spec.WebArchive;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class LifecycleIT extends Client {
    @ArquillianResource
    private Deployer deployer;

    private static int threadsBefore;

    @Deployment(name = "watch", testable = false)
    static WebArchive watch() {
        return Archives.war("watch", Console.class, Teller.class);
    }

    @Deployment(name = "shop", testable = false, managed = false)
    static WebArchive shop() {
        return Archives.war("shop", OrderBean.class, DurableBean.class);
    }

    /** A pooled connection that was just used or restored has no reader for a moment, so one look can count too few. */
    @BeforeEach
    void noteThreads() {
        patiently("the pools' readers").during(Duration.ofMillis(500)).until(() -> {
            int most = threadsBefore;
            threadsBefore = Math.max(most, threads().size());
            return threadsBefore == most;
        });
    }

    @Test
    void anUndeploymentUnderLoadLosesNothingAndLeavesNoThread() throws Exception {
        deployer.deploy("shop");
        AtomicBoolean undeployed = new AtomicBoolean();
        CompletableFuture<List<String>> sent = CompletableFuture.supplyAsync(() -> sendOrdersUntil(undeployed));
        try {
            patiently("the first orders").until(() -> DATABASE.entries("load").size() >= 100);
            patiently("a thread that delivers").until(() -> threads().stream().anyMatch(LifecycleIT::delivers));
            deployer.undeploy("shop");
        } finally {
            undeployed.set(true);
        }
        List<String> orders = sent.get();

        awaitNoNewThread();
        List<String> found = new ArrayList<>(DATABASE.entries("load"));
        found.addAll(drain("orders"));
        assertThat(found.stream().sorted().toList())
                .isEqualTo(orders.stream().sorted().toList());
        assertThat(ENGINE.branches()).isEmpty();
    }

    @Test
    void aDurableSubscriptionKeepsWhatItsBeanMisses() {
        deployer.deploy("shop");
        patiently("the subscription").until(() -> ENGINE.countOfSubscription("gold", "IPPROCS") > 0);
        deployer.undeploy("shop");

        try (JMSContext context = ENGINE.connect()) {
            for (String metal : List.of("lead", "gold")) {
                context.createProducer()
                        .setProperty("metal", metal)
                        .send(context.createTopic("prices"), "price of " + metal);
            }
        }
        deployer.deploy("shop");

        awaitLedger("price", List.of("price of gold"));
        deployer.undeploy("shop");
    }

    @Test
    @Tag("remote")
    void anApplicationDeploysBeforeItsEngineAndUndeploysWhileItReconnects() throws Exception {
        ENGINE.stop();
        try {
            deployer.deploy("shop");
        } finally {
            ENGINE.start();
        }
        send("orders", List.of("late"));
        awaitLedger("late", List.of("late"));
        awaitConsumed("orders");

        ENGINE.stop();
        try {
            deployer.undeploy("shop");
            awaitNoNewThread();
        } finally {
            ENGINE.start();
        }
    }

    @Test
    void aWrongValueIsRefusedByName() throws Exception {
        WebArchive mistaken = Archives.war("mistaken", MistakenBean.class);
        Callable<String> printed = SERVER.tail();

        if (SERVER.startsBeansAfterTheirApplication()) {
            SERVER.deploy(mistaken);
            SERVER.undeploy(mistaken);
        } else {
            assertThatThrownBy(() -> SERVER.deploy(mistaken)).isInstanceOf(IOException.class);
        }

        patiently("the reason").untilAsserted(() -> assertThat(printed.call()).containsPattern("readAhead.*Sometimes"));
    }

    private static List<String> sendOrdersUntil(AtomicBoolean done) {
        List<String> orders = new ArrayList<>();
        try (JMSContext context = ENGINE.connect()) {
            while (!done.get()) {
                String order = "load-" + orders.size();
                context.createProducer().send(context.createQueue("orders"), order);
                orders.add(order);
            }
        }
        return orders;
    }

    /** The threads of pooled connections are the server's, and stay. */
    private void awaitNoNewThread() {
        patiently("the threads' end")
                .untilAsserted(() ->
                        assertThat(threads()).noneMatch(LifecycleIT::delivers).hasSizeLessThanOrEqualTo(threadsBefore));
    }

    private static boolean delivers(String thread) {
        return thread.startsWith("dev.detent.ra.inbound.");
    }

    private static List<String> threads() throws Exception {
        return SERVER.call("watch", "threads").lines().toList();
    }
}
