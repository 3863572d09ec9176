package dev.detent.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.detent.it.fixtures.Ports;
import dev.detent.store.FolderLockedException;
import dev.detent.wire.settings.Settings;
import java.io.IOException;
import java.io.InputStream;
import java.net.BindException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ServerTest {
    @TempDir
    Path data;

    @Test
    void reportsTheLockWhenTheFoldersOwnEngineHasThePort() throws IOException {
        try (Server server = start(0)) {
            assertThatThrownBy(() -> start(server.port())).isInstanceOf(FolderLockedException.class);
            assertThat(RunningEngine.read(data)).isEqualTo(server.access());
        }
    }

    @Test
    void keepsItsAddressAndTokenInAnOwnerOnlyFileWhileItRuns() throws IOException {
        try (Server server = start(0)) {
            RunningEngine running = RunningEngine.read(data);

            assertThat(running.url()).isEqualTo("detent://127.0.0.1:" + server.port());
            assertThat(running.toString()).doesNotContain(running.token());
            assertThat(Files.getPosixFilePermissions(data.resolve("admin-token")))
                    .isEqualTo(PosixFilePermissions.fromString("rw-------"));
        }
        assertThatThrownBy(() -> RunningEngine.read(data)).isInstanceOf(NoSuchFileException.class);
    }

    @Test
    void answersOnItsHttpPort() throws IOException {
        int httpPort = Ports.reserve();
        try (Server server = start(httpPort);
                InputStream health = URI.create("http://127.0.0.1:" + httpPort + "/health")
                        .toURL()
                        .openStream()) {
            assertThat(health).hasContent("OK\n");
        }
    }

    @Test
    void makesNoStoreWhenAPortIsTaken() throws IOException {
        try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            assertThatThrownBy(() -> start(taken.getLocalPort())).isInstanceOf(BindException.class);
        }
        assertThat(data).isEmptyDirectory();
        try (Server server = start(0)) {
            assertThat(server.stopped()).isNotDone();
        }
    }

    private Server start(int httpPort) throws IOException {
        Map<String, String> given =
                Map.of("port", "0", "http.port", String.valueOf(httpPort), "store.segment-size", "64KiB");
        return Server.start(data, Settings.of(given, "the test"));
    }
}
