package dev.detent.bench.process;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.awaitility.Awaitility.await;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SandboxTest {
    @TempDir
    Path parent;

    @Test
    void endsItsProcessesAndRemovesItsFolder() throws Exception {
        Process process;
        try (Sandbox sandbox = new Sandbox(parent)) {
            Files.writeString(
                    Files.createDirectory(sandbox.folder().resolve("store")).resolve("journal"), "data");
            process = sandbox.start(new ProcessBuilder("cat"));
        }

        await().until(() -> !process.isAlive());
        assertThat(parent).isEmptyDirectory();
    }

    @Test
    void aChildAnswersAmidOtherOutputAndItsEarlyEndIsAFailure() throws Exception {
        ProcessBuilder once = new ProcessBuilder("sh", "-c", "read q; echo noise; echo \"answer: $q\"; read q");
        try (Sandbox sandbox = new Sandbox(parent)) {
            Child child = Child.start("echo", once, sandbox);

            assertThat(child.ask("first", Duration.ofMinutes(1))).isEqualTo("first");
            assertThatIllegalStateException()
                    .isThrownBy(() -> child.ask("second", Duration.ofMinutes(1)))
                    .withMessageStartingWith("echo ended early");
        }
    }
}
