package dev.detent.bench.scale;

import dev.detent.bench.client.Spring;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** One JmsTemplate sends to one transacted listener. */
final class SpringTrial {
    private static final Duration LENGTH = Duration.ofSeconds(10);

    private SpringTrial() {}

    static List<Finding> run(Subject subject) throws Exception {
        List<Finding> findings = new ArrayList<>();
        for (Spring.Factory factory : Spring.Factory.values()) {
            new Spring(subject.round(LENGTH), factory).flow(); // The warm-up.
            double rate = new Spring(subject.round(LENGTH), factory).flow();
            findings.add(Finding.of("A " + factory.name().toLowerCase(Locale.ROOT) + " factory", "%,.0f /s", rate));
        }
        return findings;
    }
}
