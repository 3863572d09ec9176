package dev.detent.bench.client.round;

/** The work of a job. */
public interface Workload {
    default Unit unit() {
        return Unit.PER_SECOND;
    }

    /** Runs once, before the first round. */
    default void prepare(Round round, Shape shape) throws Exception {}

    default Measurement warmUp(Round round, Shape shape) throws Exception {
        return run(round, shape);
    }

    /** Works for the round's length, then drains what it sent. Throws if anything was lost, doubled or damaged. */
    Measurement run(Round round, Shape shape) throws Exception;
}
