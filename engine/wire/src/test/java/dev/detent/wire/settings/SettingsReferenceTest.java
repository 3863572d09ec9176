package dev.detent.wire.settings;

import static java.util.stream.Collectors.joining;

import dev.detent.wire.ReferencePage;
import java.io.IOException;
import java.util.Locale;
import org.junit.jupiter.api.Test;

class SettingsReferenceTest {
    @Test
    void thePageEndsWithTheRegistrysTable() throws IOException {
        ReferencePage.endsWithTable(
                "settings.md",
                "| Setting | Read by | Default | Form | Meaning |",
                Registry.all().stream().map(SettingsReferenceTest::row));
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
