package dev.detent.it.distribution;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.it.fixtures.Run;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** Builds all that is committed once more, so it runs only with {@code -Dclone}. */
@EnabledIfSystemProperty(named = "clone", matches = "true")
class CloneTest {
    @Test
    void aFreshCloneRunsTheDemoAndInstallsWhatNewProjectsNeed(@TempDir Path folder) throws Exception {
        Path clone = folder.resolve("a clone");
        Programs.run(folder, "git", "clone", "--quiet", Path.of("../..").toRealPath(), clone);
        Path detent = clone.resolve("detent");

        assertThat(Programs.run(folder, detent, "demo")).contains("Building", "Received from orders: 10 bolts");
        assertThat(clone.resolve("provider/spring-boot/target")).doesNotExist();

        try (Maven maven = new Maven(folder)) {
            maven.run(clone, "install", "-Dquick", "-DskipTests");
            try (Stream<Path> installed = Files.list(maven.repository.resolve("dev/detent"))) {
                assertThat(installed.map(artifact -> artifact.getFileName().toString()))
                        .contains("detent-bom", "detent-ra", "detent-ra-javax")
                        .noneMatch(name -> name.matches(".*(acceptance|bench|databases|servers|distribution).*"));
            }
            Programs.run(folder, "cp", "-R", clone.resolve("examples"), "projects");
            try (Run engine = Programs.engine(folder, detent)) {
                maven.tryExamples(folder.resolve("projects"), engine.awaitUrl());
            }
        }
    }
}
