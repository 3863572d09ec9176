package dev.detent.it.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.detent.it.fixtures.Run;
import dev.detent.it.process.EngineProcess;
import dev.detent.jms.DetentConnectionFactory;
import jakarta.jms.Connection;
import jakarta.jms.JMSException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Starting and stopping an engine, and what the commands say when that goes wrong. */
class StartCommandTest {
    @TempDir
    Path folder;

    @Test
    void stopsCleanlyOnSigtermAndKeepsItsMessages() throws Exception {
        try (EngineProcess engine = EngineProcess.start(folder);
                Connection connection =
                        new DetentConnectionFactory(engine.url() + "?reconnect.timeout=0").createConnection()) {
            CompletableFuture<JMSException> told = new CompletableFuture<>();
            connection.setExceptionListener(told::complete);
            Run.detent(folder, "send", "--data", "data", "-q", "q", "kept").exitsWith(0);

            Run stopped = engine.run().terminate().exitsWith(0);

            assertThat(told).succeedsWithin(Run.PATIENCE);
            assertThat(stopped.out()).isEqualTo("Engine detent is ready at " + engine.url() + "\n");
            assertThat(stopped.err().lines())
                    .allMatch(line -> line.matches("\\d{4}-\\d\\d-\\d\\dT[\\d:.]{12}[+-]\\d\\d:\\d\\d INFO .+"))
                    .last()
                    .asString()
                    .containsIgnoringCase("stopped");
        }
        assertThat(Run.detent(folder, "status").exitsWith(3).err())
                .contains("No engine is running", "detent start")
                .doesNotContain("cleanly");
        assertThat(Run.detent(folder, "receive", "--url", "detent:embedded:data", "-q", "q")
                        .exitsWith(0)
                        .out())
                .isEqualTo("kept\n");
    }

    @Test
    void endsWithTheReasonWhenItsStoreFails() throws Exception {
        try (EngineProcess engine = EngineProcess.start(folder, "--set", "store.segment-size=64KiB")) {
            Files.move(folder.resolve("data"), folder.resolve("gone"));
            Run send = Run.detent(folder, "send", "--url", engine.url(), "-q", "q", "-n", "100", "x".repeat(10_000));

            assertThat(send.exitsWith(1).err()).contains("before that").hasLineCount(1);
            assertThat(engine.run().exitsWith(1).err())
                    .contains("The engine stopped: ", folder.resolve("data").toString());
        }
    }

    @Test
    void aReceiverDoesNotTakeALostEngineForAnEmptyQueue() throws Exception {
        try (EngineProcess engine = EngineProcess.start(folder);
                Run receive = Run.detent(folder, "receive", "--data", "data", "-q", "q", "--all", "--timeout", "1h")) {
            Run.detent(folder, "send", "--data", "data", "-q", "q", "first").exitsWith(0);
            await().atMost(Run.PATIENCE).until(() -> receive.out().equals("first\n"));

            engine.close();

            assertThat(receive.exitsWith(1).err()).contains("lost");
        }
    }

    @Test
    void refusesALockedFolderAndLeavesItsEngineAlone() throws Exception {
        try (EngineProcess engine = EngineProcess.start(folder)) {
            Run second = Run.detent(folder, "start", "--port", "0", "--http-port", "0");

            assertThat(second.exitsWith(4).err()).contains("in use by another engine", "choose another folder");
            assertThat(Run.detent(folder, "status").exitsWith(0).out()).contains(engine.url());
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"--port", "--http-port"})
    void namesTheOptionForATakenPort(String option) throws Exception {
        try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            String port = String.valueOf(taken.getLocalPort());
            Run start = Run.detent(folder, "start", "--set", "port=0", "--set", "http.port=0", option, port);

            assertThat(start.exitsWith(4).err()).contains("127.0.0.1:" + port, "with " + option);
            assertThat(start.out()).isEmpty();
        }
    }

    @Test
    void refusesAnAddressBeyondLoopback() throws Exception {
        Run start = Run.detent(folder, "start", "--bind", "0.0.0.0", "--port", "0", "--http-port", "0");

        assertThat(start.exitsWith(2).err()).contains("needs TLS", "security=off");
        assertThat(folder.resolve("data")).doesNotExist();
    }

    @Test
    void namesABadSetting() throws Exception {
        Run start = Run.detent(folder, "start", "--port", "0", "--http-port", "0", "--set", "cache.size=lots");

        assertThat(start.exitsWith(2).err()).contains("cache.size", "lots");
    }

    @Test
    void namesABadUrl() throws Exception {
        Run send = Run.detent(folder, "send", "--url", "detent:embedded:memory?prefetch.size=lots", "-q", "q", "x");

        assertThat(send.exitsWith(2).err()).contains("prefetch.size", "lots");
    }

    @Test
    void saysWhatToDoAboutAnUnreachableEngine() throws Exception {
        // A port that is ours, and on which nothing listens.
        try (Socket reserved = new Socket()) {
            reserved.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
            String address = "127.0.0.1:" + reserved.getLocalPort();
            Run send = Run.detent(folder, "send", "--url", "detent://" + address, "-q", "q", "x");

            assertThat(send.exitsWith(3).err()).contains(address, "detent start");
        }
    }

    @Test
    void doesNotMistakeAnotherEngineForAKilledOne() throws Exception {
        EngineProcess killed = EngineProcess.start(folder);
        killed.close();
        Path elsewhere = Files.createDirectory(folder.resolve("elsewhere"));

        try (EngineProcess other = EngineProcess.start(elsewhere, "--port", String.valueOf(killed.port()))) {
            assertThat(other.url()).isEqualTo(killed.url());
            assertThat(Run.detent(folder, "send", "--data", "data", "-q", "q", "x")
                            .exitsWith(3)
                            .err())
                    .contains("No engine is running", "did not stop cleanly");
        }
    }
}
