package dev.detent.bench;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class PlanTest {
    @Test
    void labelsAnyRunShorterThanTheFullPlan() {
        Duration second = Duration.ofSeconds(1);
        Plan full = Plan.FULL;

        assertThat(full.describe(full)).isEqualTo("Median of 3 x 8 s, after 30 s of warm-up.");
        assertThat(List.of(
                        Plan.QUICK,
                        new Plan(second, full.roundLength(), full.rounds()),
                        new Plan(full.warmUp(), second, full.rounds()),
                        new Plan(full.warmUp(), full.roundLength(), 2)))
                .allSatisfy(plan -> assertThat(plan.describe(full)).contains("not for reporting"));
    }
}
