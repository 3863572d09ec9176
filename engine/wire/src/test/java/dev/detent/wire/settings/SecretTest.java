package dev.detent.wire.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SecretTest {
    @TempDir
    Path folder;

    @Test
    void aPlainSecretIsNeverShown() throws IOException {
        Settings settings = Settings.of(Map.of("password", "sesame"), "--set");

        assertThat(settings.get(Registry.PASSWORD).reveal()).isEqualTo("sesame");
        assertThat(settings.list() + " " + settings.get(Registry.PASSWORD))
                .contains(Secret.MASK)
                .doesNotContain("sesame");
    }

    @Test
    void aFileIsReadAtEachUseAndNoSooner() throws IOException {
        Path file = folder.resolve("secret");
        Secret secret = password("password.file", file.toString());

        Files.writeString(file, "\uFEFFsesame \r\n");
        assertThat(secret.reveal()).isEqualTo("sesame ");
        Files.writeString(file, "barley");
        assertThat(secret.reveal()).isEqualTo("barley");
        assertThat(secret.toString()).contains(file.toString()).doesNotContain("barley");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, Secret.MAX_BYTES + 1, 100_000})
    void aFileOfTheWrongSizeIsRefused(int bytes) throws IOException {
        Path file = Files.writeString(folder.resolve("secret"), "x".repeat(bytes));

        assertThatIllegalArgumentException()
                .isThrownBy(password("password.file", file.toString())::reveal)
                .withMessage("The file %s must hold one line of text, of 1 to 1024 bytes", file);
    }

    @Test
    void aVariableMustBeSet() throws IOException {
        assertThat(password("password.env", "PATH").reveal()).isEqualTo(System.getenv("PATH"));
        assertThatIllegalArgumentException()
                .isThrownBy(password("password.env", "DETENT_NEVER_SET")::reveal)
                .withMessageContaining("DETENT_NEVER_SET is empty or not set");
    }

    @Test
    void oneSourceGivesASecretInOneWay() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Settings.of(Map.of("password", "sesame", "password.env", "X"), "--set"))
                .withMessage("The setting password in --set has another value under password.env; keep one of the two");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            detent://a:1,b:2                  | detent://a:1,b:2
            detent://a?password=sesame        | detent://a?...
            detent://a;password=sesame        | detent://a?...
            detent://a?password=ses@me        | detent://...
            detent://me:sesame@a              | detent://...@a
            detent://me:ses?ame@a             | detent://...
            detent:embedded:d?password=ses@me | detent:embedded:d?...
            """)
    void aUrlIsShownWithoutWhatMayBeSecret(String url, String shown) {
        assertThat(Settings.of(Map.of("url", url), "--set").list())
                .filteredOn(setting -> setting.matches("url"))
                .extracting(Effective::value)
                .containsExactly(shown);
    }

    private static Secret password(String key, String value) {
        return Settings.of(Map.of(key, value), "--set").get(Registry.PASSWORD);
    }
}
