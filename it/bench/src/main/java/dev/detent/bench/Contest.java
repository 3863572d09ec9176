package dev.detent.bench;

import dev.detent.admin.Progress;
import dev.detent.bench.client.Scenario;
import dev.detent.bench.process.Sandbox;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeoutException;

/** Runs a scenario on each provider in turn. While one works, the others are drained and idle. */
record Contest(List<Provider> providers, Plan plan, Contender.Setup setup, Path stores) {
    /** A warm-up is made of rounds, so that the code that starts and ends one is compiled before it is measured. */
    private static final Duration LONGEST_WARM_UP_ROUND = Duration.ofSeconds(10);

    Result run(Scenario scenario, String place, Progress progress)
            throws IOException, InterruptedException, TimeoutException {
        try (Sandbox sandbox = new Sandbox(stores)) {
            List<Contender> contenders = new ArrayList<>();
            for (Provider provider : providers) {
                if (provider.supports(scenario)) {
                    progress.stage(place + ", warming up " + provider);
                    Contender contender = Contender.start(scenario, provider, setup, sandbox);
                    warmUp(contender);
                    contenders.add(contender);
                }
            }
            progress.stage(place, (long) plan.rounds() * contenders.size(), "rounds");
            Map<Provider, List<Double>> figures = new EnumMap<>(Provider.class);
            for (int round = 1; round <= plan.rounds(); round++) {
                for (Contender contender : contenders) {
                    figures.computeIfAbsent(contender.provider(), provider -> new ArrayList<>())
                            .add(contender.run("round " + round, plan.roundLength()));
                    progress.advance(1);
                }
            }
            return new Result(scenario, figures);
        }
    }

    private void warmUp(Contender contender) throws IOException, InterruptedException, TimeoutException {
        long rounds = (long) Math.ceil((double) plan.warmUp().toMillis() / LONGEST_WARM_UP_ROUND.toMillis());
        for (long round = 0; round < rounds; round++) {
            contender.run("warm-up", plan.warmUp().dividedBy(rounds));
        }
    }
}
