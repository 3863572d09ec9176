package dev.detent.metrics;

import dev.detent.runtime.Engine;
import dev.detent.runtime.Health;
import dev.detent.wire.admin.Administrator;
import dev.detent.wire.settings.Registry;
import io.micrometer.core.instrument.binder.jvm.JvmGcMetrics;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.core.instrument.binder.jvm.JvmThreadMetrics;
import io.micrometer.core.instrument.binder.system.FileDescriptorMetrics;
import io.micrometer.core.instrument.binder.system.ProcessorMetrics;
import io.micrometer.core.instrument.binder.system.UptimeMetrics;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.io.IOException;
import java.util.List;

/** An engine's metrics and its JVM's, in Prometheus's text format. Each page is read from the engine afresh. */
public final class PrometheusPage implements AutoCloseable {
    public static final String CONTENT_TYPE = "text/plain; version=0.0.4; charset=utf-8";

    private final PrometheusMeterRegistry registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
    private final Meters meters = new Meters(registry, () -> {});
    private final JvmGcMetrics collections = new JvmGcMetrics();
    private final EngineReader reader;

    public PrometheusPage(Engine engine) {
        reader = new EngineReader(engine);
        List.of(
                        collections,
                        new JvmMemoryMetrics(),
                        new JvmThreadMetrics(),
                        new ProcessorMetrics(),
                        new FileDescriptorMetrics(),
                        new UptimeMetrics())
                .forEach(binder -> binder.bindTo(registry));
    }

    /** No more than a check of health tells. */
    public static String of(Health health) {
        return once(EngineReader.stateAlone(health));
    }

    /** What an engine in another process shows to its administrators. */
    public static String of(Administrator engine) throws IOException {
        Readings readings = new Readings();
        new RowReader(engine, Registry.METRICS_MAX_QUEUES.defaultValue(), Runnable::run).readInto(readings);
        return once(readings);
    }

    public String read() {
        Readings readings = reader.read(); // Outside the lock, since a store that stalls would hold it.
        synchronized (this) {
            meters.show(readings);
            return registry.scrape();
        }
    }

    @Override
    public void close() {
        collections.close();
        registry.close();
    }

    private static String once(Readings readings) {
        PrometheusMeterRegistry registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
        try {
            new Meters(registry, () -> {}).show(readings);
            return registry.scrape();
        } finally {
            registry.close();
        }
    }
}
