package dev.detent.bench;

import dev.detent.admin.Progress;
import dev.detent.bench.client.Feature;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "survey",
        sortOptions = false,
        description = "Times each feature and interface on a small and a large input, and lists the worst gaps first.")
final class SurveyCommand implements Callable<Integer> {
    @Parameters(paramLabel = "FEATURE", description = "Any of ${COMPLETION-CANDIDATES}. Default: all.")
    private List<Feature> features = List.of(Feature.values());

    @Mixin
    private Options options = new Options();

    @Override
    public Integer call() throws Exception {
        Setup setup = options.setup(features, false, Duration.ZERO);
        Survey survey = new Survey(features, setup, options.plan(options.quick ? Plan.QUICK_SURVEY : Plan.SURVEY));
        try (ResultFile resultFile = new ResultFile(options.file(), setup.stores())) {
            try (Progress progress = Progress.shown()) {
                survey.run(progress);
            } finally {
                resultFile.save(all ->
                        survey.results().forEach(row -> all.survey().put(row.name(), row)));
            }
        }
        return survey.hasFailed() ? ExitCode.SOFTWARE : ExitCode.OK;
    }
}
