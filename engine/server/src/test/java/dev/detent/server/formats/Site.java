package dev.detent.server.formats;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.admin.mqsc.Mqsc;
import dev.detent.admin.mqsc.Outcome;
import dev.detent.admin.mqsc.Reply;
import dev.detent.it.fixtures.Ports;
import dev.detent.jms.DetentConnectionFactory;
import dev.detent.runtime.Condition;
import dev.detent.runtime.Engine;
import dev.detent.runtime.Engines;
import dev.detent.runtime.HostClocks;
import dev.detent.runtime.Loop;
import dev.detent.runtime.Threads;
import dev.detent.runtime.embedded.EmbeddedEngineProvider;
import dev.detent.runtime.embedded.InProcessLink;
import dev.detent.server.Server;
import dev.detent.store.FolderDisk;
import dev.detent.store.file.FileLog;
import dev.detent.store.file.Workers;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.AdminCommand.Subject;
import dev.detent.wire.EmbeddedEngines;
import dev.detent.wire.Transport;
import dev.detent.wire.admin.Schema;
import dev.detent.wire.settings.Registry;
import dev.detent.wire.settings.Settings;
import jakarta.jms.JMSContext;
import java.io.IOException;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.Executor;
import java.util.concurrent.ScheduledExecutorService;
import java.util.stream.Stream;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;

/** A running engine, as its users and administrators reach it. */
record Site(Engine engine, Executor loop, String url, Runnable stop) implements AutoCloseable {
    static final Duration PATIENCE = Duration.ofSeconds(60);
    static final List<String> RAFT_IDS = List.of("a", "b", "c");

    /** Each is {@code KEY=VALUE}. */
    static Settings settings(String... more) {
        Map<String, String> all = new HashMap<>(Map.of(
                "name",
                "HOME",
                "port",
                "0",
                "http.port",
                "0",
                "store.segment-size",
                "64KiB",
                "heartbeat.timeout",
                "90s"));
        Stream.of(more).map(each -> each.split("=", 2)).forEach(pair -> all.put(pair[0], pair[1]));
        return Settings.of(all, "the test");
    }

    static Settings inDatabase(String url) {
        return settings("store=jdbc", "store.jdbc.url=" + url);
    }

    static String newDatabase() {
        return "jdbc:h2:mem:" + UUID.randomUUID();
    }

    /** One for each of {@link #RAFT_IDS}. No pause of a busy machine starts an election. */
    static List<Settings> inRaftGroup() {
        List<String> peers = RAFT_IDS.stream()
                .map(id -> id + "@127.0.0.1:" + Ports.reserve())
                .toList();
        String secret = "store.raft.secret=" + UUID.randomUUID();
        return RAFT_IDS.stream()
                .map(id -> settings(
                        "store=raft",
                        "store.raft.id=" + id,
                        "store.raft.peers=" + String.join(",", peers),
                        secret,
                        "store.raft.election-timeout=5s"))
                .toList();
    }

    /** A server, on this machine's clocks. */
    static Site serving(Path folder, Settings settings) throws IOException {
        Server server = Server.start(folder, settings);
        return new Site(server.engine(), server.loop(), server.url(), server::close);
    }

    /** A file store on other clocks. */
    static Site at(HostClocks clocks, Path folder, Settings settings) throws IOException {
        ScheduledExecutorService thread = Threads.newLoop();
        Loop loop = Loop.of(thread);
        FileLog log = new FileLog(
                new FolderDisk(folder),
                settings.get(Registry.SEGMENT_SIZE),
                new Workers(loop, loop, loop, loop),
                System::nanoTime,
                new SecureRandom());
        Engine engine = Engines.on(log, settings, loop, clocks);
        String location = EmbeddedEngines.LENT + UUID.randomUUID();
        Runnable endLoan = EmbeddedEngineProvider.lend(location, new Loan(engine, loop));
        return new Site(engine, loop, "detent:embedded:" + location, () -> {
            endLoan.run();
            engine.close();
            thread.shutdown();
        });
    }

    static ConditionFactory patiently() {
        return Awaitility.await().pollInterval(Duration.ofMillis(20)).atMost(PATIENCE);
    }

    static Site activeAmong(List<Site> members) {
        return patiently()
                .until(() -> members.stream().filter(Site::isActive).findAny(), Optional::isPresent)
                .orElseThrow();
    }

    boolean isActive() {
        try {
            Condition condition = engine.askCondition();
            return condition == Condition.READY || condition == Condition.HELD;
        } catch (IOException silent) {
            return false;
        }
    }

    DetentConnectionFactory factory() {
        return new DetentConnectionFactory(url);
    }

    /** With the admin token's rights. */
    JMSContext client(int mode) {
        return factory().createContext("", engine.adminToken(), mode);
    }

    JMSContext client() {
        return client(JMSContext.AUTO_ACKNOWLEDGE);
    }

    /** Each line is a command, which must succeed. */
    void mqsc(String script) throws IOException {
        for (String command : script.lines().toList()) {
            Reply reply = Mqsc.run(engine.administrator(), command);
            assertThat(reply.outcome()).as(command + ": " + reply.text()).isEqualTo(Outcome.DONE);
        }
    }

    List<Map<String, String>> rows(Subject subject, String name) throws IOException {
        return engine.administrator().execute(AdminCommand.display(subject, name));
    }

    Map<String, String> row(Subject subject, String name) throws IOException {
        return rows(subject, name).get(0);
    }

    void await(Subject subject, String name, String key, String value) {
        patiently().untilAsserted(() -> assertThat(row(subject, name)).containsEntry(key, value));
    }

    /** Every attribute of every definition, and the depth of each queue. */
    Map<String, String> definitions() throws IOException {
        Map<String, String> shown = new HashMap<>();
        Map<String, String> itself = row(Subject.ENGINE, "");
        Schema.attributesOf(Subject.ENGINE).forEach(each -> shown.put("ENGINE " + each, itself.get(each.name())));
        for (Subject subject : List.of(
                Subject.ANY_QUEUE,
                Subject.TOPIC,
                Subject.PROCESS,
                Subject.CHANNEL,
                Subject.SUBSCRIPTION,
                Subject.USER)) {
            for (Map<String, String> row : rows(subject, "*")) {
                String name = row.values().iterator().next();
                row.forEach((key, value) -> shown.put(subject + " " + name + " " + key, value));
            }
        }
        for (Map<String, String> row : rows(Subject.AUTHREC, "")) {
            String name = row.get("OBJTYPE") + " " + row.get("PROFILE") + " " + row.get("ENTITY");
            row.forEach((key, value) -> shown.put("AUTHREC " + name + " " + key, value));
        }
        return shown;
    }

    @Override
    public void close() {
        stop.run();
    }

    private record Loan(Engine engine, Executor loop) implements EmbeddedEngines.Lease {
        @Override
        public Transport connect() {
            return new InProcessLink(engine, loop).open();
        }

        @Override
        public boolean isReplaceable() {
            return true;
        }

        @Override
        public void close() {}
    }
}
