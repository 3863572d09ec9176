package dev.detent.it.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.it.fixtures.Run;
import dev.detent.it.process.EngineProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MqscCommandTest {
    @TempDir
    Path folder;

    @Test
    void runsAScriptAndDumpsWhatItMade() throws Exception {
        String dump;
        try (EngineProcess engine = EngineProcess.start(folder)) {
            String script = "\uFEFFDEFINE CHANNEL(C) CHLTYPE(SVRCONN)\r\nDEFINE QLOCAL('né') MAXDEPTH(7)\r\n";
            assertThat(run("mqsc").input(script).exitsWith(10).out())
                    .startsWith("Starting MQSC for queue manager detent.")
                    .contains("Line 1: CHLTYPE(SVRCONN) is not supported", "AMQ8006I");
            dump = run("dump").exitsWith(0).out();
        }
        assertThat(dump).contains("DEFINE QLOCAL('né') +\n   MAXDEPTH(7)");

        Files.writeString(folder.resolve("config.mqsc"), dump);
        run("mqsc -f config.mqsc").exitsWith(0);
    }

    @Test
    void checksWithoutAnEngineButRunsNothingWithoutOne() throws Exception {
        run("mqsc --check").input("DEFINE QLOCAL(A)\n").exitsWith(0);
        assertThat(run("mqsc -v")
                        .input("\nDEFINE QLOCAL(A) PUT\n")
                        .exitsWith(10)
                        .out())
                .contains("line 2, column 21");

        assertThat(run("mqsc").exitsWith(20).err()).contains("is not an engine's data folder");
        assertThat(run("mqsc -v -f absent").exitsWith(20).err()).contains("absent does not exist");
        assertThat(folder.resolve("data")).doesNotExist();
    }

    @Test
    void appliesTheStartUpScriptOrDoesNotStart() throws Exception {
        Path script = folder.resolve("start.mqsc");
        Files.writeString(script, "DEFINE QLOCAL(A)\nCLEAR QLOCAL(A)\n");
        assertThat(run("start --port 0 --http-port 0 --set startup.script=start.mqsc")
                        .exitsWith(2)
                        .err())
                .contains("start.mqsc cannot be applied. Line 2");

        Files.writeString(script, "DEFINE QLOCAL(A) PUT(DISABLED)\nALTER QLOCAL(B) PUT(DISABLED)\n");
        try (EngineProcess engine = EngineProcess.start(folder, "--set", "startup.script=start.mqsc")) {
            assertThat(engine.run().err()).contains("Line 2 of the start-up script", "B is not defined");
            assertThat(run("send --data data -q A one").exitsWith(1).err()).contains("PUT(DISABLED)");
        }
    }

    private Run run(String words) throws IOException {
        return Run.detent(folder, words.split(" "));
    }
}
