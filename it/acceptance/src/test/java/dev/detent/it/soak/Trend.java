package dev.detent.it.soak;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The readings of one process. What is about to be freed only ever adds to a reading, so a leak shows in the low points: that of
 * the last quarter of the run is held against that of the second. The first quarter is for warming up.
 */
final class Trend {
    private final String name;
    private final Callable<Map<Gauge, Long>> probe;
    private final List<Map<Gauge, Long>> readings = new ArrayList<>();

    Trend(String name, Callable<Map<Gauge, Long>> probe) {
        this.name = name;
        this.probe = probe;
    }

    void read() throws Exception {
        readings.add(probe.call());
    }

    /** A line for each gauge that has grown. */
    List<String> growth() {
        return Stream.of(Gauge.values())
                .filter(gauge -> low(gauge, 3) - low(gauge, 1) > gauge.noise)
                .map(this::describe)
                .toList();
    }

    @Override
    public String toString() {
        return Stream.of(Gauge.values()).map(this::describe).collect(Collectors.joining("\n"));
    }

    private String describe(Gauge gauge) {
        return "%s, %s: lows by quarter %s, highest %d"
                .formatted(
                        name,
                        gauge.unit,
                        IntStream.range(0, 4)
                                .mapToObj(quarter -> low(gauge, quarter))
                                .toList(),
                        readings.stream()
                                .mapToLong(reading -> reading.get(gauge))
                                .max()
                                .orElseThrow());
    }

    private long low(Gauge gauge, int quarter) {
        return readings.subList(quarter * readings.size() / 4, (quarter + 1) * readings.size() / 4).stream()
                .mapToLong(reading -> reading.get(gauge))
                .min()
                .orElseThrow();
    }
}
