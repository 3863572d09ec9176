package dev.detent.bridge;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import dev.detent.wire.Logbook;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** How a running bridge shows its counts, since the state file is locked. */
final class StatusFile {
    private static final Logbook LOG = Logbook.of(StatusFile.class);

    private final Path file;
    private String published = "";

    StatusFile(Path stateFolder) {
        file = stateFolder.resolve("status.txt");
    }

    String read() throws IOException {
        return Files.readString(file).stripTrailing();
    }

    void publish(String report) {
        if (!report.equals(published)) {
            published = report;
            try {
                Files.move(Files.writeString(file.resolveSibling("status.new"), report + "\n"), file, ATOMIC_MOVE);
            } catch (IOException e) {
                LOG.write("DET7006W", "Cannot write " + file, e);
            }
        }
    }
}
