package dev.detent.it.bridge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.detent.it.fixtures.Ports;
import dev.detent.it.fixtures.Run;
import dev.detent.it.process.EngineProcess;
import dev.detent.jms.DetentConnectionFactory;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.JMSException;
import jakarta.jms.XAConnection;
import jakarta.jms.XAConnectionFactory;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;
import org.awaitility.core.ConditionFactory;

/** An engine, another provider's broker, and a bridge between them, in one folder. */
final class Site implements AutoCloseable {
    static final String FILE = "bridge.ini";

    /** No process falls silent here, so a starved one must not be taken for dead. */
    private static final String PATIENT = "heartbeat.timeout=90s";

    enum Side {
        DETENT,
        PROVIDER;

        Side other() {
            return this == DETENT ? PROVIDER : DETENT;
        }
    }

    final Path folder;
    private final Peer peer;
    private final int port;
    EngineProcess engine;
    Run broker;
    Run bridge;

    Site(Path folder, Peer peer, Path startupScript) throws IOException {
        this.folder = folder;
        this.peer = peer;
        port = Ports.reserve();
        broker = peer.start(folder, port);
        try {
            engine = EngineProcess.start(folder, "--set", PATIENT, "--set", "startup.script=" + startupScript);
            awaitBroker();
        } catch (IOException | RuntimeException | AssertionError e) {
            close();
            throw e;
        }
    }

    /** Gives up at once if the bridge has ended. */
    ConditionFactory eventually() {
        return await().atMost(Run.PATIENCE).pollInterval(Duration.ofMillis(20)).failFast(() -> {
            if (bridge != null && !bridge.isAlive()) {
                throw new AssertionError("The bridge has ended: " + bridge.err());
            }
        });
    }

    void restartEngine() throws IOException {
        engine = engine.restart(folder, "--set", PATIENT);
    }

    void restartBroker() throws IOException {
        broker.kill();
        broker = peer.start(folder, port);
        awaitBroker();
    }

    private void awaitBroker() {
        eventually()
                .ignoreExceptions()
                .untilAsserted(() -> client(Side.PROVIDER).close());
    }

    Client client(Side side) throws JMSException {
        return new Client(factory(side));
    }

    /** The prepared branches of a side whose factory offers XA. */
    Xid[] inDoubt(Side side) throws JMSException, XAException {
        try (XAConnection connection = ((XAConnectionFactory) factory(side)).createXAConnection()) {
            return connection.createXASession().getXAResource().recover(XAResource.TMSTARTRSCAN);
        }
    }

    private ConnectionFactory factory(Side side) {
        return side == Side.DETENT ? new DetentConnectionFactory(engineUrl()) : peer.factory(url());
    }

    void writeRoutes(String routes) throws IOException {
        Files.writeString(folder.resolve(FILE), """
                [bridge]
                state = state
                [detent]
                url = %s
                [provider]
                %s
                %s
                """.formatted(engineUrl(), peer.section(url()), routes));
    }

    private String engineUrl() {
        return engine.url() + "?connect.timeout=90s&" + PATIENT;
    }

    private String url() {
        return "tcp://127.0.0.1:" + port;
    }

    /** Starts {@code detent bridge COMMAND FILE OPTIONS}. */
    Run command(String command, String... options) throws IOException {
        return Run.detent(
                folder,
                Stream.concat(Stream.of("bridge", command, FILE), Stream.of(options))
                        .toArray(String[]::new));
    }

    /** Kills the bridge if one runs, and starts another. */
    void startBridge(String command, String... options) throws IOException {
        if (bridge != null) {
            bridge.kill();
        }
        bridge = command(command, options);
    }

    /** The running bridge's counts. */
    String status() throws IOException {
        return Files.readString(folder.resolve("state/status.txt"));
    }

    /** A route's cells in a report: taken, delivered, refused, echoes, late and its state. */
    static List<String> row(String report, String route) {
        List<String> rows =
                report.lines().filter(line -> line.startsWith(route + " ")).toList();
        assertThat(rows).as(report).hasSize(1);
        return Stream.of(rows.get(0).split(" +")).skip(1).toList();
    }

    @Override
    public void close() {
        Stream.of(bridge, broker, engine == null ? null : engine.run())
                .filter(run -> run != null)
                .forEach(Run::kill);
    }
}
