package dev.detent.server;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * The address and admin token that a server leaves in its data folder, on a line each. A killed server leaves the file
 * behind, so it proves nothing until an engine has accepted the token.
 */
public record RunningEngine(String url, String token) {
    private static final String FILE = "admin-token";

    /** Fails with {@link java.nio.file.NoSuchFileException} if no server has the folder. */
    public static RunningEngine read(Path data) throws IOException {
        Path file = data.resolve(FILE);
        List<String> lines = Files.readAllLines(file);
        if (lines.size() != 2) {
            throw new IOException(file + " does not hold an address and a token");
        }
        return new RunningEngine(lines.get(0), lines.get(1));
    }

    static void remove(Path data) throws IOException {
        Files.deleteIfExists(data.resolve(FILE));
    }

    void write(Path data) throws IOException {
        remove(data); // On a full disk, a killed server's file has the only room there is.
        Path draft = Files.createTempFile(data, FILE, null); // Readable by its owner alone.
        try {
            Files.write(draft, List.of(url, token));
            Files.move(draft, data.resolve(FILE), ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    @Override
    public String toString() {
        return url; // The token is a secret.
    }
}
