package dev.detent.distribution;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Lays out the BOM, the jars that it names and their parents' POMs, as {@code mvn install} would. */
final class MavenRepository {
    private MavenRepository() {}

    static void write(Path checkout, Path repository) throws IOException {
        Map<String, Pom> modules = new HashMap<>();
        collect(checkout, modules);
        Pom bom = Pom.read(checkout.resolve("bom/pom.xml"));
        Set<String> published = new LinkedHashSet<>(List.of(bom.artifact()));
        for (String library : bom.texts("//dependency[not(type)]/artifactId")) {
            String artifact = library;
            while (!artifact.isEmpty() && published.add(artifact)) {
                artifact = module(artifact, modules).text("parent/artifactId");
            }
        }
        for (String artifact : published) {
            install(module(artifact, modules), repository);
        }
    }

    private static Pom module(String artifact, Map<String, Pom> modules) {
        return Objects.requireNonNull(modules.get(artifact), "No module builds " + artifact);
    }

    private static void collect(Path folder, Map<String, Pom> modules) {
        Pom pom = Pom.read(folder.resolve("pom.xml"));
        modules.put(pom.artifact(), pom);
        pom.texts("//modules/module").forEach(module -> collect(folder.resolve(module), modules));
    }

    private static void install(Pom pom, Path repository) throws IOException {
        Path place = Pom.place(repository, pom.group(), pom.artifact(), pom.version());
        Stage.copy(pom.file(), place);
        if (pom.text("packaging").equals("pom")) {
            return;
        }
        String name = pom.artifact() + "-" + pom.version();
        String built = pom.texts("build/finalName").stream().findFirst().orElse(name);
        for (String ending : List.of(".jar", "-sources.jar", "-javadoc.jar")) {
            Path file = pom.file().resolveSibling("target").resolve(built + ending);
            if (ending.equals(".jar") || Files.exists(file)) {
                Stage.copy(file, place.resolveSibling(name + ending));
            }
        }
    }
}
