package dev.detent.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.EnumMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Holds the engine to each {@link Invariant}. {@code -Dseeds=N} runs more seeds, and {@code -Dseed=S} runs one. */
class SimulationTest {
    private static final int USUAL_SEEDS = 125;

    @Test
    @Timeout(value = 1, unit = TimeUnit.HOURS)
    void theEngineKeepsItsPromisesUnderFaults() {
        Long only = Long.getLong("seed");
        if (only != null) {
            run(only);
            return;
        }
        int seeds = Math.max(USUAL_SEEDS, Integer.getInteger("seeds", 0));
        Map<Census.Event, Integer> seedsWith = new EnumMap<>(Census.Event.class);
        for (long seed = 0; seed < seeds; seed++) {
            run(seed).counts().keySet().forEach(event -> seedsWith.merge(event, 1, Integer::sum));
        }
        for (Census.Event event : Census.Event.values()) {
            assertThat(seedsWith.getOrDefault(event, 0))
                    .as("seeds with %s, among %s", event, seedsWith)
                    .isGreaterThanOrEqualTo(seeds / 20);
        }
    }

    @Test
    void aSeedDecidesTheWholeRun() {
        assertThat(run(1).trace()).isEqualTo(run(1).trace()).isNotEqualTo(run(2).trace());
    }

    private static Census run(long seed) {
        try {
            return new World(seed).run();
        } catch (IOException | RuntimeException | AssertionError e) {
            throw new AssertionError("With -Dseed=" + seed + ": " + e, e);
        }
    }
}
