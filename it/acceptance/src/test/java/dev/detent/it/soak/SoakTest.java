package dev.detent.it.soak;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.detent.it.fixtures.Ports;
import dev.detent.it.fixtures.Run;
import dev.detent.it.process.EngineProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** An engine and its client, each in a small heap, must not grow under a steady mix of every kind of work. */
@EnabledOnOs(OS.LINUX) // Open files are counted in /proc.
class SoakTest {
    private static final Duration LENGTH = Duration.ofSeconds(Integer.getInteger("soak.seconds", 3));

    /** A shorter run has too few readings to tell a leak from a cache that fills and empties. */
    private static final boolean JUDGED = LENGTH.toMinutes() >= 10;

    private static final Duration BETWEEN_READINGS = Duration.ofSeconds(20);
    private static final String JVM = "-Xmx64m -XX:NativeMemoryTracking=summary";

    @TempDir
    Path folder;

    @Test
    @Timeout(value = 7, unit = TimeUnit.DAYS) // Each wait has its own limit.
    void everyMessageIsAccountedForAndNothingGrows() throws Exception {
        Path data = folder.resolve("data");
        try (EngineProcess engine = startEngine();
                Run client = Run.java(Map.of("_JAVA_OPTIONS", JVM), folder, Load.class, data.toString())) {
            client.awaitOutput(Load.RUNNING);
            List<Trend> trends = List.of(
                    new Trend("engine", new Probe(engine.run(), data, folder)),
                    new Trend("client", new Probe(client, Files.createDirectory(folder.resolve("none")), folder)));

            if (JUDGED) {
                await().atMost(Duration.ofHours(1))
                        .pollInterval(Duration.ofSeconds(1))
                        .until(() -> client.out().contains(Load.WARM) || !client.isAlive());
            }
            long end = System.nanoTime() + LENGTH.toNanos();
            for (int rest = 1; end - System.nanoTime() > 0; rest++) {
                TimeUnit.NANOSECONDS.sleep(Math.min(end - System.nanoTime(), BETWEEN_READINGS.toNanos()));
                assertThat(client.isAlive())
                        .as(
                                "the client runs: %s%nThe engine's log: %s",
                                client.err(), engine.run().err())
                        .isTrue();
                client.type('.');
                client.awaitOutput(Load.RESTING + rest);
                for (Trend trend : trends) {
                    trend.read();
                }
                client.type('.');
            }
            client.input("").exitsWith(0);
            client.out().lines().filter(line -> !line.startsWith(Load.RESTING)).forEach(System.out::println);
            assertThat(engine.run().terminate().exitsWith(0).err()).doesNotContainPattern("DET\\d{4}E");

            if (JUDGED) {
                trends.forEach(System.out::println);
                assertThat(trends).flatMap(Trend::growth).isEmpty();
            }
        }
    }

    /** What the engine keeps up to a limit of time or size gets a small limit, so as to be full early in the run. */
    private EngineProcess startEngine() throws IOException {
        return EngineProcess.startWith(
                JVM,
                folder,
                "--set",
                "http.port=" + Ports.reserve(),
                "--set",
                "store.segment-size=4MiB",
                "--set",
                "audit.size=64KiB",
                "--set",
                "reconnect.linger=1s",
                "--set",
                "xa.timeout=90s",
                "--set",
                "reconnect.lease=30s");
    }
}
