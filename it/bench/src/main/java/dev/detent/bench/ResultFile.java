package dev.detent.bench;

import dev.detent.bench.report.Chart;
import dev.detent.bench.report.Report;
import dev.detent.bench.report.Results;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;

/** A run's results, saved as they come and printed at its end, so that a late failure does not cost the earlier ones. */
final class ResultFile implements AutoCloseable {
    private final Results results;
    private final Path file;
    private boolean empty = true;

    ResultFile(Path file, Path stores) throws IOException {
        this.file = file;
        results = new Results(Machine.describe(Files.createDirectories(stores)));
        Files.createDirectories(file.toAbsolutePath().getParent());
    }

    void save(Consumer<Results> change) throws IOException {
        change.accept(results);
        empty = false;
        results.write(file);
    }

    @Override
    public void close() throws IOException {
        if (empty) {
            return;
        }
        System.out.print(Report.toMarkdown(results));
        System.err.println("The results are in " + file);
        if (!results.scenarios().isEmpty()) {
            Path chart = file.resolveSibling(file.getFileName().toString().replaceAll("\\.json$", "") + ".svg");
            Files.writeString(chart, Chart.toSvg(results.scenarios().values()));
            System.err.println("The chart is in " + chart);
        }
    }
}
