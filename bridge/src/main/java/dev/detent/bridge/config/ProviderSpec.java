package dev.detent.bridge.config;

import dev.detent.server.cli.Failure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How to reach the other provider. The entries are kept whole, so that a later error can name its line.
 *
 * @param factory the name of a class, or {@code jndi:} and the name under which one is bound
 * @param properties the factory's bean properties
 * @param environment JNDI's
 */
public record ProviderSpec(
        List<Path> classPath,
        Entry factory,
        List<Entry> properties,
        List<Entry> environment,
        @Nullable Entry user,
        @Nullable Entry password) {
    static ProviderSpec of(Section written) {
        // Before any secret is revealed, since a secret may look like anything.
        written.entries().stream()
                .filter(entry -> !entry.key().equals("password"))
                .forEach(Entry::text);
        Section section = written.revealed();
        section.allow(
                "jars", "factory", "factory.NAME", "jndi.NAME", "user", "password", "reply-queue", "refused-queue");
        if (section.find("password").isPresent()) {
            section.require("user");
        }
        return new ProviderSpec(
                classPath(section.require("jars")),
                section.require("factory"),
                section.startingWith("factory."),
                section.startingWith("jndi."),
                section.find("user").orElse(null),
                section.find("password").orElse(null));
    }

    private static List<Path> classPath(Entry jars) {
        List<Path> paths = new ArrayList<>();
        for (String item : jars.value().split(",", -1)) {
            if (item.isBlank()) {
                continue;
            }
            Path path = jars.path(item.strip().replaceFirst("[/\\\\]\\*(\\.jar)?$", ""));
            if (!Files.exists(path)) {
                throw jars.mistake("has " + path + ", which does not exist. Separate several with commas.");
            }
            paths.add(path);
            if (Files.isDirectory(path)) {
                try (Stream<Path> files = Files.list(path)) {
                    files.filter(file -> file.toString().endsWith(".jar"))
                            .sorted()
                            .forEach(paths::add);
                } catch (IOException e) {
                    throw jars.mistake("cannot be listed: " + Failure.clause(e) + ".");
                }
            }
        }
        return paths;
    }
}
