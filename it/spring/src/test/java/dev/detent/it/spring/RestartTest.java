package dev.detent.it.spring;

import static dev.detent.spring.App.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.spring.App;
import dev.detent.spring.Remote;
import jakarta.jms.Message;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.springframework.context.annotation.Import;
import org.springframework.jms.annotation.JmsListener;
import org.springframework.jms.core.JmsTemplate;
import org.springframework.jms.support.JmsHeaders;
import org.springframework.messaging.handler.annotation.Header;
import org.springframework.messaging.handler.annotation.SendTo;

/** An engine restarts under a Spring application, which is told of nothing. */
class RestartTest {
    private static final String LINGER = "detent.sib.trm.linger=60s";
    private static final String QUIET = "logging.level.root=error";

    private Remote engine;

    @Import(Containers.class)
    static class Service {
        final Set<String> seen = ConcurrentHashMap.newKeySet();
        final List<String> unflaggedRepeats = new CopyOnWriteArrayList<>();
        final Gate gate = new Gate();

        @JmsListener(destination = "requests", concurrency = "3-3")
        @SendTo("replies")
        String answer(String request, @Header(JmsHeaders.REDELIVERED) boolean redelivered) throws InterruptedException {
            if (!seen.add(request) && !redelivered) {
                unflaggedRepeats.add(request);
            }
            if (request.equals("held")) {
                gate.pass();
            }
            return "re " + request;
        }
    }

    @BeforeEach
    void startEngine(@TempDir Path folder) throws IOException {
        engine = new Remote(folder);
    }

    @AfterEach
    void stopEngine() {
        engine.close();
    }

    @ParameterizedTest
    @EnumSource
    void sendersAndListenersResumeWithNothingLostOrDoubled(Factory factory) throws Exception {
        try (App app = factory.start(Service.class, engine.property(), LINGER, QUIET)) {
            Traffic traffic = new Traffic(app.jms());
            traffic.flows();
            engine.restart();
            traffic.flows();
            engine.restart();
            traffic.flows();

            assertEachAnsweredOnce(app, traffic.stop());
            assertThat(app.bean(Service.class).unflaggedRepeats).isEmpty();
        }
    }

    @ParameterizedTest
    @EnumSource
    void aReplyReachesItsTemporaryQueueAfterARestart(Factory factory) throws Exception {
        try (App app = factory.start(Service.class, engine.property(), LINGER, QUIET)) {
            CompletableFuture<Message> reply = CompletableFuture.supplyAsync(
                    () -> app.jms().sendAndReceive("requests", session -> session.createTextMessage("held")));

            app.bean(Service.class).gate.whileHeld(engine::restart);

            assertThat(reply.join().getBody(String.class)).isEqualTo("re held");
            Message next = app.jms().sendAndReceive("requests", session -> session.createTextMessage("next"));
            assertThat(next.getBody(String.class)).isEqualTo("re next");
            assertEachAnsweredOnce(app, 0);
        }
    }

    @ParameterizedTest
    @EnumSource
    void aReplyIsFoundByItsCorrelationIdAfterARestart(Factory factory) throws Exception {
        try (App app = factory.start(Service.class, engine.property(), LINGER, QUIET)) {
            app.jms().convertAndSend("requests", "0");
            app.jms().convertAndSend("requests", "held", request -> {
                request.setJMSCorrelationID("mine");
                return request;
            });
            CompletableFuture<Object> reply = CompletableFuture.supplyAsync(
                    () -> app.jms().receiveSelectedAndConvert("replies", "JMSCorrelationID = 'mine'"));

            app.bean(Service.class).gate.whileHeld(engine::restart);

            assertThat(reply.join()).isEqualTo("re held");
            assertEachAnsweredOnce(app, 1);
        }
    }

    @ParameterizedTest
    @EnumSource
    void anApplicationStopsUnderLoadAndLosesNothing(Factory factory) {
        try (App sender = App.start(engine.property(), QUIET)) {
            Traffic traffic = new Traffic(sender.jms());
            try (App loaded = factory.start(Service.class, engine.property(), QUIET)) {
                patiently().until(() -> loaded.bean(Service.class).seen.size() > 10);
            }
            int sent = traffic.stop();
            try (App next = factory.start(Service.class, engine.property(), QUIET)) {
                assertEachAnsweredOnce(next, sent);
            }
        }
    }

    /** Without the starter's help, the listener's reply would wait for longer than this test may take. */
    @Test
    void anApplicationStopsWhileAListenerWaitsForAReconnectionAndLosesNothing() throws Exception {
        try (App app = App.start(
                Service.class,
                engine.property(),
                "logging.level.root=off",
                "detent.call.timeout=4m",
                "spring.lifecycle.timeout-per-shutdown-phase=4m")) {
            app.jms().convertAndSend("requests", "held");
            app.bean(Service.class).gate.whileHeld(engine::stop);
        }
        engine.start();
        try (App next = App.start(engine.property())) {
            Message request = next.jms().receive("requests");
            assertThat(request.getBody(String.class)).isEqualTo("held");
            assertThat(request.getJMSRedelivered()).isTrue();
            assertEachAnsweredOnce(next, 0);
        }
    }

    private static void assertEachAnsweredOnce(App app, int requests) {
        List<Object> replies = new ArrayList<>();
        while (replies.size() < requests) {
            replies.add(app.jms().receiveAndConvert("replies"));
            assertThat(replies).last().isNotNull();
        }
        assertThat(replies)
                .containsExactlyInAnyOrderElementsOf(
                        IntStream.range(0, requests).mapToObj(i -> "re " + i).toList());
        app.jms().setReceiveTimeout(JmsTemplate.RECEIVE_TIMEOUT_NO_WAIT);
        for (String queue : List.of("replies", "SYSTEM.DEAD.LETTER.QUEUE")) {
            assertThat(app.jms().receive(queue)).as(queue).isNull();
        }
    }

    /** Sends numbered requests, and fails if one send does. */
    private static final class Traffic {
        private final AtomicInteger sent = new AtomicInteger();
        private final AtomicBoolean stopped = new AtomicBoolean();
        private final CompletableFuture<Void> sending;

        Traffic(JmsTemplate jms) {
            sending = CompletableFuture.runAsync(() -> {
                for (; !stopped.get(); sent.incrementAndGet()) {
                    jms.convertAndSend("requests", Integer.toString(sent.get()));
                    LockSupport.parkNanos(2_000_000); // Keeps the number of replies to check small.
                }
            });
        }

        void flows() {
            int goal = sent.get() + 20;
            patiently().until(() -> sending.isDone() || sent.get() >= goal);
        }

        int stop() {
            stopped.set(true);
            sending.join();
            return sent.get();
        }
    }
}
