package dev.detent.metrics;

import dev.detent.metrics.Readings.Series;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tag;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** Keeps a registry's meters to the series of the last readings, so that what is deleted vanishes. */
final class Meters {
    private final MeterRegistry registry;
    private final Runnable beforeRead;

    /** Also keeps each series reachable, since a meter holds its object weakly. */
    private final Map<Series, Meter> registered = new HashMap<>();

    private volatile Readings shown = new Readings();

    Meters(MeterRegistry registry, Runnable beforeRead) {
        this.registry = registry;
        this.beforeRead = beforeRead;
    }

    synchronized void show(Readings readings) {
        shown = readings;
        registered.entrySet().removeIf(entry -> {
            boolean gone = !readings.values.containsKey(entry.getKey());
            if (gone) {
                registry.remove(entry.getValue());
            }
            return gone;
        });
        readings.values.keySet().forEach(series -> registered.computeIfAbsent(series, this::register));
    }

    private Meter register(Series series) {
        Metric metric = series.metric();
        List<Tag> tags = IntStream.range(0, series.labels().size())
                .mapToObj(
                        i -> Tag.of(metric.source.labels.get(i), series.labels().get(i)))
                .toList();
        ToDoubleFunction<Series> value = this::valueOf;
        return metric.kind == Metric.Kind.COUNTER
                ? FunctionCounter.builder(metric.meterName(), series, value)
                        .description(metric.help)
                        .tags(tags)
                        .register(registry)
                : Gauge.builder(metric.meterName(), series, value)
                        .description(metric.help)
                        .tags(tags)
                        .register(registry);
    }

    private double valueOf(Series series) {
        beforeRead.run();
        return shown.values.getOrDefault(series, Double.NaN);
    }
}
