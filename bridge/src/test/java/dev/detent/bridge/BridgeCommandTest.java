package dev.detent.bridge;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;

class BridgeCommandTest {
    @Test
    void theHelpListsTheExitCodesOfTheManual() throws IOException {
        var documented = Pattern.compile("(?m)^\\| (\\d+) \\|")
                .matcher(Files.readString(Path.of("../docs/bridge.md")))
                .results()
                .map(row -> row.group(1))
                .toList();

        var help = new CommandLine(BridgeCommand.class).getCommandSpec().usageMessage();

        assertThat(help.exitCodeList().keySet()).isNotEmpty().containsExactlyElementsOf(documented);
    }
}
