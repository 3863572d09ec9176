package dev.detent.bench.scale;

import static java.util.Objects.requireNonNull;

import dev.detent.bench.client.round.Measurement;
import java.io.File;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.FutureTask;

/** Watches the data folder while long-lived messages are scattered through heavy traffic. */
final class DiskTrial {
    private static final Duration LENGTH = Duration.ofSeconds(30);
    private static final Duration PAUSE = Duration.ofMillis(50);
    private static final int ONE_IN = 10;
    private static final double MIB = 1 << 20;

    /** 24 segments: the spares, those since the checkpoint, and dead space that waits for compaction. */
    private static final int ALLOWANCE_MIB = 768;

    private DiskTrial() {}

    static List<Finding> run(Subject subject) throws Exception {
        LingeringTraffic lingering = new LingeringTraffic(ONE_IN);
        FutureTask<Measurement> traffic = new FutureTask<>(() -> lingering.run(subject.round(LENGTH)));
        new Thread(traffic, "bench-traffic").start();
        long used;
        long greatestExcess = 0;
        do {
            Thread.sleep(PAUSE.toMillis());
            used = Arrays.stream(requireNonNull(subject.data().toFile().listFiles()))
                    .mapToLong(File::length)
                    .sum();
            greatestExcess = Math.max(greatestExcess, used - 2 * lingering.lingeringBytes());
        } while (!traffic.isDone());
        return List.of(
                Finding.of("Passed through", "%,.0f MiB", traffic.get().deliveries() / 1024.0),
                Finding.of("Live at the end", "%,.0f MiB", lingering.lingeringBytes() / MIB),
                Finding.of("On disk at the end", "%,.0f MiB", used / MIB),
                Finding.atMost(
                        "The most on disk beyond twice the live data", greatestExcess / MIB, ALLOWANCE_MIB, " MiB"));
    }
}
