package dev.detent.bench;

import static dev.detent.bench.Provider.ARTEMIS;
import static dev.detent.bench.Provider.CLASSIC;
import static dev.detent.bench.Provider.DETENT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.bench.client.Scenario;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ReportTest {
    private static final List<Provider> ALL = List.of(DETENT, ARTEMIS, CLASSIC);

    @Test
    void comparesMediansWithTheFasterPeer() {
        Result result = new Result(
                Scenario.DURABLE_1,
                Map.of(
                        DETENT, List.of(9000.0, 100.0, 12000.0),
                        ARTEMIS, List.of(2000.0, 2500.0, 9999.0),
                        CLASSIC, List.of(3000.0, 3100.0, 2900.0)));

        assertThat(markdown(ALL, Plan.FULL, result)).isEqualTo("""
                | Scenario | detent | artemis | classic | Ratio to the better peer | Target | Met |
                |---|---:|---:|---:|---:|---:|---:|
                | `durable-1` | 9,000 /s | 2,500 /s | 3,000 /s | 3.00x | 3x | yes |

                Median of 3 x 8 s, after 30 s of warm-up.
                A machine.
                """);
    }

    @Test
    void comparesATimeWithTheLowerPeer() {
        Result result = new Result(
                Scenario.ROUND_TRIP,
                Map.of(DETENT, List.of(50.0, 70.0), ARTEMIS, List.of(300.0), CLASSIC, List.of(150.0)));

        assertThat(result.ratio()).hasValue(2.5);
    }

    @Test
    void neverRoundsAMissUpToTheTarget() {
        Result result = new Result(Scenario.STREAM, Map.of(DETENT, List.of(1999.0), CLASSIC, List.of(1000.0)));

        assertThat(markdown(List.of(DETENT, CLASSIC), Plan.FULL, result)).contains("| 1.99x | 2x | no |");
    }

    @Test
    void hasNoRatioWithoutDetentOrWithoutAPeer() {
        for (Provider alone : List.of(DETENT, CLASSIC)) {
            Result result = new Result(Scenario.STREAM, Map.of(alone, List.of(1000.0)));

            assertThat(markdown(List.of(alone), Plan.FULL, result)).contains("| 1,000 /s | - | 2x | - |");
        }
    }

    @Test
    void labelsAnyRunShorterThanTheFullPlan() {
        Duration second = Duration.ofSeconds(1);
        Plan full = Plan.FULL;

        assertThat(List.of(
                        Plan.QUICK,
                        new Plan(second, full.roundLength(), full.rounds()),
                        new Plan(full.warmUp(), second, full.rounds()),
                        new Plan(full.warmUp(), full.roundLength(), 2)))
                .allSatisfy(plan -> assertThat(markdown(ALL, plan)).contains("not for reporting"));
    }

    private static String markdown(List<Provider> providers, Plan plan, Result... results) {
        return new Report(providers, plan, List.of(results)).toMarkdown("A machine.");
    }
}
