package dev.detent.server.cli.access;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine;

class PasswordOptionsTest {
    @ParameterizedTest
    @ValueSource(strings = {"sesame", "sesame\n", "\uFEFFsesame\r\n"})
    void readsTheSamePasswordHoweverItsFileWasSaved(String saved, @TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("password"), saved);

        PasswordOptions options =
                CommandLine.populateCommand(new PasswordOptions(), PasswordOptions.OPTION, file.toString());

        assertThat(options.source().readNew("alice")).isEqualTo("sesame");
    }
}
