package dev.detent.bench;

import dev.detent.bench.scale.Finding;
import dev.detent.bench.scale.Trial;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;

/** The results as Markdown. */
record Report(List<Provider> providers, Plan plan, List<Result> results) {
    String toMarkdown(String machine) {
        List<String> headings = new ArrayList<>(List.of("Scenario"));
        providers.forEach(provider -> headings.add(provider.toString()));
        headings.addAll(List.of("Ratio to the better peer", "Target", "Met"));

        StringBuilder text = new StringBuilder(row(headings));
        text.append("|---|").append("---:|".repeat(headings.size() - 1)).append('\n');
        results.forEach(result -> text.append(row(cells(result))));
        text.append("\nMedian of %d x %s s, after %s s of warm-up.\n"
                .formatted(plan.rounds(), seconds(plan.roundLength()), seconds(plan.warmUp())));
        text.append(machine).append('\n');
        if (!plan.isFitForReporting()) {
            text.append("\n**A short run: not for reporting.**\n");
        }
        return text.toString();
    }

    static String toMarkdown(Map<Trial, List<Finding>> trials, String machine) {
        StringBuilder text = new StringBuilder(row(List.of("Trial", "Measure", "Figure", "Target", "Met")));
        text.append("|---|---|---:|---:|---:|\n");
        trials.forEach((trial, findings) -> findings.forEach(finding -> text.append(
                row(List.of("`" + trial + "`", finding.what(), finding.figure(), finding.target(), finding.met())))));
        return text.append('\n').append(machine).append('\n').toString();
    }

    private List<String> cells(Result result) {
        List<String> cells = new ArrayList<>(List.of("`" + result.scenario() + "`"));
        providers.forEach(provider -> cells.add(
                provider.supports(result.scenario())
                        ? result.scenario().unit().format(result.median(provider))
                        : "unsupported"));
        int target = result.scenario().target();
        OptionalDouble ratio = result.ratio();
        if (ratio.isPresent()) {
            // Rounded down, so that a near miss never reads as the target.
            BigDecimal shown = BigDecimal.valueOf(ratio.getAsDouble()).setScale(2, RoundingMode.DOWN);
            cells.addAll(List.of(shown + "x", target + "x", ratio.getAsDouble() >= target ? "yes" : "no"));
        } else {
            cells.addAll(List.of("-", target + "x", "-"));
        }
        return cells;
    }

    private static String row(List<String> cells) {
        return "| " + String.join(" | ", cells) + " |\n";
    }

    private static String seconds(Duration duration) {
        return BigDecimal.valueOf(duration.toMillis(), 3).stripTrailingZeros().toPlainString();
    }
}
