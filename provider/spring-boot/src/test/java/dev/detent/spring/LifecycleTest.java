package dev.detent.spring;

import static dev.detent.spring.App.patiently;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import jakarta.jms.ConnectionFactory;
import jakarta.jms.JMSException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.beans.factory.DisposableBean;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.context.SmartLifecycle;
import org.springframework.jms.annotation.JmsListener;
import org.springframework.jms.annotation.JmsListenerConfigurer;
import org.springframework.jms.config.JmsListenerEndpointRegistrar;
import org.springframework.jms.config.JmsListenerEndpointRegistry;
import org.springframework.jms.config.SimpleJmsListenerEndpoint;
import org.springframework.jms.core.JmsTemplate;
import org.springframework.jms.listener.DefaultMessageListenerContainer;
import org.springframework.jms.listener.MessageListenerContainer;

class LifecycleTest {
    @TempDir
    Path folder;

    static class Lingerer implements DisposableBean {
        final CountDownLatch entered = new CountDownLatch(1);
        final CountDownLatch released = new CountDownLatch(1);
        final JmsTemplate jms;

        Lingerer(JmsTemplate jms) {
            this.jms = jms;
        }

        @JmsListener(destination = "in")
        void receive(String text) throws InterruptedException {
            entered.countDown();
            released.await();
            jms.convertAndSend("out", text + " done");
        }

        @Override
        public void destroy() {
            jms.convertAndSend("out", "goodbye");
        }
    }

    @Test
    void theEngineStopsAfterTheListenersAndTheBeansThatSend() throws Exception {
        String url = "detent.url=detent:embedded:" + folder;
        App app = App.start(Lingerer.class, url);
        ConnectionFactory factory = app.bean(Detent.class).factory();
        Lingerer lingerer = app.bean(Lingerer.class);
        JmsListenerEndpointRegistry listeners = app.bean(JmsListenerEndpointRegistry.class);
        app.jms().convertAndSend("in", "job");
        lingerer.entered.await();

        CompletableFuture<Void> closing = CompletableFuture.runAsync(app::close);
        patiently().until(() -> !listeners.isRunning());
        lingerer.released.countDown();
        closing.join();

        assertThatThrownBy(factory::createConnection).hasMessageContaining("shut down");
        try (App next = App.start(url)) {
            assertThat(next.jms().receiveAndConvert("out")).isEqualTo("job done");
            assertThat(next.jms().receiveAndConvert("out")).isEqualTo("goodbye");
            next.jms().setReceiveTimeout(JmsTemplate.RECEIVE_TIMEOUT_NO_WAIT);
            assertThat(next.jms().receive("in")).isNull();
        }
    }

    @Test
    void twoContextsWithOneUrlShareAnEngineUntilBothAreClosed() {
        try (App second = App.start(App.IN_MEMORY)) {
            try (App first = App.start(App.IN_MEMORY)) {
                first.jms().convertAndSend("out", "shared");
            }
            assertThat(second.jms().receiveAndConvert("out")).isEqualTo("shared");
        }
    }

    static class ManyListeners implements JmsListenerConfigurer, SmartLifecycle {
        final List<Throwable> failures = new ArrayList<>();

        @Autowired
        ObjectProvider<Detent> detent;

        final List<Object> received = new CopyOnWriteArrayList<>();

        @Override
        public void configureJmsListeners(JmsListenerEndpointRegistrar registrar) {
            for (int i = 0; i < 25; i++) {
                SimpleJmsListenerEndpoint endpoint = new SimpleJmsListenerEndpoint() {
                    @Override
                    public void setupListenerContainer(MessageListenerContainer container) {
                        super.setupListenerContainer(container);
                        ((DefaultMessageListenerContainer) container).setRecoveryInterval(200);
                    }
                };
                endpoint.setId("listener" + i);
                endpoint.setDestination("in");
                endpoint.setMessageListener(received::add);
                registrar.registerEndpoint(endpoint);
            }
        }

        /** Connects in the containers' phase, as they do. */
        @Override
        public void start() {
            for (int i = 0; i < 2; i++) {
                failures.add(catchThrowable(detent.getObject().factory()::createConnection));
            }
        }

        @Override
        public void stop() {}

        @Override
        public boolean isRunning() {
            return false;
        }
    }

    @Test
    void theApplicationStartsWhileItsEngineIsDownAndItsListenersAttachLater() throws Exception {
        try (Remote engine = new Remote(folder)) {
            engine.stop();
            try (App app = App.start(
                    ManyListeners.class, engine.property(), "detent.sib.trm.linger=300ms", "logging.level.root=off")) {
                assertThat(app.bean(ManyListeners.class).failures.get(1))
                        .as("repeats an earlier failure, without a wait")
                        .hasCauseInstanceOf(JMSException.class);
                assertThat(app.health()).isEqualTo("DOWN");
                engine.start();
                app.jms().convertAndSend("in", "late");
                patiently().until(() -> app.bean(ManyListeners.class).received.size() == 1);
            }
        }
    }

    @Test
    void anEmbeddedStandbyStartsWithoutBlockingItsApplicationAndThenTakesOver() {
        String database = "jdbc:h2:mem:" + UUID.randomUUID() + ";DB_CLOSE_DELAY=-1";
        try (App old = member("old", database, App.Empty.class)) {
            patiently().until(() -> old.health().equals("UP"));
            try (App next = member("next", database, Inbox.class)) {
                List<String> received = next.bean(Inbox.class).received;
                old.jms().convertAndSend("in", "before");
                old.jms().convertAndSend("out", "stored");
                patiently().untilAsserted(() -> assertThat(received).containsExactly("before"));

                old.context().close();

                patiently().until(() -> next.health().equals("UP"));
                next.jms().convertAndSend("in", "after");
                assertThat(next.jms().receiveAndConvert("out")).isEqualTo("stored");
                patiently().untilAsserted(() -> assertThat(received).containsExactly("before", "after"));
            }
        }
    }

    private App member(String name, String database, Class<?> beans) {
        return App.start(
                beans,
                "detent.url=detent:embedded:" + folder.resolve(name),
                "detent.store=jdbc",
                "detent.store.jdbc.url=" + database,
                "detent.store.jdbc.takeover-after=60s",
                "detent.sib.trm.linger=60s",
                "detent.port=0",
                "detent.http.port=0");
    }

    @Test
    void healthIsDownInAnOutageThoughAConnectionIsCached() throws Exception {
        try (Remote engine = new Remote(folder);
                App app = App.start(engine.property(), "detent.client-id=till", "detent.health.timeout=60s")) {
            app.jms().convertAndSend("out", "opens the cached connection");
            assertThat(app.context().containsBean("jmsHealthContributor"))
                    .as("Boot's own indicator")
                    .isFalse();
            assertThat(app.health()).isEqualTo("UP");
            engine.stop();
            assertThat(app.health()).isEqualTo("DOWN");
            assertThat(app.healthDetails()).containsKeys("url", "error");
            engine.start();
            assertThat(app.health()).isEqualTo("UP");
        }
    }

    @Test
    void healthKeepsItsDeadlineWhenTheEngineIsSilent() throws Exception {
        try (ServerSocket silent = new ServerSocket(0, 5, InetAddress.getLoopbackAddress());
                App app = App.start(
                        "detent.url=detent://127.0.0.1:" + silent.getLocalPort(),
                        "detent.connect.timeout=1m",
                        "detent.health.timeout=50ms")) {
            assertThat(app.health()).isEqualTo("DOWN");
            assertThat(app.healthDetails()).containsEntry("error", "No active engine answered within 50 ms");
        }
    }
}
