package dev.detent.metrics;

import dev.detent.runtime.Engine;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Puts an embedded engine's metrics into an application's registry. The first meter that is read after a pause reads
 * the engine, so a new queue's meters may come one scrape late.
 */
public final class EngineMetrics implements MeterBinder, AutoCloseable {
    private static final long FRESH_NANOS = TimeUnit.SECONDS.toNanos(1);

    private final EngineReader reader;
    private final List<Meters> bound = new CopyOnWriteArrayList<>();

    /** Also stops a registry that reads a meter as it takes it from starting another reading. */
    private final AtomicBoolean reading = new AtomicBoolean();

    private volatile long readAt = System.nanoTime();

    public EngineMetrics(Engine engine) {
        reader = new EngineReader(engine);
    }

    @Override
    public void bindTo(MeterRegistry registry) {
        bound.add(new Meters(registry, this::refreshIfStale));
        refresh();
    }

    /** Takes its meters out again. */
    @Override
    public void close() {
        List<Meters> last = List.copyOf(bound);
        bound.clear();
        last.forEach(meters -> meters.show(new Readings()));
    }

    private void refreshIfStale() {
        if (System.nanoTime() - readAt >= FRESH_NANOS) {
            refresh();
        }
    }

    private void refresh() {
        if (reading.compareAndSet(false, true)) {
            try {
                Readings readings = reader.read();
                bound.forEach(meters -> meters.show(readings));
            } finally {
                readAt = System.nanoTime();
                reading.set(false);
            }
        }
    }
}
