package dev.detent.bench;

import dev.detent.admin.Progress;
import dev.detent.bench.client.Scenario;
import dev.detent.bench.client.Task;
import dev.detent.bench.process.Sandbox;
import dev.detent.bench.report.Result;
import dev.detent.bench.report.Score;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeoutException;

/** Runs a scenario on each provider in turn. While one works, the others are drained and idle. */
record ScenarioRun(Setup setup, Plan plan) {
    /** Returns a row for each of the scenario's figures. */
    List<Result> run(Scenario scenario, String place, Progress progress)
            throws IOException, InterruptedException, TimeoutException {
        Task task = new Task(scenario).overriddenBy(setup.shape());
        Map<String, RowScores> byLabel = new LinkedHashMap<>();
        try (Sandbox sandbox = new Sandbox(setup.stores())) {
            List<Contender> contenders = new ArrayList<>();
            for (Provider provider : setup.providers()) {
                if (provider.supports(scenario)) {
                    progress.stage(place + ", warming up " + provider);
                    Contender contender = Contender.start(provider, scenario.layout(), setup, sandbox);
                    contender.prepare(task);
                    contender.warmUp(task, plan.warmUp());
                    contenders.add(contender);
                }
            }
            progress.stage(place, (long) plan.rounds() * contenders.size(), "rounds");
            for (int round = 1; round <= plan.rounds(); round++) {
                for (Contender contender : contenders) {
                    contender
                            .measure(task, plan.roundLength(), round)
                            .forEach((label, sample) -> byLabel.computeIfAbsent(label, absent -> scores(scenario))
                                    .add(contender.provider, sample));
                    progress.advance(1);
                }
            }
            for (Contender contender : contenders) {
                contender.requireSyncsDelayed();
            }
        }
        String name = task + setup.conditions();
        int target = name.equals(scenario.toString()) ? scenario.target() : 0;
        List<Result> results = new ArrayList<>();
        byLabel.forEach((label, scores) -> results.add(new Result(
                (name + " " + label).strip(),
                task.unit(),
                target,
                plan.describe(Plan.FULL),
                scores.byProvider(),
                null)));
        return results;
    }

    private RowScores scores(Scenario scenario) {
        RowScores scores = new RowScores();
        setup.providers().stream()
                .filter(provider -> !provider.supports(scenario))
                .forEach(provider -> scores.markAbsent(provider, Score.UNSUPPORTED));
        return scores;
    }
}
