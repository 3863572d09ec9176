package dev.detent.bench.client.tools;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** What the data folder of the Detent engine under test tells its administrators. */
public record EngineFolder(String url, String token, String httpUrl) {
    /** The system property that names the folder to the client JVM. */
    public static final String PROPERTY = "bench.data";

    static Path path() {
        return Path.of(System.getProperty(PROPERTY));
    }

    static EngineFolder read() throws IOException {
        return read(path());
    }

    public static Path tokenFile(Path data) {
        return data.resolve("admin-token");
    }

    public static EngineFolder read(Path data) throws IOException {
        List<String> lines = Files.readAllLines(tokenFile(data));
        return new EngineFolder(lines.get(0), lines.get(1), lines.get(2));
    }
}
