package dev.detent.it.clock;

import dev.detent.it.fixtures.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** The wall clock of the processes that libfaketime points at one file. The machine's own is never touched. */
public record FakeClock(Path file) {
    private static String preload;

    /** A killed process leaves these of libfaketime's behind, and they would stop a later one with its number. */
    public static void tidyAfter(Run killed) throws IOException {
        Files.deleteIfExists(Path.of("/dev/shm/faketime_shm_" + killed.pid()));
        Files.deleteIfExists(Path.of("/dev/shm/sem.faketime_sem_" + killed.pid()));
    }

    /** Shows a process this clock, and the boot ID in that file. It needs libfaketime and a C compiler. */
    public Map<String, String> environment(Path bootId) throws IOException, InterruptedException {
        return Map.of(
                "LD_PRELOAD", preload(),
                "FAKETIME_TIMESTAMP_FILE", file.toString(),
                "FAKETIME_DONT_FAKE_MONOTONIC", "1",
                "NO_FAKE_STAT", "1",
                "FAKE_BOOT_ID_FILE", bootId.toString());
    }

    public void setOffset(Duration offset) throws IOException {
        Path draft = Files.writeString(Path.of(file + ".new"), String.format(Locale.ROOT, "%+d%n", offset.toSeconds()));
        Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    }

    Duration offset() throws IOException {
        return Duration.ofSeconds(Long.parseLong(Files.readString(file).strip()));
    }

    void step(Duration by) throws IOException {
        setOffset(offset().plus(by));
    }

    private static synchronized String preload() throws IOException, InterruptedException {
        if (preload == null) {
            // Another JVM of these tests may be building or using its own.
            Path scratch = Files.createTempDirectory(Path.of("target").toAbsolutePath(), "shim");
            String shim = scratch.resolve("shim.so").toString();
            new Run(new ProcessBuilder("cc", "-shared", "-fPIC", "-o", shim, "src/test/c/shim.c", "-ldl"), scratch)
                    .endsWith(0);
            preload = shim + ":" + libfaketime();
        }
        return preload;
    }

    private static Path libfaketime() throws IOException {
        try (Stream<Path> folders = Files.list(Path.of("/usr/lib"))) {
            return Stream.concat(folders, Stream.of(Path.of("/usr/lib64"), Path.of("/usr/lib")))
                    .map(lib -> lib.resolve("faketime/libfaketimeMT.so.1"))
                    .filter(Files::exists)
                    .findFirst()
                    .orElseThrow(() -> new AssertionError("Install the package libfaketime"));
        }
    }
}
