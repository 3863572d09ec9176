package dev.detent.spring;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.metrics.EngineMetrics;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import org.junit.jupiter.api.Test;

class MetricsTest {
    @Test
    void anEmbeddedEnginesQueuesAreInTheApplicationsRegistry() {
        try (App app = App.start(App.IN_MEMORY)) {
            MeterRegistry registry = app.bean(MeterRegistry.class);
            app.jms().convertAndSend("out", "counted");

            App.patiently().untilAsserted(() -> {
                assertThat(registry.get("detent.engine.ready").gauge().value()).isOne();
                assertThat(registry.find("detent.queue.messages")
                                .tag("queue", "out")
                                .gauges())
                        .extracting(Gauge::value)
                        .containsExactly(1.0);
            });
        }
    }

    @Test
    void aRemoteEngineHasNone() {
        try (App app = App.start("detent.url=detent://127.0.0.1:1")) {
            assertThat(app.context().getBeanProvider(EngineMetrics.class)).isEmpty();
            assertThat(app.bean(MeterRegistry.class).find("detent.engine.ready").meters())
                    .isEmpty();
        }
    }
}
