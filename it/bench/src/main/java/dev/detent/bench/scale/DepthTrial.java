package dev.detent.bench.scale;

import dev.detent.bench.client.round.Round;
import dev.detent.bench.client.workload.ReplyQueue;
import java.time.Duration;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.concurrent.FutureTask;

/** A selective get from behind a million orphans, against one from behind a hundred. */
final class DepthTrial {
    private static final int BODY_SIZE = 1024;
    private static final Duration WARM_UP = Duration.ofSeconds(10);
    private static final Duration LENGTH = Duration.ofSeconds(8);

    private DepthTrial() {}

    static List<Finding> run(Subject subject) throws Exception {
        Round round = subject.round();
        ReplyQueue shallow = new ReplyQueue(round, "shallow", BODY_SIZE);
        ReplyQueue deep = new ReplyQueue(round, "deep", BODY_SIZE);
        shallow.addOrphans(100);
        deep.addOrphans(1_000_000);
        PairedTiming.of(
                () -> shallow.collectOne(ReplyQueue.Key.CORRELATION_ID),
                () -> shallow.collectOne(ReplyQueue.Key.STRING_PROPERTY),
                WARM_UP);
        List<Finding> findings = new ArrayList<>();
        for (ReplyQueue.Key key : List.of(ReplyQueue.Key.CORRELATION_ID, ReplyQueue.Key.STRING_PROPERTY)) {
            String get = key == ReplyQueue.Key.CORRELATION_ID ? "By correlation ID: " : "By property: ";
            PairedTiming.Step shallowGet = () -> shallow.collectOne(key);
            PairedTiming.Step deepGet = () -> deep.collectOne(key);

            FutureTask<Double> first = new FutureTask<>(() -> PairedTiming.millisOf(deepGet));
            new Thread(first, "bench-first-get").start();
            DoubleSummaryStatistics beside = new DoubleSummaryStatistics();
            do {
                beside.accept(PairedTiming.millisOf(shallowGet));
            } while (!first.isDone());
            findings.add(Finding.of(get + "the first get at depth 1,000,000", "%,.0f ms", first.get()));
            findings.add(Finding.of(get + "another queue's mean get meanwhile", "%,.1f ms", beside.getAverage()));
            findings.add(Finding.of(get + "another queue's slowest get meanwhile", "%,.1f ms", beside.getMax()));

            PairedTiming timing = PairedTiming.of(shallowGet, deepGet, LENGTH);
            findings.add(Finding.of(get + "a get at depth 100", "%,.0f us", timing.smallMicros()));
            findings.add(Finding.of(get + "a get at depth 1,000,000", "%,.0f us", timing.largeMicros()));
            findings.add(Finding.atMost(get + "deep to shallow", timing.ratio(), 1.5, "x"));
        }
        round.disconnect();
        return findings;
    }
}
