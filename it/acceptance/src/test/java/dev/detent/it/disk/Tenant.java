package dev.detent.it.disk;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.detent.it.fixtures.Ports;
import dev.detent.it.fixtures.Run;
import dev.detent.jms.AdminClient;
import dev.detent.server.RunningEngine;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.AdminCommand.Subject;
import jakarta.jms.JMSException;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.awaitility.core.ConditionFactory;

/** An engine that keeps all that it writes on one disk, its standard output and its log too. */
final class Tenant implements AutoCloseable {
    private final Path home;
    private final Path folder;
    private final List<String> args = new ArrayList<>(List.of("start", "--http-port", "0"));
    private final int port = Ports.reserve();
    private Run run;

    /** @param home the folder in which it runs */
    Tenant(Path home, Path folder, String... settings) {
        this.home = home;
        this.folder = folder;
        args.addAll(List.of("--data", data().toString(), "--port", "" + port));
        Stream.of(settings).forEach(setting -> args.addAll(List.of("--set", setting)));
    }

    /** Does not wait for it: on a full disk it cannot say that it is ready. */
    void launch() throws IOException {
        run = new Run(Run.launcher(home, args.toArray(String[]::new)), folder);
    }

    void start() throws IOException {
        launch();
        patiently().until(() -> !display(Subject.ENGINE, "").isEmpty());
    }

    void stop() throws InterruptedException {
        run.terminate().endsWith(0);
    }

    void kill() {
        run.kill();
    }

    boolean isAlive() {
        return run.isAlive();
    }

    String log() {
        return run.err();
    }

    String address() {
        return "127.0.0.1:" + port;
    }

    Path data() {
        return folder.resolve("data");
    }

    /** Goes by the token in the data folder, as {@code --data} does. */
    List<Map<String, String>> administer(AdminCommand command) throws IOException, JMSException {
        RunningEngine engine = RunningEngine.read(data());
        try (AdminClient admin = new AdminClient(engine.url(), engine.token())) {
            return admin.execute(command);
        }
    }

    List<Map<String, String>> display(Subject subject, String name) throws IOException, JMSException {
        return administer(AdminCommand.display(subject, name));
    }

    void awaitFull(boolean full) {
        patiently()
                .until(() -> display(Subject.ENGINE, "").get(0).get("DISKFULL").equals(full ? "YES" : "NO"));
    }

    ConditionFactory patiently() {
        return await().atMost(Run.PATIENCE)
                .pollInterval(Duration.ofMillis(50))
                .failFast(() -> assertThat(isAlive())
                        .as("the engine runs; log: %s", log())
                        .isTrue())
                .ignoreExceptionsMatching(failure -> failure instanceof IOException || failure instanceof JMSException);
    }

    @Override
    public void close() {
        if (run != null) {
            kill();
        }
    }
}
