package dev.detent.it.distribution;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.it.fixtures.Run;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The Maven that runs these tests, with its settings, but with a local repository that has nothing of Detent's. The
 * other groups are links into the usual one, so nothing is downloaded twice.
 */
final class Maven implements AutoCloseable {
    final Path repository;

    private final List<Path> links = new ArrayList<>();

    Maven(Path folder) throws IOException {
        repository = Files.createDirectory(folder.resolve("repository"));
        try (Stream<Path> groups = Files.list(Path.of(System.getProperty("outer.repository")))) {
            for (Path group : groups.filter(Files::isDirectory).toList()) {
                if (!group.endsWith("dev")) {
                    links.add(Files.createSymbolicLink(repository.resolve(group.getFileName()), group));
                }
            }
        }
    }

    String run(Path project, String... arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(System.getProperty("outer.home") + "/bin/mvn", "--batch-mode"));
        command.add("--no-transfer-progress");
        command.add("-Dmaven.repo.local=" + repository);
        // The outer build may be fetching the same file.
        command.add("-Daether.connector.resumeDownloads=false");
        if ("offline=true".equals(System.getProperty("outer.mode"))) {
            command.add("--offline");
        }
        Map.of("--settings", "outer.user-settings", "--global-settings", "outer.global-settings")
                .forEach((option, property) -> {
                    String file = System.getProperty(property, "");
                    if (Files.isRegularFile(Path.of(file))) {
                        command.addAll(List.of(option, file));
                    }
                });
        command.addAll(List.of(arguments));
        String options = System.getenv().getOrDefault("MAVEN_OPTS", "") + " -XX:TieredStopAtLevel=1 -XX:+UseSerialGC";
        // These may name the proxy or the trust store without which nothing can be downloaded.
        Map<String, String> environment = new HashMap<>(System.getenv());
        environment.keySet().retainAll(Run.JVM_VARIABLES);
        environment.put("MAVEN_OPTS", options);
        return Programs.start(project, environment, command.toArray())
                .endsWith(0)
                .out();
    }

    /** Builds and tests the examples, and has the plain one send and receive with nothing but what its POM brings. */
    void tryExamples(Path examples, String url) throws IOException, InterruptedException {
        String log = run(
                examples,
                "package",
                "-DfailIfNoTests",
                "-DargLine=-XX:TieredStopAtLevel=1",
                "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:build-classpath",
                "-DincludeScope=runtime",
                "-Dmdep.outputFile=target/class-path.txt");
        assertThat(log).contains("OrdersTest", "ShopTest", "InvoiceBeanTest");

        Path target = examples.resolve("plain-jms/target");
        String jars = Files.readString(target.resolve("class-path.txt"));
        assertThat(Stream.of(jars.split(File.pathSeparator)).map(jar -> new File(jar).getName()))
                .map(name -> name.replaceFirst("-\\d.*", ""))
                .containsExactlyInAnyOrder("detent-jms", "detent-wire", "jakarta.jms-api");
        String path = "classes" + File.pathSeparator + jars;
        assertThat(Programs.run(target, Run.JAVA, "-cp", path, "com.example.orders.Orders", url))
                .isEqualTo("Shipping 10 bolts\nShipping 25 washers\n");
        assertThat(Files.readString(examples.resolve("spring-boot/target/class-path.txt")))
                .doesNotContain("org/junit", "assertj", "awaitility", "error_prone", "netty-");
    }

    @Override
    public void close() throws IOException {
        for (Path link : links) {
            Files.delete(link);
        }
    }
}
