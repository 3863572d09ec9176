package dev.detent.bench;

import dev.detent.admin.Progress;
import dev.detent.bench.client.Feature;
import dev.detent.bench.client.Feature.Reach;
import dev.detent.bench.client.Layout;
import dev.detent.bench.client.Task;
import dev.detent.bench.process.Sandbox;
import dev.detent.bench.report.Result;
import dev.detent.bench.report.Score;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeoutException;

/**
 * Times many features briefly. The rows of one layout share their JVMs, and all are run once before any is measured, so
 * that none meets colder code than another.
 */
final class Survey {
    private interface Step {
        void take(Contender contender, Row row) throws IOException, InterruptedException, TimeoutException;
    }

    private record Row(Feature feature, Task task, RowScores scores) {}

    private final Setup setup;
    private final Plan plan;
    private final Map<Task, Row> rows = new LinkedHashMap<>();
    private boolean failed;

    Survey(List<Feature> features, Setup setup, Plan plan) {
        this.setup = setup;
        this.plan = plan;
        features.forEach(feature -> feature.smallAndLarge().forEach(task -> add(task.overriddenBy(setup.shape()))));
    }

    /** A row that fails on a provider costs only that figure. */
    boolean hasFailed() {
        return failed;
    }

    void run(Progress progress) throws IOException, InterruptedException, TimeoutException {
        for (Layout layout : Layout.values()) {
            List<Row> sharing = rows.values().stream()
                    .filter(row -> row.feature.reach().layout == layout)
                    .toList();
            if (!sharing.isEmpty()) {
                run(layout, sharing, progress);
            }
        }
    }

    /** Of the rows that have run. */
    List<Result> results() {
        return rows.values().stream()
                .filter(row -> !row.scores.byProvider().isEmpty())
                .map(row -> new Result(
                        row.task + setup.conditions(),
                        row.task.unit(),
                        0,
                        plan.describe(Plan.SURVEY),
                        row.scores.byProvider(),
                        plain(row).orElse(null)))
                .toList();
    }

    private void add(Task task) {
        Feature feature = (Feature) task.job();
        feature.plain(task.shape()).ifPresent(this::add);
        rows.putIfAbsent(task, new Row(feature, task, new RowScores()));
    }

    private Optional<Result.Plain> plain(Row row) {
        return row.feature.plain(row.task.shape()).map(rows::get).flatMap(plain -> {
            Score score = plain.scores.score(Provider.DETENT);
            return score.hasFigure()
                    ? Optional.of(new Result.Plain(plain.task.toString(), score.median()))
                    : Optional.empty();
        });
    }

    private void run(Layout layout, List<Row> sharing, Progress progress)
            throws IOException, InterruptedException, TimeoutException {
        try (Sandbox sandbox = new Sandbox(setup.stores())) {
            progress.stage("Starting");
            List<Contender> contenders = new ArrayList<>();
            for (Provider provider : setup.providers()) {
                if (sharing.stream().anyMatch(row -> runs(provider, row))) {
                    contenders.add(Contender.start(provider, layout, setup, sandbox));
                }
            }
            Duration warmUp = plan.warmUp().isZero()
                    ? Duration.ZERO
                    : Collections.max(List.of(
                            plan.warmUp().dividedBy(sharing.size()),
                            plan.roundLength().dividedBy(2)));
            pass("Warming up", sharing, contenders, progress, (contender, row) -> {
                contender.prepare(row.task);
                contender.warmUp(row.task, warmUp);
            });
            for (int number = 1; number <= plan.rounds(); number++) {
                int round = number;
                pass(
                        "Round " + round,
                        sharing,
                        contenders,
                        progress,
                        (contender, row) -> contender
                                .measure(row.task, plan.roundLength(), round)
                                .values()
                                .forEach(sample -> row.scores.add(contender.provider, sample)));
            }
        }
    }

    private void pass(String name, List<Row> sharing, List<Contender> contenders, Progress progress, Step step)
            throws IOException, InterruptedException, TimeoutException {
        progress.stage(name, sharing.size(), "rows");
        for (Row row : sharing) {
            for (Contender contender : contenders) {
                if (runs(contender.provider, row) && !row.scores.isAbsent(contender.provider)) {
                    try {
                        step.take(contender, row);
                    } catch (Contender.FailedException e) {
                        Progress.aside(() -> System.err.println(e.getMessage()));
                        row.scores.markAbsent(contender.provider, e.unsupported ? Score.UNSUPPORTED : Score.FAILED);
                        failed |= !e.unsupported;
                    }
                }
            }
            progress.advance(1);
        }
    }

    private static boolean runs(Provider provider, Row row) {
        return provider == Provider.DETENT || row.feature.reach() == Reach.JMS;
    }
}
