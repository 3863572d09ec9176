package dev.detent.server.cli.trigger;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.detent.server.json.BadFileException;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AllowListTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE"})
    void readsAListAsPeopleSaveIt(String encoding) throws IOException {
        String text = "\uFEFF# Ours\r\n{\r\n\t\"büro\": [\"/bin/sh\", \"two words\", \"\",], // At night\r\n}\r\n";
        Path file = Files.writeString(folder.resolve("list"), text, Charset.forName(encoding));

        assertThat(AllowList.read(file).commands()).isEqualTo(Map.of("büro", List.of("/bin/sh", "two words", "")));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''                                   | expected an object
            {}                                   | has no program
            {"a": "/bin/sh"}                     | column 7: expected a program and its arguments
            {"a": []}                            | expected a program and its arguments
            {"a": ["sh"]}                        | sh is not an absolute path
            {"a": ["/bin"]}                      | /bin is not an executable file
            {"a": ["/bin/sh -c"]}                | each argument a string of its own
            {"a": ["/bin/sh", 5]}                | column 19: expected a string
            {"a": ["/bin/sh", "\\u0000"]}        | null character
            {"": ["/bin/sh"]}                    | needs a name
            {"a": ["/bin/sh"], "a": ["/bin/sh"]} | Duplicate field
            {"a": ["/bin/sh"]} {}                | something follows
            {"a": ["/bin/sh"]                    | cut short
            """)
    void refusesAWrongList(String text, String cause) throws IOException {
        Path file = Files.writeString(folder.resolve("list"), text);

        assertThatExceptionOfType(BadFileException.class)
                .isThrownBy(() -> AllowList.read(file))
                .withMessageContainingAll(file + ", line 1", cause);
    }

    @Test
    void refusesAListOrProgramThatAnyoneCanChange() throws IOException {
        Path program = Files.writeString(folder.resolve("program"), "");
        Path file = Files.writeString(folder.resolve("list"), "{\"a\": [\"" + program + "\"]}");

        for (Path open : List.of(program, file)) {
            Files.setPosixFilePermissions(open, PosixFilePermissions.fromString("rwxrwxrwx"));
            assertThatExceptionOfType(BadFileException.class)
                    .isThrownBy(() -> AllowList.read(file))
                    .withMessageContaining(open + ". Use chmod o-w");
        }
    }
}
