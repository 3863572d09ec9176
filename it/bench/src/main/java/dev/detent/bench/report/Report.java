package dev.detent.bench.report;

import static java.util.Comparator.comparingDouble;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.detent.bench.report.Sample.Cpu;
import dev.detent.bench.scale.Finding;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Results as Markdown. */
public final class Report {
    private static final String NONE = "-";

    private record Column<T>(String heading, boolean isFigure, Function<T, String> cell) {
        static <T> Column<T> words(String heading, Function<T, String> cell) {
            return new Column<>(heading, false, cell);
        }

        static <T> Column<T> figures(String heading, Function<T, String> cell) {
            return new Column<>(heading, true, cell);
        }
    }

    private Report() {}

    public static String toMarkdown(Results results) {
        Collection<Result> scenarios = results.scenarios().values();
        Collection<Result> survey = results.survey().values();
        return Stream.of(
                        scenarios(scenarios),
                        cpu(scenarios),
                        methods(scenarios),
                        besidePeers(survey),
                        alone(survey),
                        methods(survey),
                        trials(results),
                        results.machine() + "\n")
                .filter(part -> !part.isEmpty())
                .collect(joining("\n"));
    }

    /** Rounded down, so that a near miss never reads as the target. */
    static String times(OptionalDouble ratio) {
        return ratio.isEmpty() ? NONE : BigDecimal.valueOf(ratio.getAsDouble()).setScale(2, RoundingMode.DOWN) + "x";
    }

    private static String scenarios(Collection<Result> rows) {
        List<Column<Result>> columns = scores("Scenario", rows);
        columns.add(Column.figures("Ratio to the better peer", row -> times(row.ratio())));
        columns.add(Column.figures("Target", row -> row.target() == 0 ? NONE : row.target() + "x"));
        columns.add(Column.figures("Met", Report::met));
        return table(columns, rows);
    }

    private static String met(Result row) {
        if (row.target() == 0 || row.ratio().isEmpty()) {
            return NONE;
        }
        return row.ratio().getAsDouble() >= row.target() ? "yes" : "no";
    }

    private static String cpu(Collection<Result> all) {
        List<Result> rows = all.stream()
                .filter(row -> row.scores().values().stream()
                        .anyMatch(score -> score.medianCpu().isPresent()))
                .toList();
        List<Column<Result>> columns =
                byProvider("CPU per message, us: servers + client", rows, (row, score) -> cpu(score));
        columns.add(Column.figures("Ratio to the better peer", row -> times(cpuRatio(row))));
        return table(columns, rows);
    }

    private static String cpu(Score score) {
        return score.medianCpu()
                .map(cpu -> String.format(Locale.ROOT, "%,.1f + %,.1f", cpu.servers(), cpu.client()))
                .orElse(NONE);
    }

    private static OptionalDouble cpuRatio(Result row) {
        return row.detent().flatMap(Score::medianCpu).filter(own -> own.total() > 0).stream()
                .flatMapToDouble(own -> row.peers()
                        .flatMap(peer -> peer.medianCpu().stream())
                        .mapToDouble(Cpu::total)
                        .map(total -> total / own.total()))
                .min();
    }

    private static String besidePeers(Collection<Result> survey) {
        List<Result> rows = worstFirst(survey, row -> row.ratio().isPresent(), Result::ratio);
        List<Column<Result>> columns = scores("Feature", rows);
        columns.add(Column.figures("Ratio to the better peer", row -> times(row.ratio())));
        return table(withPlain(columns), rows);
    }

    private static String alone(Collection<Result> survey) {
        List<Result> rows = worstFirst(survey, row -> row.ratio().isEmpty(), Result::ratioToPlain);
        return table(withPlain(scores("Feature", rows)), rows);
    }

    /** A row that Detent failed comes before all, and one with nothing to compare it with after all. */
    private static List<Result> worstFirst(
            Collection<Result> rows, Predicate<Result> wanted, Function<Result, OptionalDouble> ratio) {
        return rows.stream()
                .filter(wanted)
                .sorted(comparingDouble(
                        row -> row.detent().isEmpty() ? 0 : ratio.apply(row).orElse(Double.MAX_VALUE)))
                .toList();
    }

    private static List<Column<Result>> withPlain(List<Column<Result>> columns) {
        columns.add(Column.words(
                "Plain case",
                row -> row.plain() == null ? NONE : code(row.plain().name())));
        columns.add(Column.figures("Ratio to it", row -> times(row.ratioToPlain())));
        columns.add(Column.figures(
                "CPU, us: engine + client", row -> row.detent().map(Report::cpu).orElse(NONE)));
        return columns;
    }

    private static String trials(Results results) {
        record Row(String trial, Finding finding) {}
        List<Row> rows = new ArrayList<>();
        results.trials().forEach((trial, findings) -> findings.forEach(finding -> rows.add(new Row(trial, finding))));
        return table(
                List.<Column<Row>>of(
                        Column.words("Trial", row -> code(row.trial)),
                        Column.words("Measure", row -> row.finding.what()),
                        Column.figures("Figure", row -> row.finding.figure()),
                        Column.figures("Target", row -> row.finding.target()),
                        Column.figures("Met", row -> row.finding.met())),
                rows);
    }

    /** The most common, and then each other with the rows that it applies to. */
    private static String methods(Collection<Result> rows) {
        Map<String, List<Result>> byMethod =
                rows.stream().collect(groupingBy(Result::method, LinkedHashMap::new, Collectors.toList()));
        StringBuilder text = new StringBuilder();
        byMethod.values().stream()
                .sorted(Comparator.comparingInt(group -> -group.size()))
                .forEach(group -> {
                    if (!text.isEmpty()) {
                        text.append(group.stream().map(row -> code(row.name())).collect(joining(", ", "", ": ")));
                    }
                    text.append(group.get(0).method()).append('\n');
                });
        return text.toString();
    }

    private static List<Column<Result>> scores(String heading, Collection<Result> rows) {
        return byProvider(
                heading, rows, (row, score) -> score.hasFigure() ? row.unit().format(score.median()) : score.excuse());
    }

    private static List<Column<Result>> byProvider(
            String heading, Collection<Result> rows, BiFunction<Result, Score, String> cell) {
        List<Column<Result>> columns = new ArrayList<>();
        columns.add(Column.words(heading, row -> code(row.name())));
        rows.stream()
                .flatMap(row -> row.scores().keySet().stream())
                .distinct()
                .forEach(provider -> columns.add(Column.figures(provider, row -> {
                    Score score = row.scores().get(provider);
                    return score == null ? NONE : cell.apply(row, score);
                })));
        return columns;
    }

    private static <T> String table(List<Column<T>> columns, Collection<T> rows) {
        if (rows.isEmpty()) {
            return "";
        }
        StringBuilder text = new StringBuilder(line(columns, Column::heading));
        text.append(
                columns.stream().map(column -> column.isFigure ? "---:" : "---").collect(joining("|", "|", "|\n")));
        rows.forEach(row -> text.append(line(columns, column -> column.cell.apply(row))));
        return text.toString();
    }

    private static <T> String line(List<Column<T>> columns, Function<Column<T>, String> cell) {
        return columns.stream().map(cell).collect(joining(" | ", "| ", " |\n"));
    }

    private static String code(String name) {
        return "`" + name + "`";
    }
}
