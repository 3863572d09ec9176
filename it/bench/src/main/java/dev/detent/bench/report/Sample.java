package dev.detent.bench.report;

import org.jspecify.annotations.Nullable;

/** One provider's figure in one round. */
public record Sample(double figure, @Nullable Cpu cpu) {
    /** Microseconds of CPU time for each delivered message. */
    public record Cpu(double servers, double client) {
        double total() {
            return servers + client;
        }
    }
}
