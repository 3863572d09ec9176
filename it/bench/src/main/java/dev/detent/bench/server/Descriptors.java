package dev.detent.bench.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.BiFunction;

/** Writes this package's resources into folders and archives. */
final class Descriptors {
    private Descriptors() {}

    static FileSystem newArchive(Path file) throws IOException {
        return FileSystems.newFileSystem(file, Map.of("create", true));
    }

    /** Writes the resource that has the file's name, with a value in place of each {@code @name@}. */
    static void write(Path file, Map<String, Object> values) throws IOException {
        String text = new String(resourceFor(file), UTF_8);
        for (Map.Entry<String, Object> value : values.entrySet()) {
            text = text.replace("@" + value.getKey() + "@", value.getValue().toString());
        }
        put(file, text.getBytes(UTF_8));
    }

    /** Writes the resource that has the file's name, as it is. */
    static void copy(Path file) throws IOException {
        put(file, resourceFor(file));
    }

    static String each(Map<String, Object> properties, BiFunction<String, Object, String> element) {
        return properties.entrySet().stream()
                .map(property -> element.apply(property.getKey(), property.getValue()))
                .collect(joining("\n"));
    }

    private static byte[] resourceFor(Path file) throws IOException {
        try (InputStream in =
                Descriptors.class.getResourceAsStream(file.getFileName().toString())) {
            return in.readAllBytes();
        }
    }

    private static void put(Path file, byte[] bytes) throws IOException {
        Files.createDirectories(file.getParent());
        Files.write(file, bytes);
    }
}
