package dev.detent.it.group;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.it.process.Run;
import dev.detent.runtime.Engine.Condition;
import dev.detent.server.Server;
import dev.detent.wire.settings.Settings;
import jakarta.jms.JMSContext;
import jakarta.jms.Message;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class GroupCommandsTest extends GroupFixture {
    @Test
    void statusShowsRolesAndLagFromAStandbyAlsoWhileNoMemberIsActive() throws Exception {
        Server first = active("first");
        Server second = standby("second", first);

        assertThat(run("status --data second").exitsWith(0).out())
                .containsPattern("ROLE +STANDBY")
                .containsPattern("ACTIVE +" + first.url())
                .containsPattern("MEMBER +ADDRESS +ROLE +LAG")
                .containsPattern(":" + first.port() + " +ACTIVE +0")
                .containsPattern(":" + second.port() + " +STANDBY +\\d+");

        deposeOwner();
        awaitCondition(first, Condition.STANDBY);
        Run leaderless = run("status --data second").exitsWith(3);
        assertThat(leaderless.out()).containsPattern(":" + first.port() + " +STANDBY");
        assertThat(leaderless.err()).contains("No active member");
    }

    @Test
    void aBackupGoesFromFilesToADatabaseAndBack() throws Exception {
        Settings alone = Settings.of(Map.of("port", "0", "http.port", "0", "store.segment-size", "1MiB"), "the test");
        try (Server files = Server.start(folder.resolve("files"), alone);
                JMSContext client = client(files.url())) {
            send(client, "from files");
        }
        String inFile = "store.jdbc.url=jdbc:h2:" + folder.resolve("database");
        Path driver = Path.of(org.h2.Driver.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toURI());
        String[] store = {"--set", "store=jdbc", "--set", inFile, "--set", "store.jdbc.driver-path=" + driver};

        assertThat(run("restore --data member files", store).exitsWith(0).out()).contains("jdbc store");
        try (Run start = run("start --data member --port 0 --http-port 0", store)) {
            start.awaitOutput("is ready at");
            assertThat(start.out().lines().toList().get(0)).contains("is a standby at");
            assertThat(start.out()).contains("The engine is held");
            run("backup --data member copy").exitsWith(0);
            start.terminate().exitsWith(0);
        }
        assertThat(run("backup --data member none").exitsWith(3).err()).contains("failover group");
        run("restore --data again copy --set store.segment-size=1MiB").exitsWith(0);
        run("release --data again").exitsWith(0);

        Server again = closeLater(Server.start(folder.resolve("again"), alone));
        Message message = client(again.url()).createConsumer(ORDERS).receiveNoWait();
        assertThat(message.getBody(String.class)).isEqualTo("from files");
        assertThat(message.getJMSRedelivered()).isTrue();
    }

    private Run run(String words, String... more) throws IOException {
        List<String> arguments = new ArrayList<>(List.of(words.split(" ")));
        arguments.addAll(List.of(more));
        return closeLater(Run.detent(folder, arguments.toArray(String[]::new)));
    }
}
