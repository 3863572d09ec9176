package dev.detent.it.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.detent.it.fixtures.Run;
import dev.detent.jms.DetentConnectionFactory;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSRuntimeException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.util.Map;
import org.junit.jupiter.api.Test;

class RemoteAdministrationTest extends CommandFixture {
    /** Hashing is several times slower without the optimising compiler. */
    private static final Map<String, String> AS_ALICE = Map.of("DETENT_PASSWORD", "sesame", "JAVA_OPTS", "-Xmx256m");

    @Test
    void onlyAnAdministratorsLoginAdministers() throws Exception {
        String alice = " --user alice --url " + server.url() + "?connect.timeout=90s";
        run(AS_ALICE, "user add alice --admin").exitsWith(0);

        assertThat(run(AS_ALICE, "user add bob" + alice).exitsWith(2).err()).contains("--new-password-file");
        Files.writeString(folder.resolve("bobs"), "open");
        run(AS_ALICE, "user add bob --new-password-file bobs" + alice).exitsWith(0);
        new DetentConnectionFactory(server.url() + "?connect.timeout=90s")
                .createConnection("bob", "open")
                .close();
        assertThat(run(AS_ALICE, "user list" + alice).exitsWith(0).out())
                .matches("USER +ADMIN +GROUPS\nalice +YES *-?\nbob +NO *-?\n");

        run("user demote alice").exitsWith(0);
        assertThat(run(AS_ALICE, "queue define orders" + alice).exitsWith(1).err())
                .contains("alice lacks the right CRT on the queue orders");
        run("user promote alice").exitsWith(0);
        run(AS_ALICE, "queue define orders" + alice).exitsWith(0);
    }

    @Test
    void onlyAnAdministratorTakesABackup() throws Exception {
        String backup = "backup copy --url " + server.url();
        send("orders", session.createMessage());

        run(Map.of("DETENT_PASSWORD", "stale"), backup).exitsWith(1);
        assertThat(folder.resolve("copy")).doesNotExist();

        run(Map.of("DETENT_PASSWORD", server.access().token()), backup).exitsWith(0);
        assertThat(run("verify --data copy").exitsWith(0).out()).contains("is whole. It has 1 message.");
    }

    @Test
    void theTokenIsThePasswordWithoutAUser() throws Exception {
        Map<String, String> token = Map.of("DETENT_PASSWORD", server.access().token());
        String status = "status --url " + server.url();
        send("SYSTEM.DEAD.LETTER.QUEUE", session.createMessage());

        assertThat(run(token, status).exitsWith(0).out())
                .contains(server.url(), "SYSTEM.DEAD.LETTER.QUEUE")
                .doesNotContain("SYSTEM.DEFAULT.LOCAL.QUEUE");
        assertThat(run(Map.of("DETENT_PASSWORD", "stale"), status).exitsWith(1).out())
                .isEmpty();
        assertThat(run(token, status + " --data data").exitsWith(2).err()).contains("not both");
        stopEngine();
        run(token, status).exitsWith(3);
    }

    @Test
    void aSupportBundleIsTakenByUrl() throws Exception {
        send("orders", session.createMessage());

        run(Map.of("DETENT_PASSWORD", server.access().token()), "support-bundle far.zip --url " + server.url())
                .exitsWith(0);

        try (FileSystem zip = FileSystems.newFileSystem(folder.resolve("far.zip"))) {
            assertThat(Files.readString(zip.getPath("about.txt"))).doesNotContain("missing");
            assertThat(Files.readString(zip.getPath("files.txt"))).contains("admin-token");
            assertThat(Files.readString(zip.getPath("status/queue-status.txt"))).contains("orders");
        }
    }

    @Test
    void aForcedQuiesceStopsTheEngineOverOpenWork() throws Exception {
        server.engine().onStopCommand(() -> new Thread(server::close).start());
        try (JMSContext open = new DetentConnectionFactory(server.url() + "?reconnect.timeout=0")
                .createContext(JMSContext.SESSION_TRANSACTED)) {
            open.createProducer().send(open.createQueue("orders"), "uncommitted");
            connection.close();

            Run quiesce = run(
                    Map.of("DETENT_PASSWORD", server.access().token()),
                    "quiesce --timeout 0 --stop --force --url " + server.url());

            assertThat(quiesce.exitsWith(9).out())
                    .contains("TRANSACTION", "The time is up")
                    .endsWith("The engine has stopped.\n");
            assertThatThrownBy(open::commit).isInstanceOf(JMSRuntimeException.class);
        }
    }
}
