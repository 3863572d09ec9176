package dev.detent.bench.report;

import dev.detent.bench.client.round.Median;
import dev.detent.bench.report.Sample.Cpu;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** One provider's samples in one row, or a word for why there are none. */
public record Score(List<Sample> samples, String excuse) {
    public static final Score UNSUPPORTED = new Score(List.of(), "unsupported");
    public static final Score FAILED = new Score(List.of(), "failed");

    public static Score of(List<Sample> samples) {
        return new Score(List.copyOf(samples), "");
    }

    public boolean hasFigure() {
        return !samples.isEmpty();
    }

    public double median() {
        return Median.of(samples.stream().mapToDouble(Sample::figure));
    }

    Optional<Cpu> medianCpu() {
        List<Cpu> all =
                samples.stream().map(Sample::cpu).filter(Objects::nonNull).toList();
        return all.isEmpty()
                ? Optional.empty()
                : Optional.of(new Cpu(
                        Median.of(all.stream().mapToDouble(Cpu::servers)),
                        Median.of(all.stream().mapToDouble(Cpu::client))));
    }
}
