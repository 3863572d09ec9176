package dev.detent.it.spring;

import static dev.detent.spring.App.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.runtime.Engine;
import dev.detent.runtime.Engines;
import dev.detent.runtime.embedded.EmbeddedEngineProvider;
import dev.detent.runtime.embedded.EngineHost;
import dev.detent.spring.App;
import dev.detent.wire.EmbeddedEngines;
import dev.detent.wire.settings.Settings;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.MessageListener;
import jakarta.jms.Session;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.springframework.jms.listener.DefaultMessageListenerContainer;

class IdleTest {
    private static final int LISTENERS = 1000;

    private record Host(Engine engine, ScheduledThreadPoolExecutor loop) implements EngineHost {
        @Override
        public void close() {
            engine.close();
            loop.shutdownNow();
        }
    }

    /** Polls once a second, as Spring does unless told otherwise. */
    private static final class Listener extends DefaultMessageListenerContainer {
        final AtomicInteger emptyPolls = new AtomicInteger();

        Listener(ConnectionFactory factory, int number, CountDownLatch arrival) {
            setConnectionFactory(factory);
            setDestinationName("idle" + number);
            setSessionTransacted(number % 2 == 0);
            setMessageListener((MessageListener) message -> arrival.countDown());
            initialize();
            start();
        }

        @Override
        protected void noMessageReceived(Object invoker, Session session) {
            super.noMessageReceived(invoker, session);
            emptyPolls.incrementAndGet();
        }
    }

    @ParameterizedTest
    @EnumSource
    @SuppressWarnings("try") // The lease makes the application share this engine.
    void aThousandIdleListenersLeaveTheEngineAsleepAndStop(Factory factory) throws Exception {
        ScheduledThreadPoolExecutor loop = new ScheduledThreadPoolExecutor(1);
        try (EmbeddedEngines.Lease lease = EmbeddedEngineProvider.acquire(
                        EmbeddedEngines.MEMORY, folder -> new Host(Engines.inMemory(Settings.DEFAULTS, loop), loop));
                App app = factory.start(App.Empty.class, App.IN_MEMORY, "detent.pool.max-connections=4")) {
            CountDownLatch arrival = new CountDownLatch(1);
            List<Listener> listeners = IntStream.range(0, LISTENERS)
                    .mapToObj(number -> new Listener(app.bean(ConnectionFactory.class), number, arrival))
                    .toList();
            try {
                awaitAPollOfEach(listeners);
                // The timers of a slow start can fall into any one round. A poll that woke the engine would spoil all.
                patiently().untilAsserted(() -> {
                    long before = loop.getCompletedTaskCount();
                    awaitAPollOfEach(listeners);

                    assertThat(before).isPositive();
                    assertThat(loop.getCompletedTaskCount() - before).isLessThan(LISTENERS / 10);
                });
                app.jms().convertAndSend("idle0", "wake up");
                arrival.await();
            } finally {
                CountDownLatch stopped = new CountDownLatch(LISTENERS);
                listeners.forEach(listener -> listener.stop(stopped::countDown));
                stopped.await();
                listeners.forEach(Listener::destroy);
            }
        }
    }

    private static void awaitAPollOfEach(List<Listener> listeners) {
        listeners.forEach(listener -> listener.emptyPolls.set(0));
        patiently().until(() -> listeners.stream().allMatch(listener -> listener.emptyPolls.get() > 0));
    }
}
