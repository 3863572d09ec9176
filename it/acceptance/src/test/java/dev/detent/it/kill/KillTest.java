package dev.detent.it.kill;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.detent.it.fixtures.Run;
import dev.detent.it.history.Ledger;
import dev.detent.it.history.Workload;
import dev.detent.it.history.Workload.Application;
import dev.detent.it.process.EngineProcess;
import dev.detent.jms.DetentConnectionFactory;
import jakarta.jms.Connection;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.JMSException;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Kills a real engine again and again under load. {@code -Dkill.seed} and {@code -Dkill.lives} vary the run. */
class KillTest {
    private static final long SEED = Long.getLong("kill.seed", 1);
    private static final int LIVES = Integer.getInteger("kill.lives", 8);
    private static final int SEGMENT_BYTES = 128 * 1024;

    private final Ledger ledger = new Ledger();
    private final Workload workload = new Workload(ledger);
    private final Random random = new Random(SEED);
    private final ExecutorService threads = Executors.newCachedThreadPool();

    @TempDir
    Path folder;

    @AfterEach
    void stopThreads() {
        threads.shutdownNow();
    }

    @Test
    void keepsEveryPromiseAcrossKills() throws Exception {
        for (int life = 0; life < LIVES; life++) {
            // Some lives end while the applications are still taking up what the last one left.
            workUntilKilled(1 + random.nextInt(life % 3 == 2 ? 50 : 3000));
        }
        try (EngineProcess engine = start();
                Connection connection = engine.connect()) {
            workload.drain(connection, folder.resolve("data"), Workload.BUSY);
            // Most segments got a parked message, so only compaction can free this much.
            await().atMost(Run.PATIENCE)
                    .ignoreException(NoSuchFileException.class)
                    .untilAsserted(() -> assertThat(bytesOnDisk()).isLessThan(ledger.bytesSent() / 2));
        }
        try (EngineProcess engine = start();
                Connection connection = engine.connect()) {
            workload.drain(connection, folder.resolve("data"), Workload.BUSY, Workload.PARKED);
        }

        ledger.verify();
        assertThat(ledger.repeats()).as("repeats that were checked").isPositive();
    }

    private long bytesOnDisk() throws IOException {
        long bytes = 0;
        try (DirectoryStream<Path> files = Files.newDirectoryStream(folder.resolve("data"))) {
            for (Path file : files) {
                bytes += Files.size(file);
            }
        }
        return bytes;
    }

    private void workUntilKilled(int deliveries) throws Exception {
        AtomicBoolean killed = new AtomicBoolean();
        List<Future<?>> running = new ArrayList<>();
        int goal = ledger.progress() + deliveries;
        try (EngineProcess engine = start()) {
            ConnectionFactory unreconnecting = new DetentConnectionFactory(engine.url() + "?reconnect.timeout=0");
            for (Application application : workload.applications()) {
                Random own = new Random(random.nextLong());
                running.add(threads.submit(() -> {
                    try (Connection connection = unreconnecting.createConnection()) {
                        connection.start();
                        application.run(connection, own);
                    } catch (JMSException e) {
                        if (!killed.get()) {
                            throw new AssertionError(
                                    "Failed before the kill; log: "
                                            + engine.run().err(),
                                    e);
                        }
                    }
                    return null;
                }));
            }
            await().atMost(Run.PATIENCE)
                    .pollInterval(Duration.ofMillis(1))
                    .until(() -> ledger.progress() >= goal || running.stream().anyMatch(Future::isDone));
            killed.set(true);
        }
        for (Future<?> application : running) {
            application.get(Run.PATIENCE.toSeconds(), SECONDS);
        }
    }

    private EngineProcess start() throws IOException {
        return EngineProcess.start(folder, "--set", "store.segment-size=" + SEGMENT_BYTES);
    }
}
