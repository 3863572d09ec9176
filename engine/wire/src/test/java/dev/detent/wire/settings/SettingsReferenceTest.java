package dev.detent.wire.settings;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import org.junit.jupiter.api.Test;

class SettingsReferenceTest {
    private static final Path PAGE = Path.of("../../docs/settings.md");
    private static final String HEADING = "| Setting | Read by | Default | Form | Meaning |\n";
    private static final String COMMAND = "mvn -pl engine/wire test -Dtest=SettingsReferenceTest -Dregenerate";

    @Test
    void thePageEndsWithTheRegistrysTable() throws IOException {
        String page = Files.readString(PAGE).replace("\r\n", "\n");
        assertThat(page).contains(HEADING);
        String current = page.substring(0, page.indexOf(HEADING)) + HEADING + "|---|---|---|---|---|\n"
                + Registry.all().stream().map(SettingsReferenceTest::row).collect(joining());

        if (Boolean.getBoolean("regenerate")) {
            Files.writeString(PAGE, current);
        } else {
            assertThat(page)
                    .withFailMessage("docs/settings.md is stale. Run: %s", COMMAND)
                    .isEqualTo(current);
        }
    }

    private static String row(Setting<?> setting) {
        String aliases = setting.aliases().stream()
                .map(alias -> " Alias: `" + alias + "`.")
                .collect(joining());
        return "| `%s` | %s | %s | %s | %s |\n"
                .formatted(
                        setting.name(),
                        setting.side().name().toLowerCase(Locale.ROOT),
                        setting.defaultText().isEmpty() ? "none" : "`" + setting.defaultText() + "`",
                        setting.type().form(),
                        setting.description() + aliases);
    }
}
