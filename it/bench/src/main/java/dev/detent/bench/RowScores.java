package dev.detent.bench;

import dev.detent.bench.report.Sample;
import dev.detent.bench.report.Score;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Gathers the providers' samples for one row. */
final class RowScores {
    private final Map<Provider, Score> scores = new EnumMap<>(Provider.class);

    void add(Provider provider, Sample sample) {
        List<Sample> samples = new ArrayList<>(score(provider).samples());
        samples.add(sample);
        scores.put(provider, Score.of(samples));
    }

    void markAbsent(Provider provider, Score excuse) {
        scores.put(provider, excuse);
    }

    boolean isAbsent(Provider provider) {
        return !score(provider).excuse().isEmpty();
    }

    Score score(Provider provider) {
        return scores.getOrDefault(provider, Score.of(List.of()));
    }

    Map<String, Score> byProvider() {
        Map<String, Score> byName = new LinkedHashMap<>();
        scores.forEach((provider, score) -> byName.put(provider.toString(), score));
        return byName;
    }
}
