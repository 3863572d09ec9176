package dev.detent.bench.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AdapterTest {
    private static final Pattern PEER_CLASS = Pattern.compile("org\\.apache\\.[\\w.]+");

    @TempDir
    Path libraries;

    @TempDir
    Path server;

    @Test
    void artemisGetsItsOwnJarsAndClasses() throws IOException {
        assertArchive(Adapter.artemis(libraries, 1), "artemis-jakarta-ra.jar");
    }

    @Test
    void classicGetsItsOwnJarsAndClasses() throws IOException {
        assertArchive(Adapter.classic(libraries, "tcp://127.0.0.1:1"), "activemq-ra.jar");
    }

    private void assertArchive(Adapter adapter, String jar) throws IOException {
        Files.createFile(libraries.resolve(jar));
        Files.createFile(libraries.resolve("jakarta.jms-api.jar"));
        Path rar = server.resolve("adapter.rar");

        adapter.archive().write(rar, adapter);

        try (FileSystem archive = FileSystems.newFileSystem(rar)) {
            assertThat(archive.getPath(jar)).exists();
            assertThat(archive.getPath("jakarta.jms-api.jar"))
                    .as("the server's own")
                    .doesNotExist();
            String descriptor = Files.readString(archive.getPath("META-INF/ra.xml"));
            assertThat(descriptor)
                    .doesNotContain("@")
                    .contains(adapter.properties().keySet());
            assertThat(PEER_CLASS.matcher(descriptor).results().map(MatchResult::group))
                    .hasSize(5)
                    .allMatch(name -> ClassLoader.getSystemResource(name.replace('.', '/') + ".class") != null);
        }
    }
}
