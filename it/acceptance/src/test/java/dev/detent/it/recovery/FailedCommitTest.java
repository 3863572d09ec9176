package dev.detent.it.recovery;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.it.fixtures.Run;
import dev.detent.it.process.EngineProcess;
import dev.detent.server.RunningEngine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the commands that put messages do when a commit fails. */
class FailedCommitTest {
    @TempDir
    Path folder;

    @Test
    void importSaysHowToSettleACommitWhoseAnswerWasLost() throws Exception {
        try (EngineProcess engine = EngineProcess.start(folder);
                FrameProxy proxy = new FrameProxy(engine.port())) {
            run("send --data data -q from a b c d e").exitsWith(0);
            run("export -q from five.jsonl").exitsWith(0);
            Files.writeString(
                    folder.resolve("token"),
                    RunningEngine.read(folder.resolve("data")).token());
            proxy.arm(new FrameProxy.Point("Done for Commit", 2), FrameProxy.Fault.CUT_BEFORE);

            String advice = run("import -q to five.jsonl --batch 2 --password-file token --url detent://"
                            + proxy.address())
                    .exitsWith(1)
                    .err();

            assertThat(advice).contains("The first 2 of 5", "all or none of the next 2", "go on with --skip 4,");
            String witness = advice.replaceAll("(?s).*(ID:\\w+).*", "$1");
            assertThat(run("browse --data data -q to -s JMSMessageID='" + witness + "'")
                            .exitsWith(0)
                            .out())
                    .isEqualTo("d\n");
        }
    }

    @Test
    void sendSaysThatALoneMessageIsInDoubt() throws Exception {
        try (EngineProcess engine = EngineProcess.start(folder);
                FrameProxy proxy = new FrameProxy(engine.port())) {
            proxy.arm(new FrameProxy.Point("Done for Commit", 1), FrameProxy.Fault.CUT_BEFORE);

            assertThat(run("send -q to a --url detent://" + proxy.address())
                            .exitsWith(1)
                            .err())
                    .contains("Sent 0 messages before that. The next one may have been sent.");
            assertThat(run("browse --data data -q to").exitsWith(0).out()).isEqualTo("a\n");
        }
    }

    /** A small message is refused at the commit, and a large one at its send. */
    @ParameterizedTest
    @ValueSource(ints = {1, 3 << 20})
    void importGoesOnOneByOneFromARefusedBatch(int lengthOfFourth) throws Exception {
        String fromSecond = "b\nc\n" + "d".repeat(lengthOfFourth) + "\ne\n";
        try (EngineProcess engine = EngineProcess.start(folder, "--set", "limits.transaction-sends=2")) {
            run("send --data data -q from").input("a\n" + fromSecond).exitsWith(0);
            run("export -q from five.jsonl").exitsWith(0);

            assertThat(run("import -q to five.jsonl --skip 1").exitsWith(0).out())
                    .contains("Imported 4 messages");
            assertThat(run("browse --data data -q to").exitsWith(0).out()).isEqualTo(fromSecond);
        }
    }

    private Run run(String words) throws IOException {
        return Run.detent(folder, words.split(" "));
    }
}
