package dev.detent.bench.client.flow;

import dev.detent.bench.client.message.Bodies;
import dev.detent.bench.client.round.Measurement;
import dev.detent.bench.client.round.Measurement.Figure;
import dev.detent.bench.client.round.Parameter;
import dev.detent.bench.client.round.Round;
import dev.detent.bench.client.round.Shape;
import dev.detent.bench.client.round.Unit;
import dev.detent.bench.client.round.Workload;
import dev.detent.bench.process.Waits;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.HdrHistogram.ConcurrentHistogram;
import org.HdrHistogram.Histogram;

/** A flow at a fixed rate. The figures are percentiles of the time from when a send was due until its message arrived. */
public record Latency(Flow flow) implements Workload {
    @Override
    public Unit unit() {
        return Unit.MICROSECONDS;
    }

    /** At the fixed rate alone, the compilers would hardly have begun by the end of the warm-up. */
    @Override
    public Measurement warmUp(Round round, Shape shape) throws Exception {
        Round flatOut = round.half();
        long deliveries = flow.run(flatOut, shape).deliveries();
        flatOut.disconnect();
        Round paced = round.half();
        Measurement measurement = run(paced, shape);
        paced.disconnect();
        return new Measurement(measurement.figures(), deliveries + measurement.deliveries());
    }

    @Override
    public Measurement run(Round round, Shape shape) throws Exception {
        Timetable timetable = new Timetable(shape, round.length());
        long deliveries = flow.run(round, shape, timetable).deliveries();
        return new Measurement(timetable.percentiles(), deliveries);
    }

    /**
     * Fixes every send's time beforehand. A producer that is held up skips none, even past the end of the round, so a
     * stall counts against every message that it delayed.
     */
    static final class Timetable implements Flow.Pace {
        private static final long UNSET = Long.MIN_VALUE;

        private final Histogram nanos =
                new ConcurrentHistogram(Duration.ofHours(1).toNanos(), 3);
        private final AtomicLong start = new AtomicLong(UNSET);
        private final int producers;
        private final double interval;
        private final long length;

        Timetable(Shape shape, Duration length) {
            producers = shape.get(Parameter.PRODUCERS);
            interval = 1e9 / shape.get(Parameter.RATE);
            this.length = length.toNanos();
        }

        @Override
        public boolean awaitTurn(int producer, int sent) {
            long offset = offset(producer, sent);
            if (offset >= length) {
                return false;
            }
            start.compareAndSet(UNSET, System.nanoTime());
            Waits.untilNanoTime(start.get() + offset);
            return true;
        }

        @Override
        public void arrived(byte[] body) {
            nanos.recordValue(System.nanoTime() - start.get() - offset(Bodies.producer(body), Bodies.sequence(body)));
        }

        List<Figure> percentiles() {
            return List.of(at("p50", 50), at("p99", 99), at("p99.9", 99.9));
        }

        private Figure at(String label, double percentile) {
            return new Figure(label, nanos.getValueAtPercentile(percentile) / 1e3);
        }

        private long offset(int producer, int sequence) {
            return (long) (((long) sequence * producers + producer) * interval);
        }
    }
}
