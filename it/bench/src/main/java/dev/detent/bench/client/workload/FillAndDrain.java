package dev.detent.bench.client.workload;

import dev.detent.bench.client.flow.MessageForm;
import dev.detent.bench.client.round.Measurement;
import dev.detent.bench.client.round.Parameter;
import dev.detent.bench.client.round.Round;
import dev.detent.bench.client.round.Shape;
import dev.detent.bench.client.round.Workload;

/** A {@link Backlog}, again and again. The figure is messages a second. */
public record FillAndDrain() implements Workload {
    @Override
    public Measurement run(Round round, Shape shape) throws Exception {
        Backlog backlog = new Backlog(round.destination(), MessageForm.BYTES, shape);
        Measurement measurement = round.repeat(() -> {
            backlog.fill(round);
            backlog.drain(round, () -> {});
            return shape.get(Parameter.DEPTH);
        });
        backlog.requireNothingLeft(round);
        return measurement;
    }
}
