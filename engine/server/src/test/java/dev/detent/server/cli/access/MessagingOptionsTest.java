package dev.detent.server.cli.access;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.detent.it.fixtures.Ports;
import dev.detent.server.Server;
import dev.detent.server.cli.Failure;
import dev.detent.wire.settings.Settings;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;

class MessagingOptionsTest {
    private static final String ADVICE = "Start the engine";

    @Test
    void advisesAStartWhereNothingListens() {
        MessagingOptions options = optionsFor("detent://127.0.0.1:" + Ports.reserve() + "?sib.trm.linger=0");

        assertThatThrownBy(() -> options.connectKeepingLog(connection -> {}))
                .isInstanceOf(Failure.class)
                .hasMessageContaining(ADVICE);
    }

    @Test
    void advisesNoStartOfAnEngineThatHasAnswered(@TempDir Path data) throws Exception {
        Map<String, String> forOneClient =
                Map.of("port", "0", "http.port", "0", "store.segment-size", "64KiB", "limits.connections", "1");
        try (Server server = Server.start(data, Settings.of(forOneClient, "the test"))) {
            MessagingOptions options = optionsFor(server.url());

            options.connectKeepingLog(first -> assertThatThrownBy(() -> options.connectKeepingLog(second -> {}))
                    .isInstanceOf(Failure.class)
                    .hasMessageContaining("limits.connections")
                    .hasMessageNotContaining(ADVICE));
        }
    }

    private static MessagingOptions optionsFor(String url) {
        return CommandLine.populateCommand(new MessagingOptions(), "--url", url);
    }
}
