package dev.detent.it.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.it.fixtures.Run;
import dev.detent.it.process.EngineProcess;
import dev.detent.server.RunningEngine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SettingsCommandTest {
    private static final String INTERVAL = "com.ibm.ws.sib.jfapchannel.HEARTBEAT_INTERVAL";

    @TempDir
    Path folder;

    @Test
    void showsWhatAStartWouldUse() throws Exception {
        Path file = save("\uFEFF" + INTERVAL + "=60 \r\nname=file\r\npassword=sesame\r\nsib.trm.lingre=1\r\n");
        ProcessBuilder command = Run.launcher(folder, "settings", "--set", "name=orders");

        Run run = new Run(Run.withJavaOption("-Dsib.trm.retry=5", command), folder).exitsWith(0);

        assertThat(rows(run))
                .contains(
                        "heartbeat.interval 60s " + INTERVAL + " in " + file,
                        "name orders name in the command line",
                        "password ******** password in " + file,
                        "sib.trm.retry 5s sib.trm.retry in the system properties",
                        "sib.trm.linger 3s default");
        assertThat(run.err()).contains("'sib.trm.lingre' in " + file + "; the nearest known name is sib.trm.linger");
        assertThat(file.getParent()).isDirectoryNotContaining(made -> !made.equals(file));
    }

    @Test
    void showsWhatARunningEngineUsesThoughItsFileHasChanged() throws Exception {
        Path file = save("sib.trm.retry=5");
        String row = "sib.trm.retry 5s sib.trm.retry in " + file;
        try (EngineProcess engine = EngineProcess.start(folder)) {
            save("sib.trm.retry=6");
            Files.writeString(
                    folder.resolve("token"),
                    RunningEngine.read(file.getParent()).token());

            assertThat(rows(Run.detent(folder, "settings").exitsWith(0)))
                    .contains("The engine at " + engine.url() + " uses:", row);
            assertThat(rows(Run.detent(folder, "settings", "--url", engine.url(), "--password-file", "token")
                            .exitsWith(0)))
                    .contains(row);
            Files.writeString(folder.resolve("token"), "stale");
            assertThat(Run.detent(folder, "settings", "--url", engine.url(), "--password-file", "token")
                            .exitsWith(1)
                            .out())
                    .isEmpty();
        }
    }

    @Test
    void aBadValueStopsTheStartAndTheListingAlike() throws Exception {
        Path file = save("sib.msgstore.jdbcFailoverOnDBConnectionLoss=yes");

        for (String command : List.of("start", "settings")) {
            assertThat(Run.detent(folder, command, "--port", "0", "--http-port", "0")
                            .exitsWith(2)
                            .err())
                    .contains("jdbcFailoverOnDBConnectionLoss in " + file + " is 'yes', but must be true or false");
        }
    }

    private Path save(String text) throws IOException {
        Path data = Files.createDirectories(folder.resolve("data")).toRealPath();
        return Files.writeString(data.resolve("sib.properties"), text);
    }

    private static List<String> rows(Run run) {
        return run.out().replaceAll(" +", " ").lines().toList();
    }
}
