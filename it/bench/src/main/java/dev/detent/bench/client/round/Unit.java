package dev.detent.bench.client.round;

import java.util.Locale;

/** What a scenario's figure measures. */
public enum Unit {
    PER_SECOND("%,.0f /s"),
    MICROSECONDS("%,.1f us"),
    MILLISECONDS("%,.0f ms"),
    MEBIBYTES("%,.1f MiB");

    private final String pattern;

    Unit(String pattern) {
        this.pattern = pattern;
    }

    public String format(double figure) {
        return String.format(Locale.ROOT, pattern, figure);
    }

    public double timesBetter(double figure, double other) {
        return this == PER_SECOND ? figure / other : other / figure;
    }
}
