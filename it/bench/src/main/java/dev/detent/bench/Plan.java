package dev.detent.bench;

import java.time.Duration;

/** How long each provider runs in a scenario. */
record Plan(Duration warmUp, Duration roundLength, int rounds) {
    static final Plan FULL = new Plan(Duration.ofSeconds(30), Duration.ofSeconds(8), 3);
    static final Plan QUICK = new Plan(Duration.ofSeconds(5), Duration.ofSeconds(3), 1);

    Plan {
        if (warmUp.isNegative()) {
            throw new IllegalArgumentException("--warmup must not be negative");
        }
        if (roundLength.isNegative() || roundLength.isZero()) {
            throw new IllegalArgumentException("--seconds must be above zero");
        }
        if (rounds < 1) {
            throw new IllegalArgumentException("--rounds must be at least 1");
        }
    }

    boolean isFitForReporting() {
        return warmUp.compareTo(FULL.warmUp) >= 0
                && roundLength.compareTo(FULL.roundLength) >= 0
                && rounds >= FULL.rounds;
    }
}
