package dev.detent.bench.client.round;

import java.util.stream.DoubleStream;

/** The middle of some values. */
public final class Median {
    private Median() {}

    public static double of(DoubleStream values) {
        double[] sorted = values.sorted().toArray();
        return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
    }
}
