package dev.detent.it.distribution;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.it.fixtures.Run;
import java.io.File;
import java.io.IOException;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.lang.module.ModuleReference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The archive, unpacked outside the checkout into a path with spaces. */
class ArchiveTest {
    private static final String VERSION = System.getProperty("detent.version");
    private static final String NAME = "detent-" + VERSION;
    private static final Path CHECKOUT = Path.of("../..").toAbsolutePath().normalize();
    private static final Path BUILT = CHECKOUT.resolve("distribution/target");

    private static Path home;
    private static Path detent;

    @TempDir
    Path folder;

    @BeforeAll
    static void unpack(@TempDir Path shared) throws Exception {
        Path place = Files.createDirectory(shared.resolve("my programs"));
        Programs.run(place, "tar", "xzf", BUILT.resolve(NAME + ".tar.gz"));
        home = place.resolve(NAME).toRealPath();
        detent = Files.createSymbolicLink(shared.resolve("a link"), home.resolve("bin/detent"));
    }

    @Test
    void runsTheDemoAndTheBridgeAndSaysWhatTheBenchmarkNeeds() throws Exception {
        assertThat(Programs.run(folder, detent, "demo"))
                .startsWith("Connected")
                .contains("Received from orders: 10 bolts");
        assertThat(Programs.run(folder, detent, "bridge", "--help")).contains("another JMS provider, once each");
        assertThat(Programs.start(folder, Map.of(), detent, "bench", "--quick")
                        .endsWith(2)
                        .out())
                .contains("needs a checkout");
    }

    @Test
    void servesItsOwnCommandsAndNewMavenProjects() throws Exception {
        try (Run engine = Programs.engine(folder, detent);
                Maven maven = new Maven(folder)) {
            String url = engine.awaitUrl();
            Programs.run(folder, detent, "send", "--url", url, "--queue", "notes", "two words");
            assertThat(Programs.run(folder, detent, "receive", "--data", "data", "--queue", "notes"))
                    .isEqualTo("two words\n");

            Programs.run(folder, "cp", "-R", home.resolve("maven/dev"), maven.repository);
            maven.tryExamples(home.resolve("examples"), url);

            engine.terminate().endsWith(0);
        }
    }

    @Test
    void runsAModularApplicationWithAnEmbeddedEngine() throws Exception {
        Path descriptor = Files.writeString(folder.resolve("module-info.java"), """
                module shop {
                    requires dev.detent.jms;
                    requires jakarta.messaging;
                    requires java.naming;
                    requires java.transaction.xa;
                }
                """);
        Path main = Files.writeString(folder.resolve("Main.java"), """
                package shop;

                public class Main {
                    public static void main(String[] args) throws Exception {
                        try (var factory = new dev.detent.jms.DetentConnectionFactory("detent:embedded:own");
                                var context = factory.createContext()) {
                            var queue = context.createQueue("echo");
                            context.createProducer().send(queue, "hello");
                            System.out.println(context.createConsumer(queue).receiveBody(String.class) + " from "
                                    + factory.getClass().getModule() + " " + context.getMetaData().getProviderVersion());
                        }
                    }
                }
                """);
        String jars = Programs.run(folder, detent, "classpath", "--embedded").strip();
        String[] javac = {"-p", jars, "-d", folder + "/classes", descriptor.toString(), main.toString()};
        assertThat(ToolProvider.findFirst("javac").orElseThrow().run(System.out, System.err, javac))
                .isZero();

        assertThat(Programs.run(folder, Run.JAVA, "-p", "classes" + File.pathSeparator + jars, "-m", "shop/shop.Main"))
                .contains("hello from module dev.detent.jms " + VERSION);
    }

    @Test
    void eachLibraryIsPublishedWithItsSourceAndAModuleNameAndPackagesOfItsOwn() throws Exception {
        List<String> artifacts = Stream.concat(list(CHECKOUT.resolve("engine")), list(CHECKOUT.resolve("provider")))
                .filter(module -> Files.exists(module.resolve("pom.xml")))
                .map(module -> "detent-" + module.getFileName().toString().replace("-boot", "-boot-starter"))
                .toList();
        Path[] jars = artifacts.stream().map(name -> published(name, ".jar")).toArray(Path[]::new);
        assertThat(jars).as("the jars that the BOM names").allMatch(Files::exists);

        List<ModuleDescriptor> modules = ModuleFinder.of(jars).findAll().stream()
                .map(ModuleReference::descriptor)
                .toList();
        assertThat(modules)
                .map(ModuleDescriptor::name)
                .containsExactlyInAnyOrderElementsOf(artifacts.stream()
                        .map(name -> "dev." + name.replace("-boot-starter", "").replace('-', '.'))
                        .toList());
        assertThat(modules).flatMap(ModuleDescriptor::packages).doesNotHaveDuplicates();

        // The build makes these only when it is whole.
        if (System.getProperty("quick") == null && System.getProperty("test") == null) {
            assertThat(artifacts).allMatch(name -> Files.exists(published(name, "-sources.jar")));
            assertThat(entriesOf(published("detent-jms", "-javadoc.jar")))
                    .contains("dev/detent/jms/DetentConnectionFactory.html")
                    .noneMatch(page -> page.contains("/link/"));
        }
    }

    @Test
    void theZipHasTheSameFilesAndEachLibraryOnceWithItsNotice() throws Exception {
        List<String> files = entriesOf(BUILT.resolve(NAME + ".zip")).stream()
                .map(entry -> entry.substring(NAME.length() + 1))
                .toList();
        assertThat(files)
                .allMatch(file -> Files.exists(home.resolve(file)))
                .contains(
                        "bin/detent.cmd",
                        "adapter/detent.rar",
                        "adapter/detent-javax.rar",
                        "docs/installing.md",
                        "deploy/monitoring/alerts.yml",
                        "deploy/monitoring/dashboard.json")
                .noneMatch(file ->
                        file.matches(".*/target/.*|.*-tests\\.jar|lib/.*(junit|assertj|awaitility|distribution).*"));
        assertThat(Programs.run(folder, detent, "classpath", "--javax").strip().split(File.pathSeparator))
                .allMatch(jar -> files.contains(home.relativize(Path.of(jar)).toString()));

        List<String> libraries = files.stream()
                .filter(file -> file.matches("lib/(.*/)?(?!detent-)[^/]*\\.jar") && !file.contains("-linux-"))
                .map(file -> file.replaceAll(".*/|-\\d.*|\\.jar", ""))
                .toList();
        String notices = Files.readString(home.resolve("THIRD-PARTY.txt"));
        assertThat(libraries).doesNotHaveDuplicates().allMatch(name -> notices.contains(":" + name + ":"));
        assertThat(notices).contains("uplot/LICENSE");
    }

    private static Path published(String artifact, String ending) {
        return home.resolve(Path.of("maven/dev/detent", artifact, VERSION, artifact + "-" + VERSION + ending));
    }

    private static Stream<Path> list(Path folder) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.toList().stream();
        }
    }

    private static List<String> entriesOf(Path archive) throws IOException {
        try (ZipFile zip = new ZipFile(archive.toFile())) {
            return zip.stream().map(ZipEntry::getName).toList();
        }
    }
}
