package dev.detent.it.group;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.it.fixtures.Run;
import dev.detent.runtime.Condition;
import dev.detent.server.Server;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class GroupCommandsTest extends GroupFixture {
    @Test
    void statusShowsRolesAndLagFromAStandbyAlsoWhileNoMemberIsActive() throws Exception {
        Server first = active("first", "heartbeat.timeout=60s");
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
    void startSaysEachRoleAndAStoppedMembersFolderIsNoStore() throws Exception {
        Path driver = Path.of(org.h2.Driver.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toURI());
        try (Run start = run(
                "start --data member --port 0 --http-port 0 --set store=jdbc --set store.jdbc.url=jdbc:h2:mem:own",
                "--set",
                "store.jdbc.driver-path=" + driver)) {
            start.awaitOutput("is ready at");
            start.terminate().exitsWith(0);
            assertThat(start.out()).matches("Engine detent is a standby at \\S+\nEngine detent is ready at \\S+\n");
        }
        assertThat(run("backup --data member none").exitsWith(3).err()).contains("failover group");
    }

    private Run run(String words, String... more) throws IOException {
        List<String> arguments = new ArrayList<>(List.of(words.split(" ")));
        arguments.addAll(List.of(more));
        return closeLater(Run.detent(folder, arguments.toArray(String[]::new)));
    }
}
