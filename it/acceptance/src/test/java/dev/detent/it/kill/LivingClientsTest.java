package dev.detent.it.kill;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.detent.it.fixtures.Run;
import dev.detent.it.history.Ledger;
import dev.detent.it.history.Workload;
import dev.detent.it.history.Workload.Application;
import dev.detent.it.process.EngineProcess;
import jakarta.jms.Connection;
import jakarta.jms.JMSException;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Kills a real engine again and again under clients that live on and reconnect. {@code -Dkill.seed} and {@code
 * -Dkill.lives} vary the run.
 */
class LivingClientsTest {
    private static final long SEED = Long.getLong("kill.seed", 1);
    private static final int LIVES = Integer.getInteger("kill.lives", 5);
    private static final String[] OPTIONS = {"--set", "store.segment-size=128KiB"};

    private final Ledger ledger = new Ledger();
    private final Workload workload = new Workload(ledger);
    private final Random random = new Random(SEED);
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final List<Connection> connections = new ArrayList<>();
    private final List<Future<?>> running = new ArrayList<>();
    private volatile boolean closing;
    private EngineProcess engine;

    @TempDir
    Path folder;

    @BeforeEach
    void startEngine() throws IOException {
        engine = EngineProcess.start(folder, OPTIONS);
    }

    @AfterEach
    void stop() throws JMSException {
        try {
            closeConnections();
        } finally {
            threads.shutdownNow();
            engine.close();
        }
    }

    @Test
    void automaticConsumersSeeEachMessageExactlyOnce() throws Exception {
        workAcrossKills(workload::receiveAutomatically);

        assertThat(ledger.repeats()).as("messages seen twice").isZero();
    }

    @Test
    void transactedConsumersCommitEachMessageExactlyOnce() throws Exception {
        workAcrossKills(workload::receiveInTransactions);

        assertThat(ledger.repeats()).as("repeats that were checked").isPositive();
    }

    private void workAcrossKills(Application consumer) throws Exception {
        for (Application sender : workload.senders()) {
            launch(sender);
        }
        for (int i = 0; i < 3; i++) {
            launch(consumer);
        }
        awaitProgress();
        for (int life = 1; life < LIVES; life++) {
            engine = engine.restart(folder, OPTIONS);
            awaitProgress();
        }
        closeConnections();
        for (Future<?> application : running) {
            application.get(Run.PATIENCE.toSeconds(), SECONDS);
        }
        try (Connection connection = engine.connect()) {
            workload.drain(connection, folder.resolve("data"), Workload.BUSY, Workload.PARKED);
        }
        ledger.verify();
    }

    private void launch(Application application) throws JMSException {
        Connection connection = engine.connect();
        connections.add(connection);
        connection.start();
        Random own = new Random(random.nextLong());
        running.add(threads.submit(() -> {
            try {
                application.run(connection, own);
            } catch (JMSException e) {
                if (!closing) {
                    throw e;
                }
            }
            return null;
        }));
    }

    private void awaitProgress() throws Exception {
        int goal = ledger.progress() + 1 + random.nextInt(2000);
        await().atMost(Run.PATIENCE)
                .pollInterval(Duration.ofMillis(1))
                .until(() -> ledger.progress() >= goal || running.stream().anyMatch(Future::isDone));
        for (Future<?> application : running) {
            if (application.isDone()) {
                application.get();
            }
        }
    }

    private void closeConnections() throws JMSException {
        closing = true;
        for (Connection connection : connections) {
            connection.close();
        }
    }
}
