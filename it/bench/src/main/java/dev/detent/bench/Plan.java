package dev.detent.bench;

import java.math.BigDecimal;
import java.time.Duration;

/** How long each provider runs. */
record Plan(Duration warmUp, Duration roundLength, int rounds) {
    static final Plan FULL = new Plan(Duration.ofSeconds(30), Duration.ofSeconds(8), 3);
    static final Plan QUICK = new Plan(Duration.ofSeconds(5), Duration.ofSeconds(3), 1);
    static final Plan SURVEY = new Plan(Duration.ofSeconds(15), Duration.ofMillis(1500), 1);
    static final Plan QUICK_SURVEY = new Plan(Duration.ZERO, Duration.ofMillis(200), 1);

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

    /** A sentence, with a warning if this plan is in any way shorter than the usual one. */
    String describe(Plan usual) {
        boolean fit = warmUp.compareTo(usual.warmUp) >= 0
                && roundLength.compareTo(usual.roundLength) >= 0
                && rounds >= usual.rounds;
        return "Median of %d x %s s, after %s s of warm-up.%s"
                .formatted(rounds, seconds(roundLength), seconds(warmUp), warning(fit));
    }

    static String warning(boolean fit) {
        return fit ? "" : " **A short run: not for reporting.**";
    }

    private static String seconds(Duration duration) {
        return BigDecimal.valueOf(duration.toMillis(), 3).stripTrailingZeros().toPlainString();
    }
}
