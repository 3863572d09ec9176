package dev.detent.it.clock;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.Locale;

/** The wall clock of the processes that libfaketime points at one file. The machine's own is never touched. */
record FakeClock(Path file) {
    void setOffset(Duration offset) throws IOException {
        Path draft = Files.writeString(Path.of(file + ".new"), String.format(Locale.ROOT, "%+d%n", offset.toSeconds()));
        Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    }

    Duration offset() throws IOException {
        return Duration.ofSeconds(Long.parseLong(Files.readString(file).strip()));
    }

    void step(Duration by) throws IOException {
        setOffset(offset().plus(by));
    }
}
