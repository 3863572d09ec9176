package dev.detent.bench.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.detent.bench.client.round.Unit;
import dev.detent.bench.scale.Finding;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.xml.sax.InputSource;

class ReportTest {
    private static final List<String> PROVIDERS = List.of("detent", "artemis", "classic");

    @TempDir
    Path folder;

    @Test
    void comparesMediansWithTheFasterPeer() {
        Result result = row("durable-1", 3, score(9000, 100, 12000), score(2000, 2500, 9999), score(3000, 3100, 2900));

        assertThat(Report.toMarkdown(scenarios(result))).isEqualTo("""
                | Scenario | detent | artemis | classic | Ratio to the better peer | Target | Met |
                |---|---:|---:|---:|---:|---:|---:|
                | `durable-1` | 9,000 /s | 2,500 /s | 3,000 /s | 3.00x | 3x | yes |

                A method.

                A machine.
                """);
    }

    @Test
    void comparesATimeWithTheLowerPeer() {
        Map<String, Score> scores = scores(score(50, 70), score(300), score(150));

        assertThat(new Result("round-trip", Unit.MICROSECONDS, 2, "", scores, null).ratio())
                .hasValue(2.5);
    }

    @Test
    void neverRoundsAMissUpToTheTarget() {
        assertThat(Report.toMarkdown(scenarios(row("stream", 2, score(1999), score(1000)))))
                .contains("| 1.99x | 2x | no |");
    }

    @Test
    void hasNoRatioWithoutDetentOrWithoutAPeer() {
        assertThat(Report.toMarkdown(
                        scenarios(row("a", 2, score(1000), Score.UNSUPPORTED), row("b", 2, Score.FAILED, score(1000)))))
                .contains("| 1,000 /s | unsupported | - | 2x | - |", "| failed | 1,000 /s | - | 2x | - |");
    }

    @Test
    void comparesTheCpuTimeOfServersAndClientTogether() {
        assertThat(Report.toMarkdown(scenarios(row("stream", 2, costing(1, 3), costing(2, 18), costing(9, 1)))))
                .contains("| `stream` | 1.0 + 3.0 | 2.0 + 18.0 | 9.0 + 1.0 | 2.50x |");
    }

    @Test
    void putsTheSurveysWorstGapsFirst() {
        Results results = new Results("A machine.");
        for (Result row : List.of(
                row("ahead", 0, score(9), score(1)),
                row("behind", 0, score(1), score(2)),
                row("incomparable", 0, score(1)),
                beside("cheap", 90, 100),
                beside("costly", 10, 100),
                row("broken", 0, Score.FAILED))) {
            results.survey().put(row.name(), row);
        }

        assertThat(Report.toMarkdown(results))
                .containsSubsequence(
                        "`behind`", "`ahead`", "`broken`", "`costly`", "0.10x", "`cheap`", "`incomparable`");
    }

    @Test
    void joinsSavedRunsRowByRow() throws IOException {
        Results first = scenarios(row("a", 2, score(1), score(1)), row("b", 2, costing(1, 2), Score.UNSUPPORTED));
        first.trials().put("depth", List.of(new Finding("A get", "1.03x", "at most 1.5x", "yes")));
        Results rerun = scenarios(new Result("a", Unit.PER_SECOND, 2, "Briefly.", scores(score(8), score(2)), null));

        Results joined = saved(first);
        assertThat(joined).isEqualTo(first);
        joined.join(saved(rerun));

        assertThat(Report.toMarkdown(joined))
                .containsSubsequence("| `a` | 8 /s | 2 /s | 4.00x", "| `b` |", "Briefly.\n`b`: A method.", "1.03x");
    }

    @Test
    void refusesToJoinTwoMachinesOrToReadAnotherFile() throws IOException {
        Path other = Files.writeString(folder.resolve("other.json"), "{}");

        assertThatIllegalArgumentException()
                .isThrownBy(() -> scenarios().join(new Results("Another.")))
                .withMessageContaining("two machines");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Results.read(other))
                .withMessageContaining("other.json does not hold saved results");
    }

    @Test
    void drawsEachRowThatHasARatio() throws Exception {
        String svg = Chart.toSvg(List.of(
                row("a<b", 5, score(30), score(10)), row("alone", 2, score(1)), row("behind", 0, score(1), score(2))));

        assertThat(XPathFactory.newInstance().newXPath().evaluate("/*", new InputSource(new StringReader(svg))))
                .containsSubsequence("a<b", "3.00x", "behind", "0.50x")
                .doesNotContain("alone");
    }

    private Results saved(Results results) throws IOException {
        Path file = folder.resolve("results.json");
        results.write(file);
        return Results.read(file);
    }

    private static Results scenarios(Result... rows) {
        Results results = new Results("A machine.");
        List.of(rows).forEach(row -> results.scenarios().put(row.name(), row));
        return results;
    }

    private static Result row(String name, int target, Score... scores) {
        return new Result(name, Unit.PER_SECOND, target, "A method.", scores(scores), null);
    }

    private static Result beside(String name, double figure, double plain) {
        return new Result(
                name, Unit.PER_SECOND, 0, "A method.", scores(score(figure)), new Result.Plain("plain", plain));
    }

    private static Map<String, Score> scores(Score... scores) {
        Map<String, Score> byProvider = new LinkedHashMap<>();
        for (Score score : scores) {
            byProvider.put(PROVIDERS.get(byProvider.size()), score);
        }
        return byProvider;
    }

    private static Score score(double... figures) {
        return Score.of(DoubleStream.of(figures)
                .mapToObj(figure -> new Sample(figure, null))
                .toList());
    }

    private static Score costing(double servers, double client) {
        return Score.of(List.of(new Sample(1, new Sample.Cpu(servers, client))));
    }
}
