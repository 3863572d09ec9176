package dev.detent.it.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.detent.it.fixtures.Run;
import dev.detent.it.process.EngineProcess;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The launcher, and the commands that a new user tries first. */
class LauncherTest {
    @TempDir
    Path folder;

    @Test
    void runsTheDemoThroughALinkAndLeavesNothing() throws Exception {
        Path link = Files.createSymbolicLink(folder.resolve("a link"), Run.LAUNCHER);
        Path empty = Files.createDirectory(folder.resolve("empty"));
        ProcessBuilder demo = Run.launcher(empty).command(link.toString(), "demo");
        demo.environment().put("JAVA_OPTS", "-Djava.io.tmpdir=.");

        Run run = new Run(demo, folder).exitsWith(0);

        assertThat(run.out()).containsSubsequence("Sent", "10 bolts", "Received", "10 bolts", "1 chronometer");
        assertThat(run.err()).as("no build and no warning").isEmpty();
        assertThat(empty).isEmptyDirectory();
    }

    @Test
    void printsAClassPathOnWhichAClientRuns() throws Exception {
        String printed = Run.detent(folder, "classpath").exitsWith(0).out();
        assertThat(printed).hasLineCount(1);
        assertThat(Stream.of(printed.strip().split(File.pathSeparator)).map(Path::of))
                .hasSize(3)
                .allSatisfy(jar -> assertThat(jar).isAbsolute().isRegularFile());
        Path program = Files.writeString(folder.resolve("Echo.java"), """
                import jakarta.jms.*;

                class Echo {
                    public static void main(String[] args) throws JMSException {
                        try (Connection connection = new dev.detent.jms.DetentConnectionFactory(args[0]).createConnection()) {
                            Session session = connection.createSession();
                            Queue queue = session.createQueue("echo");
                            session.createProducer(queue).send(session.createTextMessage("hello"));
                            connection.start();
                            System.out.print(session.createConsumer(queue).receive().getBody(String.class));
                        }
                    }
                }
                """);

        try (EngineProcess engine = EngineProcess.start(folder)) {
            ProcessBuilder echo =
                    new ProcessBuilder(Run.JAVA, "-cp", printed.strip(), program.toString(), engine.url());
            assertThat(new Run(echo, folder).exitsWith(0).out()).isEqualTo("hello");
        }

        String withEngine =
                Run.detent(folder, "classpath", "--embedded").exitsWith(0).out().strip();
        ProcessBuilder embedded = new ProcessBuilder(
                Run.JAVA, "-cp", withEngine, program.toString(), "detent:embedded:" + folder.resolve("own"));
        assertThat(new Run(embedded, folder).exitsWith(0).out()).isEqualTo("hello");
    }

    @Test
    void startsFromAnArchiveOfItsClassesAndQuietlyWithoutIfTheOptionsRuleThatOut() throws Exception {
        String archive = "source: shared objects file (top)";

        // Another test's command may still be writing it.
        await().pollInSameThread()
                .atMost(Run.PATIENCE)
                .untilAsserted(() -> assertThat(versionWith("-Xlog:class+load")).contains(archive));
        assertThat(versionWith("-Xlog:class+load -Xshare:auto")).doesNotContain(archive);
        assertThat(versionWith("-XX:-UseCompressedOops")).startsWith("Detent ").hasLineCount(1);
    }

    @Test
    void writesAnArchiveOnceForEachReleaseAndLoadsNoneThatOthersCanWrite() throws Exception {
        Path bin = Files.createDirectory(folder.resolve("bin"));
        Path lib = Files.createDirectory(folder.resolve("lib"));
        for (String script : List.of("detent", "launch.sh")) {
            Files.copy(Run.LAUNCHER.resolveSibling("distribution/src/bin/" + script), bin.resolve(script));
        }
        Files.createFile(lib.resolve("detent-server.jar"));
        Path core = Files.createFile(lib.resolve("core.jar"));
        script(bin.resolve("java"), """
                case $2 in -XX:ArchiveClassesAtExit=*) echo >>"$JAVA_HOME/rehearsals"; echo classes >"${2#*=}" ;; esac
                echo "$@\"""");
        ProcessBuilder builder =
                Run.launcher(folder).command("sh", bin.resolve("detent").toString(), "status");
        builder.environment().put("JAVA_HOME", folder.toString());

        Path archive = archiveOf(builder).orElseThrow();
        assertThat(archiveOf(builder)).contains(archive);
        Files.setPosixFilePermissions(archive, PosixFilePermissions.fromString("rw-rw-r--"));
        assertThat(archiveOf(builder)).isEmpty();
        assertThat(Files.readString(folder.resolve("rehearsals"))).hasLineCount(1);

        // An unpacked file keeps its date, which can be before that of the archive.
        Files.setLastModifiedTime(core, FileTime.fromMillis(1_000_000_000_000L));
        assertThat(archiveOf(builder).orElseThrow()).isNotEqualTo(archive);
    }

    @Test
    void listsTheCommandsAndExitCodes() throws Exception {
        assertThat(Run.detent(folder, "--help").exitsWith(0).out())
                .contains("demo", "start", "send", "receive", "browse", "status", "classpath", "bench", "Exit codes");
        assertThat(Run.detent(folder, "send", "hello").exitsWith(2).err()).contains("-q=NAME", "detent send --help");
    }

    @Test
    void buildsOnlyWhatIsMissingOrOutOfDate() throws Exception {
        Path checkout = Files.createDirectory(folder.resolve("a checkout"));
        Path launcher = Files.copy(Run.LAUNCHER, checkout.resolve("detent"), StandardCopyOption.COPY_ATTRIBUTES);
        Path shared = Files.createDirectories(checkout.resolve("distribution/src/bin"))
                .resolve("launch.sh");
        Files.copy(Run.LAUNCHER.resolveSibling(checkout.relativize(shared)), shared);
        Path source = Files.createDirectories(checkout.resolve("engine/core/src/main"));
        Path jar = checkout.resolve("engine/server/target/detent-server.jar");
        Path bin = Files.createDirectory(folder.resolve("bin"));
        script(bin.resolve("mvn"), "echo maven ran; mkdir -p engine/server/target");
        script(bin.resolve("java"), "printf '%s\\n' \"$@\"; cat");
        ProcessBuilder builder = new ProcessBuilder(launcher.toString(), "send", "two words");
        builder.environment().put("PATH", bin + File.pathSeparator + System.getenv("PATH"));
        builder.environment().put("JAVA_HOME", folder.toString());
        builder.environment().put("JAVA_OPTS", "-Da=1  *");

        Run first = new Run(builder, folder).input("input").exitsWith(0);
        assertThat(first.err()).contains("maven ran");
        assertThat(first.out().lines().dropWhile(argument -> argument.matches("-Ddetent\\..*|-XX:.*")))
                .containsExactly("-Da=1", "*", "-jar", jar.toRealPath().toString(), "send", "two words", "input");

        assertThat(new Run(builder, folder).input("").exitsWith(0).err()).isEmpty();

        Files.setLastModifiedTime(
                jar, FileTime.fromMillis(Files.getLastModifiedTime(source).toMillis() - 2000));
        assertThat(new Run(builder, folder).input("").exitsWith(0).err()).contains("maven ran");
    }

    private Optional<Path> archiveOf(ProcessBuilder launcher) throws Exception {
        Run run = new Run(launcher.redirectOutput(ProcessBuilder.Redirect.PIPE), folder).exitsWith(0);
        assertThat(run.err()).isEmpty();
        return Pattern.compile("-XX:SharedArchiveFile=(.*\\.jsa)")
                .matcher(run.out())
                .results()
                .map(found -> Path.of(found.group(1)))
                .findFirst();
    }

    private String versionWith(String javaOptions) throws Exception {
        Run run = new Run(Run.withJavaOption(javaOptions, Run.launcher(folder, "--version")), folder).exitsWith(0);
        assertThat(run.err()).isEmpty();
        return run.out();
    }

    private static void script(Path file, String body) throws IOException {
        Files.write(file, List.of("#!/bin/sh", body));
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwx------"));
    }
}
