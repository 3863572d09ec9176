package dev.detent.bench.client;

import dev.detent.bench.client.round.Factories;
import dev.detent.bench.client.round.Round;
import dev.detent.bench.client.round.Workload;
import java.io.Serializable;
import java.time.Duration;

/** What the client JVM is asked to do. */
public record Order(Step step, Task task, Duration length) implements Serializable {
    public enum Step {
        PREPARE,
        WARM_UP,
        MEASURE
    }

    Answer carryOut(Factories factories) throws Exception {
        Round round = new Round(factories, task.destination(), length);
        Workload workload = task.job().workload();
        try {
            return switch (step) {
                case PREPARE -> {
                    workload.prepare(round, task.shape());
                    yield new Answer.Done();
                }
                case WARM_UP -> new Answer.Measured(workload.warmUp(round, task.shape()));
                case MEASURE -> new Answer.Measured(workload.run(round, task.shape()));
            };
        } finally {
            round.disconnect();
        }
    }
}
