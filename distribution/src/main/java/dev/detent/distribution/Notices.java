package dev.detent.distribution;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** The licence that each library declares, and the licence and notice files that the jars carry. */
final class Notices {
    private static final Pattern LEGAL = Pattern.compile("(?i)(.*/)?(licen[cs]e|notice)[^/]*(?<!\\.class)");

    private final Path repository;
    private final Map<String, List<String>> licences = new TreeMap<>();

    /** By text, the places that have it. */
    private final Map<String, List<String>> texts = new LinkedHashMap<>();

    Notices(Path repository) throws IOException {
        this.repository = repository.toRealPath();
    }

    /** Detent's own jars are only searched, for what they bundle. */
    void add(Path jar) throws IOException {
        String name = jar.getFileName().toString();
        if (!name.startsWith("detent-")) {
            // A repository keeps it as GROUP/ARTIFACT/VERSION/FILE.
            int depth = jar.getNameCount();
            Pom pom = Pom.read(jar.resolveSibling(jar.getName(depth - 3) + "-" + jar.getName(depth - 2) + ".pom"));
            licences.put(pom.group() + ":" + pom.artifact() + ":" + jar.getName(depth - 2), licencesOf(pom));
        }
        try (ZipFile zip = new ZipFile(jar.toFile())) {
            for (ZipEntry entry : Collections.list(zip.entries())) {
                if (LEGAL.matcher(entry.getName()).matches()) {
                    String text = new String(zip.getInputStream(entry).readAllBytes(), UTF_8);
                    texts.computeIfAbsent(text.strip(), first -> new ArrayList<>())
                            .add(name + ": " + entry.getName());
                }
            }
        }
    }

    private List<String> licencesOf(Pom pom) {
        List<String> declared = pom.texts("licenses/license/name | licenses/license/url");
        if (!declared.isEmpty()) {
            return declared;
        }
        if (pom.text("parent/artifactId").isEmpty()) {
            throw new IllegalArgumentException(pom.file() + " declares no licence, so its library cannot be shipped");
        }
        return licencesOf(Pom.read(Pom.place(
                repository, pom.text("parent/groupId"), pom.text("parent/artifactId"), pom.text("parent/version"))));
    }

    @Override
    public String toString() {
        StringBuilder out = new StringBuilder("""
                Third-party software in Detent

                The libraries below are in lib/, unchanged. The archives in adapter/ hold parts of some of them, with
                their packages renamed. Each is shown with the licences that its POM declares, and its source is in
                Maven Central under the same coordinates. The licence and notice files in the jars follow.

                """);
        licences.forEach((library, declared) ->
                out.append(library + "\n" + String.join("\n", declared).indent(4)));
        String rule = "\n" + "=".repeat(100) + "\n";
        texts.forEach((text, places) -> out.append(rule + String.join("\n", places) + rule + "\n" + text + "\n"));
        return out.toString();
    }
}
