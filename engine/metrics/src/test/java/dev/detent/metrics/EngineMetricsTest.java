package dev.detent.metrics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.detent.runtime.Engine;
import dev.detent.runtime.Engines;
import dev.detent.runtime.Threads;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.settings.Settings;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ScheduledExecutorService;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class EngineMetricsTest {
    @Test
    void readingAMeterBringsAllUpToDateUntilItIsClosed() throws IOException {
        ScheduledExecutorService loop = Threads.newLoop();
        MeterRegistry registry = new SimpleMeterRegistry();
        try (Engine engine = Engines.inMemory(Settings.DEFAULTS, loop);
                EngineMetrics metrics = new EngineMetrics(engine)) {
            metrics.bindTo(registry);
            engine.administrator()
                    .execute(
                            new AdminCommand(AdminCommand.Verb.DEFINE, AdminCommand.Subject.QUEUE, "orders", Map.of()));

            await().atMost(Duration.ofMinutes(1)).untilAsserted(() -> {
                assertThat(registry.get("detent.engine.ready").gauge().value()).isEqualTo(1);
                assertThat(registry.find("detent.queue.messages")
                                .tag("queue", "orders")
                                .gauge())
                        .isNotNull();
            });
        } finally {
            loop.shutdownNow();
        }
        assertThat(registry.getMeters()).isEmpty();
    }

    @Test
    void manySubscriptionsSendTheDiagnosisToTheBackground() throws IOException {
        ScheduledExecutorService loop = Threads.newLoop();
        List<Runnable> background = new ArrayList<>();
        try (Engine engine = Engines.inMemory(Settings.DEFAULTS, loop)) {
            engine.administrator()
                    .executeAll(IntStream.rangeClosed(0, 1000)
                            .mapToObj(i -> new AdminCommand(
                                    AdminCommand.Verb.DEFINE,
                                    AdminCommand.Subject.SUBSCRIPTION,
                                    "s" + i,
                                    Map.of("TOPICSTR", "t")))
                            .toList());
            RowReader reader = new RowReader(engine.administrator(), 1, background::add);
            Readings readings = new Readings();

            reader.readInto(readings);
            reader.readInto(readings);

            assertThat(background).hasSize(1);
            assertThat(readings.values.keySet()).noneMatch(series -> series.metric() == Metric.FINDINGS);
        } finally {
            loop.shutdownNow();
        }
    }
}
