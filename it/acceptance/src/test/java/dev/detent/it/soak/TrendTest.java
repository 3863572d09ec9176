package dev.detent.it.soak;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Iterator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class TrendTest {
    @ParameterizedTest
    @EnumSource
    void aSteadyRiseIsALeak(Gauge gauge) throws Exception {
        assertThat(growth(gauge, 0, 0, 1, 1, 2, 2, 3, 3))
                .singleElement()
                .asString()
                .contains(gauge.unit);
    }

    @Test
    void warmingUpAndPassingPeaksAreNone() throws Exception {
        assertThat(growth(Gauge.HEAP, 0, 3, 5, 9, 20, 5, 5, 40)).isEmpty();
    }

    private static List<String> growth(Gauge moving, long... multiplesOfNoise) throws Exception {
        Iterator<Long> next = LongStream.of(multiplesOfNoise).iterator();
        Trend trend = new Trend(
                "engine",
                () -> Stream.of(Gauge.values())
                        .collect(Collectors.toMap(
                                gauge -> gauge, gauge -> gauge == moving ? next.next() * gauge.noise : 7)));
        while (next.hasNext()) {
            trend.read();
        }
        return trend.growth();
    }
}
