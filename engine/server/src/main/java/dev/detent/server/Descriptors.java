package dev.detent.server;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Keeps clients from taking the file descriptors that the store needs, since a file that cannot be opened stops the engine. */
final class Descriptors {
    private static final String LIMIT = "Max open files";

    /** For the store, the HTTP port, links and the JVM. */
    private static final int RESERVE = 512;

    private Descriptors() {}

    /** Only Linux says what the limit is. */
    static int forClients() {
        try {
            return Files.readAllLines(Path.of("/proc/self/limits")).stream()
                    .filter(line -> line.startsWith(LIMIT))
                    .map(line -> Integer.parseInt(
                            line.substring(LIMIT.length()).strip().split(" ", 2)[0]))
                    .map(limit -> Math.max(limit / 2, limit - RESERVE))
                    .findFirst()
                    .orElse(Integer.MAX_VALUE);
        } catch (IOException | NumberFormatException unknown) {
            return Integer.MAX_VALUE;
        }
    }
}
