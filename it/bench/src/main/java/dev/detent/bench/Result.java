package dev.detent.bench;

import dev.detent.bench.client.Median;
import dev.detent.bench.client.Scenario;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalDouble;

/** A scenario's figures: one for each provider and round. */
record Result(Scenario scenario, Map<Provider, List<Double>> figures) {
    double median(Provider provider) {
        return Median.of(Objects.requireNonNull(figures.get(provider)).stream().mapToDouble(Double::doubleValue));
    }

    /** How many times better Detent is than the better peer, if Detent and a peer both ran. */
    OptionalDouble ratio() {
        if (!figures.containsKey(Provider.DETENT)) {
            return OptionalDouble.empty();
        }
        return figures.keySet().stream()
                .filter(provider -> provider != Provider.DETENT)
                .mapToDouble(peer -> scenario.unit().timesBetter(median(Provider.DETENT), median(peer)))
                .min();
    }
}
