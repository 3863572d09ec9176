package dev.detent.bench.client;

/** The work of one scenario. */
interface Workload {
    Unit unit();

    /** Runs once, before the first round. */
    default void prepare(Round round) throws Exception {}

    /** Works for the round's length, then drains what it sent. Throws if anything was lost, doubled or damaged. */
    Measurement run(Round round) throws Exception;
}
