package dev.detent.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.runtime.Census;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds the product to each {@link Invariant}. {@code it/simulation/run} runs other seeds. */
class SimulationTest {
    private static final int USUAL_SEEDS = 180;

    @Test
    @Timeout(value = 1, unit = TimeUnit.DAYS)
    void everyPromiseHolds() throws InterruptedException {
        long first = Long.getLong("seeds.first", 0);
        long last = Long.getLong("seeds.last", USUAL_SEEDS - 1);
        Campaign campaign = new Campaign();

        campaign.run(first, last);

        assertThat(campaign.failed).as("seeds that fail").isEmpty();
        long seeds = last - first + 1;
        if (seeds >= USUAL_SEEDS) {
            assertThat(Stream.concat(Stream.of(Event.values()), Stream.of(Census.Event.values())))
                    .as("events that hardly any seed reaches")
                    .filteredOn(event -> campaign.seedsWith(event) < seeds / 100)
                    .isEmpty();
        }
    }

    @ParameterizedTest
    @ValueSource(longs = {0, 1, 2})
    void aSeedDecidesTheWholeRun(long seed) throws Exception {
        assertThat(traceOf(seed)).isEqualTo(traceOf(seed)).isNotEqualTo(traceOf(seed + 3));
    }

    private static List<Long> traceOf(long seed) throws Exception {
        return Campaign.worldOf(seed).run().stream().map(Census::trace).toList();
    }
}
