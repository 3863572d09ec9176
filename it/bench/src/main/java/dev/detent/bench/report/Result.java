package dev.detent.bench.report;

import dev.detent.bench.client.round.Unit;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A row: the providers' scores from one run.
 *
 * @param target how many times better than the better peer Detent should be, or 0 for none
 * @param method how long it ran, as a sentence
 * @param scores by provider
 */
public record Result(
        String name,
        Unit unit,
        int target,
        String method,
        Map<String, Score> scores,
        @Nullable Plain plain) {
    static final String DETENT = "detent";

    /** Detent's figure, from the same run, in the case that a row of the survey is compared with. */
    public record Plain(String name, double figure) {}

    Optional<Score> detent() {
        return Optional.ofNullable(scores.get(DETENT)).filter(Score::hasFigure);
    }

    Stream<Score> peers() {
        return scores.entrySet().stream()
                .filter(entry -> !entry.getKey().equals(DETENT))
                .map(Map.Entry::getValue)
                .filter(Score::hasFigure);
    }

    /** How many times better Detent is than the better peer, if Detent and a peer both ran. */
    OptionalDouble ratio() {
        return detent().stream()
                .flatMapToDouble(own -> peers().mapToDouble(peer -> unit.timesBetter(own.median(), peer.median())))
                .min();
    }

    OptionalDouble ratioToPlain() {
        Plain other = plain;
        return other == null
                ? OptionalDouble.empty()
                : detent().stream()
                        .mapToDouble(own -> unit.timesBetter(own.median(), other.figure))
                        .findAny();
    }
}
