package dev.detent.it.failover;

import static org.awaitility.Awaitility.await;

import dev.detent.it.clock.FakeClock;
import dev.detent.it.fixtures.Ports;
import dev.detent.it.fixtures.Run;
import dev.detent.ra.Relay;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** An engine of a group, as if on a host of its own: it has its own wall clock and boot ID, and links that can be cut. */
final class Member implements AutoCloseable {
    final String name;
    final Path data;
    final Relay clients;
    final int raftPort = Ports.reserve();

    /** To the database, or to and from the other members. */
    final List<Relay> storeLinks = new ArrayList<>();

    final Map<String, String> settings = new HashMap<>();

    private final Path folder;
    private final Map<String, String> environment;
    private final int port = Ports.reserve();
    private Run run;

    Member(String name, Path parent, Duration clockOffset) throws Exception {
        this.name = name;
        folder = Files.createDirectory(parent.resolve(name));
        data = folder.resolve("data");
        FakeClock clock = new FakeClock(folder.resolve("clock"));
        clock.setOffset(clockOffset);
        environment = clock.environment(Files.writeString(folder.resolve("boot-id"), name));
        clients = new Relay(port);
        settings.putAll(Map.of(
                "name",
                name,
                "port",
                String.valueOf(port),
                "advertise",
                clients.address(),
                "http.port",
                "0",
                "store.segment-size",
                "512KiB"));
    }

    /** Does not wait for it. */
    void start() throws IOException {
        ProcessBuilder command = Run.launcher(folder, "start");
        settings.forEach((key, value) -> command.command().addAll(List.of("--set", key + "=" + value)));
        command.environment().putAll(environment);
        run = new Run(command, folder);
    }

    void kill() throws IOException {
        if (run != null) {
            run.kill();
            FakeClock.tidyAfter(run);
            run = null;
        }
    }

    /** Sends SIGTERM, and waits for the end. */
    void stop() throws IOException {
        run.terminate();
        await("a clean stop").atMost(Run.PATIENCE).until(() -> !run.isAlive());
        kill();
    }

    /** Kills it, and takes its data folder away. */
    void destroy() throws IOException {
        kill();
        Files.move(data, Files.createTempDirectory(folder, "lost").resolve("data"));
    }

    void signal(String signal) throws IOException, InterruptedException {
        new Run(new ProcessBuilder("sh", "-c", "kill -" + signal + " " + run.pid()), folder).endsWith(0);
    }

    void requireAliveUnlessKilled() {
        if (run != null && !run.isAlive()) {
            throw new IllegalStateException(name + " ended by itself: " + run.err());
        }
    }

    @Override
    public void close() throws IOException {
        kill();
        clients.close();
        for (Relay link : storeLinks) {
            link.close();
        }
    }
}
