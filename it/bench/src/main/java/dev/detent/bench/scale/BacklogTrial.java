package dev.detent.bench.scale;

import dev.detent.bench.client.Scenario;
import dev.detent.bench.client.flow.MessageForm;
import dev.detent.bench.client.round.Parameter;
import dev.detent.bench.client.workload.Backlog;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicLong;

/** Fills a queue far beyond the engine's heap, kills the engine, and drains the queue. */
final class BacklogTrial {
    private static final Duration WARM_UP = Duration.ofSeconds(15);
    private static final Duration LENGTH = Duration.ofSeconds(8);

    private BacklogTrial() {}

    static List<Finding> run(Subject subject, int messages) throws Exception {
        Scenario.TRANSACTED.run(subject.round(WARM_UP));
        double shallow = Scenario.TRANSACTED.run(subject.round(LENGTH)).figure();

        Backlog backlog = new Backlog(
                "backlog", MessageForm.BYTES, Scenario.TRANSACTED.shape().with(Parameter.DEPTH, messages));
        double fill = PairedTiming.millisOf(() -> backlog.fill(subject.round())) / 1e3;
        Subject.Engine engine = subject.active();
        long killedAt = System.nanoTime();
        engine.kill();
        engine.start();
        AtomicLong servedAt = new AtomicLong();
        backlog.drain(subject.round(), () -> servedAt.set(System.nanoTime()));
        double drain = (System.nanoTime() - servedAt.get()) / 1e9;
        backlog.requireNothingLeft(subject.round());

        String count = String.format(Locale.ROOT, "%,d", messages);
        double deep = messages / (fill + drain);
        return List.of(
                Finding.of("Through a shallow queue", "%,.0f /s", shallow),
                Finding.of("Queueing " + count, "%,.0f /s", messages / fill),
                Finding.of("Draining them", "%,.0f /s", messages / drain),
                Finding.of("Queueing and draining, taken together", "%,.0f /s", deep),
                Finding.atLeast("That to the shallow rate", deep / shallow, 0.5, "x"),
                Finding.atMost(
                        "From `kill -9` at depth " + count + " to the first delivery",
                        (servedAt.get() - killedAt) / 1e9,
                        10,
                        " s"));
    }
}
