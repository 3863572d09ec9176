package dev.detent.it.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.it.fixtures.Run;
import dev.detent.it.process.EngineProcess;
import dev.detent.jms.DetentConnectionFactory;
import jakarta.jms.JMSContext;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class QuiesceCommandTest {
    @TempDir
    Path folder;

    @Test
    void runsOutOfTimeIsUndoneAndThenWaitsForACommitAndStopsTheEngine() throws Exception {
        try (EngineProcess engine = EngineProcess.start(folder, "--set", "log.format=json");
                JMSContext context = new DetentConnectionFactory(
                                engine.url() + "?application.name=billing&reconnect.timeout=0")
                        .createContext(JMSContext.SESSION_TRANSACTED)) {
            context.createProducer().send(context.createQueue("orders"), "1");

            assertThat(Run.detent(folder, "quiesce", "--timeout", "0", "--stop")
                            .exitsWith(9)
                            .out())
                    .containsPattern("TRANSACTION +- +1 +billing");
            assertThat(Run.detent(folder, "release").exitsWith(0).out()).contains("not held");
            assertThat(Run.detent(folder, "quiesce", "--undo").exitsWith(0).out())
                    .contains("again");

            try (Run quiesce = Run.detent(folder, "quiesce", "--timeout", "5m", "--stop")) {
                quiesce.awaitOutput("Waiting for");
                context.commit();
                assertThat(quiesce.exitsWith(0).out()).endsWith("The engine is quiesced.\nThe engine has stopped.\n");
            }
            assertThat(engine.run()
                            .exitsWith(0)
                            .err()
                            .lines()
                            .map(line -> line.replaceAll("\\{.*\"code\":\"(\\w+)\".*}", "$1")))
                    .containsSubsequence("DET2501I", "DET2502I", "DET2501I", "DET2503I", "DET2002I");
        }
    }
}
