package dev.detent.bench;

import dev.detent.bench.report.Chart;
import dev.detent.bench.report.Report;
import dev.detent.bench.report.Results;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "report", description = "Joins saved results, and prints their tables.")
final class ReportCommand implements Callable<Integer> {
    @Parameters(paramLabel = "FILE", arity = "1..*", description = "A later file's row replaces an earlier one's.")
    private List<Path> files = List.of();

    @Option(names = "--chart", paramLabel = "FILE", description = "Also draw the scenarios' ratios, as SVG.")
    private @Nullable Path chart;

    @Override
    public Integer call() throws IOException {
        Results all = Results.read(files.get(0));
        for (Path file : files.subList(1, files.size())) {
            all.join(Results.read(file));
        }
        System.out.print(Report.toMarkdown(all));
        if (chart != null) {
            Files.writeString(chart, Chart.toSvg(all.scenarios().values()));
        }
        return ExitCode.OK;
    }
}
