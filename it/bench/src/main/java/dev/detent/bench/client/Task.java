package dev.detent.bench.client;

import dev.detent.bench.client.round.Shape;
import dev.detent.bench.client.round.Unit;
import java.io.Serializable;

/** A job with the parameters to run it with. */
public record Task(Job job, Shape shape) implements Serializable {
    public Task(Job job) {
        this(job, job.shape());
    }

    public Task overriddenBy(Shape other) {
        return new Task(job, shape.overriddenBy(other));
    }

    public Unit unit() {
        return job.workload().unit();
    }

    /** A scenario has its servers to itself. Other tasks share theirs, and keep apart by this name. */
    String destination() {
        return job instanceof Scenario ? Layout.FORWARDED : toString().replaceAll("\\W", "-");
    }

    /** The job's name, and the parameters that are not its usual ones. */
    @Override
    public String toString() {
        return job + shape.differencesFrom(job.shape());
    }
}
