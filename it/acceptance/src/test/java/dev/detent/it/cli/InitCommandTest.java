package dev.detent.it.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.detent.it.fixtures.Ports;
import dev.detent.it.fixtures.Run;
import dev.detent.it.process.EngineProcess;
import dev.detent.jms.DetentConnectionFactory;
import dev.detent.server.Server;
import dev.detent.wire.settings.Settings;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSSecurityRuntimeException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class InitCommandTest {
    /** Hashing is several times slower without the optimising compiler. */
    private static final String FULL_SPEED = "-XX:TieredStopAtLevel=4";

    private static final String INIT = "init --app orders-app --queue orders --host 127.0.0.1";

    @TempDir
    Path folder;

    private final List<Server> servers = new ArrayList<>();

    @AfterEach
    void stopAll() {
        servers.forEach(Server::close);
    }

    @Test
    void oneCommandMakesASecuredEngineWhoseChangesOutliveAKillInTheAuditLog() throws Exception {
        Path data = folder.resolve("data");
        String advice = run(INIT).exitsWith(0).out();
        assertThat(advice)
                .contains("detent start --data " + data.toRealPath(), "detents://127.0.0.1:7414?tls.trust=")
                .doesNotContain("--bind", password(data, "admin"), password(data, "app"));
        try (Stream<Path> all = Files.walk(data)) {
            assertThat(all)
                    .allSatisfy(file -> assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                            .endsWith("------"));
        }

        try (EngineProcess engine = EngineProcess.startWith(FULL_SPEED, folder)) {
            carriesAMessage(engine.url(), data);
            run("queue define late").exitsWith(0);
            engine.run().kill();
        }
        JsonNode entries =
                new ObjectMapper().readTree(run("audit --json").exitsWith(0).out());
        assertThat(entries.findValuesAsText("what"))
                .containsSubsequence("DEFINE QUEUE('orders')", "Log in", "DEFINE QUEUE('late')");
        assertThat(entries.toString()).doesNotContain("pbkdf2", password(data, "app"), "hello");

        String settings = Files.readString(data.resolve("sib.properties"));
        assertThat(run(INIT).exitsWith(1).err()).contains("nothing is overwritten");
        assertThat(data.resolve("sib.properties")).hasContent(settings);
    }

    @Test
    void aFailureLeavesNothingInTheWayAndNoCommandMakesAForbiddenStore() throws Exception {
        assertThat(run("init --config conf --queue twice --queue twice")
                        .exitsWith(2)
                        .err())
                .contains("twice");
        assertThat(folder.resolve("conf")).doesNotExist();
        assertThat(folder.resolve("data")).isEmptyDirectory();

        Files.writeString(folder.resolve("data/sib.properties"), "security.anonymous=false");
        assertThat(run("queue define orders").exitsWith(1).err()).contains("Is its volume mounted?", "detent init");
        Files.writeString(folder.resolve("password"), "correct horse");
        assertThat(run("user add ada --password-file password").exitsWith(0).out())
                .contains("Made a new store");
    }

    @ParameterizedTest
    @ValueSource(strings = {"store.create=false", "security.anonymous=false", "jaas.entry=detent"})
    void aSecuredEngineMakesNoFileStore(String sign) {
        assertThatThrownBy(() -> start("absent", sign))
                .hasMessageContaining("no store")
                .hasMessageContaining(sign.split("=", 2)[0]);
        assertThat(folder.resolve("absent")).doesNotExist();
    }

    @Test
    void itFillsADatabaseWhichNoSecuredMemberWouldMake() throws Exception {
        String driver = Path.of(org.h2.Driver.class
                        .getProtectionDomain()
                        .getCodeSource()
                        .getLocation()
                        .toURI())
                .toString();
        String advice = run(INIT
                        + " --host mq1.example.com --config conf --set store=jdbc --set store.jdbc.url=jdbc:h2:"
                        + folder.resolve("db") + " --set store.jdbc.driver-path=" + driver)
                .exitsWith(0)
                .out();
        assertThat(advice).contains("--bind 0.0.0.0");
        String shared = "properties.file=" + folder.resolve("conf/sib.properties");

        Server astray = start("astray", shared, "store.jdbc.url=jdbc:h2:mem:empty", "store.jdbc.driver-path=");
        assertThatThrownBy(() -> astray.stopped().get(90, TimeUnit.SECONDS)).hasMessageContaining("makes no store");
        carriesAMessage(start("second", shared, "store.jdbc.driver-path=").url(), folder.resolve("conf"));
    }

    @Test
    void itFoundsARaftGroupWhichSecuredMembersWouldNot() throws Exception {
        String peers = "a@127.0.0.1:" + Ports.reserve() + ",b@127.0.0.1:" + Ports.reserve() + ",c@127.0.0.1:"
                + Ports.reserve();
        run(INIT + " --data b --config conf --set store=raft --set store.raft.id=b --set store.raft.peers=" + peers)
                .exitsWith(0);
        String shared = "properties.file=" + folder.resolve("conf/sib.properties");

        Server first = start("a", shared, "store.raft.id=a");
        Server unmounted = start("unmounted", shared);
        start("c", shared, "store.raft.id=c");
        assertThatThrownBy(() -> first.stopped().get(90, TimeUnit.SECONDS))
                .hasMessageContaining("No member of the group has a store");
        first.close();
        unmounted.close();

        start("a", shared, "store.raft.id=a");
        carriesAMessage(start("b").url(), folder.resolve("conf"));
    }

    private static void carriesAMessage(String address, Path config) throws IOException {
        String url = address + "?connect.timeout=90s&sib.trm.linger=90s&tls.trust=" + config.resolve("tls/ca.pem");
        try (DetentConnectionFactory factory = new DetentConnectionFactory(url);
                JMSContext context = factory.createContext("orders-app", password(config, "app"))) {
            context.createProducer().send(context.createQueue("orders"), "hello");
            assertThat(context.createConsumer(context.createQueue("orders")).receiveBody(String.class, 90_000))
                    .isEqualTo("hello");
            assertThatThrownBy(factory::createContext).isInstanceOf(JMSSecurityRuntimeException.class);
        }
    }

    private Server start(String data, String... settings) throws IOException {
        Map<String, String> given = new HashMap<>(Map.of("port", "0", "http.port", "0"));
        Stream.of(settings).map(each -> each.split("=", 2)).forEach(pair -> given.put(pair[0], pair[1]));
        Server server = Server.start(folder.resolve(data), Settings.load(given, "the test", folder.resolve(data)));
        servers.add(server);
        return server;
    }

    private Run run(String words) throws IOException {
        return Run.detent(folder, words.split(" "));
    }

    private static String password(Path config, String role) throws IOException {
        return Files.readString(config.resolve(role + ".password")).strip();
    }
}
