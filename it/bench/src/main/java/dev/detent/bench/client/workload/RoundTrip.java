package dev.detent.bench.client.workload;

import dev.detent.bench.client.round.Measurement;
import dev.detent.bench.client.round.Median;
import dev.detent.bench.client.round.Parameter;
import dev.detent.bench.client.round.Round;
import dev.detent.bench.client.round.Shape;
import dev.detent.bench.client.round.Unit;
import dev.detent.bench.client.round.Workload;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.DoubleStream;

/** One request at a time. The figure is the median time to the reply. */
public record RoundTrip() implements Workload {
    @Override
    public Unit unit() {
        return Unit.MICROSECONDS;
    }

    @Override
    public Measurement run(Round round, Shape shape) throws Exception {
        Echo echo = new Echo(round, shape.get(Parameter.SIZE));
        Callable<double[]> requester = () -> {
            DoubleStream.Builder micros = DoubleStream.builder();
            do {
                micros.add(echo.ask(System.nanoTime()));
            } while (!round.isOver());
            return micros.build().toArray();
        };
        double[] micros = round.run(List.of(requester)).get(0);
        round.disconnect();
        echo.audit();
        return new Measurement(Median.of(Arrays.stream(micros)), 2L * micros.length);
    }
}
