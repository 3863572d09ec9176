package dev.detent.it.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.it.fixtures.Run;
import dev.detent.it.process.EngineProcess;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SendFileTest {
    @TempDir
    Path folder;

    @Test
    void namesAFolderThatIsGivenAsTheFile() throws Exception {
        Files.createDirectory(folder.resolve("letters"));

        assertThat(Run.detent(folder, "send", "-q", "q", "--file", "letters")
                        .exitsWith(2)
                        .err())
                .contains("letters is a folder");
    }

    @Test
    void saysHowToGetMoreMemory() throws Exception {
        Files.write(folder.resolve("big"), new byte[24 << 20]);
        try (EngineProcess engine = EngineProcess.start(folder)) {
            ProcessBuilder send = Run.launcher(folder, "send", "--url", engine.url(), "-q", "q", "--file", "big");

            assertThat(new Run(Run.withJavaOption("-Xmx24m", send), folder)
                            .exitsWith(1)
                            .err())
                    .hasLineCount(1)
                    .contains("JAVA_OPTS");
        }
    }
}
