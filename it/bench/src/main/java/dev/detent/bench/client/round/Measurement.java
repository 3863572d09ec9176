package dev.detent.bench.client.round;

import java.io.Serializable;
import java.util.List;

/** One round's figures, and the messages that were delivered for them. */
public record Measurement(List<Figure> figures, long deliveries) implements Serializable {
    /** The label tells a workload's figures apart, and is empty if it has only one. */
    public record Figure(String label, double value) implements Serializable {}

    public Measurement(double figure, long deliveries) {
        this(List.of(new Figure("", figure)), deliveries);
    }

    public static Measurement rate(long deliveries, long nanos) {
        return new Measurement(deliveries * 1e9 / nanos, deliveries);
    }

    public double figure() {
        return figures.get(0).value;
    }
}
