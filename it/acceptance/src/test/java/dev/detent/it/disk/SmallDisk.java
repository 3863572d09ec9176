package dev.detent.it.disk;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.detent.it.fixtures.Run;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * A file system that can really be filled. It is mounted where only one idle process sees it, and others reach it through
 * that process's entry in /proc. It goes with that process, which ends with the test's JVM at the latest.
 */
final class SmallDisk implements AutoCloseable {
    private static final String HOLD = "mount -t tmpfs -o size=\"$1\"m tmpfs \"$2\" && echo mounted && exec cat";

    private final Run holder;
    final Path root;

    /** Skips the test on a system that allows no private mounts, as in most containers. */
    SmallDisk(Path scratch, int mebibytes) throws IOException {
        String point = Files.createTempDirectory(scratch, "disk").toString();
        holder = new Run(
                new ProcessBuilder(
                        "unshare", "--map-root-user", "--mount", "sh", "-c", HOLD, "sh", "" + mebibytes, point),
                scratch);
        await().atMost(Run.PATIENCE).until(() -> holder.out().contains("mounted") || !holder.isAlive());
        assumeTrue(holder.isAlive(), holder::err);
        root = Path.of("/proc/" + holder.pid() + "/root" + point);
    }

    /** Has another program's file take whatever is free. */
    void fill() throws IOException {
        try (OutputStream out = Files.newOutputStream(foreign(), CREATE, APPEND)) {
            byte[] block = new byte[1 << 16];
            assertThatThrownBy(() -> {
                        while (true) {
                            out.write(block);
                        }
                    })
                    .isInstanceOf(IOException.class);
        }
    }

    void fillAllBut(int mebibytes) throws IOException {
        byte[] mebibyte = new byte[1 << 20];
        while (root.toFile().getUsableSpace() >> 20 > mebibytes) {
            Files.write(foreign(), mebibyte, CREATE, APPEND);
        }
    }

    void free() throws IOException {
        Files.delete(foreign());
    }

    private Path foreign() {
        return root.resolve("foreign");
    }

    @Override
    public void close() {
        holder.kill();
    }
}
