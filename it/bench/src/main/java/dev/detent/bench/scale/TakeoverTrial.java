package dev.detent.bench.scale;

import dev.detent.admin.Progress;
import dev.detent.bench.client.round.Median;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** Kills the active engine of a group under load, again and again. */
final class TakeoverTrial {

    /** A round ends by itself, long before. */
    private static final Duration LONGEST_ROUND = Duration.ofMinutes(3);

    private TakeoverTrial() {}

    static List<Finding> run(Subject subject, int kills, int targetSeconds) throws Exception {
        double[] seconds = new double[kills];
        for (int kill = 0; kill < kills; kill++) {
            Subject.Engine active = subject.active();
            seconds[kill] = Takeover.time(subject.round(LONGEST_ROUND), active::kill);
            String news = String.format(Locale.ROOT, "kill %d: sending again after %.2f s", kill + 1, seconds[kill]);
            Progress.aside(() -> System.err.println(news));
            active.start();
        }
        String what = "From `kill -9` until all are sending again: the %s of " + kills;
        return List.of(
                Finding.atMost(what.formatted("median"), Median.of(Arrays.stream(seconds)), targetSeconds, " s"),
                Finding.atMost(
                        what.formatted("worst"), Arrays.stream(seconds).max().orElseThrow(), targetSeconds, " s"));
    }
}
