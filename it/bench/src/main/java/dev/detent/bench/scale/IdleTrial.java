package dev.detent.bench.scale;

import static org.springframework.jms.listener.DefaultMessageListenerContainer.CACHE_AUTO;
import static org.springframework.jms.listener.DefaultMessageListenerContainer.CACHE_CONNECTION;

import dev.detent.bench.client.flow.Spring;
import dev.detent.bench.client.round.Round;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** What a thousand of Spring's listeners cost the engine while nothing arrives. */
final class IdleTrial {
    private static final int LISTENERS = 1000;
    private static final Duration SETTLING = Duration.ofSeconds(10);

    /** Long enough to take in each listener's report of its empty polls. */
    private static final Duration LENGTH = Duration.ofSeconds(60);

    private record Cost(double percent, double stopSeconds) {}

    private IdleTrial() {}

    static List<Finding> run(Subject subject) throws Exception {
        List<Finding> findings = new ArrayList<>();
        for (Spring.Factory factory : Spring.Factory.values()) {
            String kind = "A " + factory.name().toLowerCase(Locale.ROOT) + " factory: ";
            Cost cost = measure(subject, factory, CACHE_AUTO);
            findings.add(Finding.atMost(kind + "the engine's share of a core", cost.percent, 1, "%"));
            findings.add(Finding.of(kind + "stopping all listeners", "%.1f s", cost.stopSeconds));
        }
        Cost churn = measure(subject, Spring.Factory.POOLED, CACHE_CONNECTION);
        findings.add(Finding.of("A new consumer for each poll: the engine's share of a core", "%.1f%%", churn.percent));
        return findings;
    }

    private static Cost measure(Subject subject, Spring.Factory factory, int cacheLevel) throws Exception {
        Subject.Engine engine = subject.active();
        Round round = subject.round();
        new Spring(round, factory).idle(LISTENERS, cacheLevel);
        Thread.sleep(SETTLING.toMillis());
        Duration before = engine.cpuTime();
        Thread.sleep(LENGTH.toMillis());
        double percent = 100.0 * engine.cpuTime().minus(before).toNanos() / LENGTH.toNanos();
        long start = System.nanoTime();
        round.disconnect();
        return new Cost(percent, (System.nanoTime() - start) / 1e9);
    }
}
