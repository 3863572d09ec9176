package dev.detent.it.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.it.fixtures.Ports;
import dev.detent.it.fixtures.Run;
import dev.detent.it.server.Servers;
import dev.detent.server.Server;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ConsoleCommandTest {
    @Test
    void printsALinkWithItsSecretInTheFragment(@TempDir Path folder) throws Exception {
        int port = Ports.reserve();
        try (Server server = Servers.start(folder.resolve("data"), "http.port", Integer.toString(port))) {
            assertThat(Run.detent(folder, "console").exitsWith(0).out())
                    .matches("http://127.0.0.1:" + port + "/#/sign-in\\?code=[\\w-]{43}\n")
                    .doesNotContain(server.engine().adminToken());
            assertThat(Run.detent(folder, "console", "--base", "https://mq.example/qm1")
                            .exitsWith(0)
                            .out())
                    .startsWith("https://mq.example/qm1/#/sign-in?code=");
        }
    }
}
