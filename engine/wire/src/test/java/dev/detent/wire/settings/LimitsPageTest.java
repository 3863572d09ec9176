package dev.detent.wire.settings;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class LimitsPageTest {
    @Test
    void theTableHasEachLimitWithItsDefault() throws IOException {
        List<String> page = Files.readAllLines(Path.of("../../docs/limits.md"));
        List<String> table = page.subList(page.indexOf("## All limits"), page.size());

        for (Setting<?> setting : Registry.all()) {
            List<String> rows = table.stream()
                    .filter(row -> row.contains("| `" + setting.name() + "` |"))
                    .toList();

            assertThat(rows).as(setting.name()).allMatch(row -> row.contains("| `" + setting.defaultText() + "`"));
            if (setting.name().startsWith("limits.")) {
                assertThat(rows).as(setting.name()).isNotEmpty();
            }
        }
    }
}
