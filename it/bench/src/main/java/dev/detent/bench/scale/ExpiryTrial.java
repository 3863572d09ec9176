package dev.detent.bench.scale;

import jakarta.jms.DeliveryMode;
import java.util.ArrayList;
import java.util.List;

/** Lets a million messages expire at once, and watches another queue meanwhile. */
final class ExpiryTrial {
    private ExpiryTrial() {}

    static List<Finding> run(Subject subject) throws Exception {
        List<Finding> findings = new ArrayList<>();
        try (Subject.Gauge gauge = subject.gauge(MassExpiry.QUEUE)) {
            for (int mode : List.of(DeliveryMode.NON_PERSISTENT, DeliveryMode.PERSISTENT)) {
                String kind = mode == DeliveryMode.PERSISTENT ? "Persistent" : "Non-persistent";
                // This is the warm-up. The JVM compiles the code for this kind meanwhile, which takes a core.
                MassExpiry.Figures first = new MassExpiry(mode).run(subject.round(), gauge::depth);
                findings.add(
                        Finding.of(kind + ", the first burst: another queue's p99", "%,.1f ms", first.p99Millis()));
                MassExpiry.Figures figures = new MassExpiry(mode).run(subject.round(), gauge::depth);
                findings.add(Finding.atMost(kind + ": another queue's p99", figures.p99Millis(), 10, " ms"));
                findings.add(Finding.atMost(kind + ": until the depth is 0", figures.drainMillis(), 1000, " ms"));
            }
        }
        return findings;
    }
}
