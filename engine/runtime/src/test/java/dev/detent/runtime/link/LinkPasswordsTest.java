package dev.detent.runtime.link;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.wire.settings.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LinkPasswordsTest {
    @Test
    void aChannelsNameLeadsToNoFileOutsideTheFolder(@TempDir Path root) throws IOException {
        Path folder = Files.createDirectory(root.resolve("links"));
        Files.writeString(folder.resolve("TO.B"), "own\n");
        Path outside = Files.writeString(root.resolve("other"), "not for links");
        Settings settings =
                Settings.of(Map.of("link.passwords", folder.toString(), "link.password", "common"), "the test");

        assertThat(LinkPasswords.of("TO.B", settings)).isEqualTo("own");
        for (String channel : List.of("TO.C", "../other", "..", outside.toString())) {
            assertThat(LinkPasswords.of(channel, settings)).isEqualTo("common");
        }
    }
}
