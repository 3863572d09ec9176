package dev.detent.it.distribution;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A program that runs in a folder, with both of its outputs in one file there. */
final class Job implements AutoCloseable {
    static final Path JAVA = Path.of(System.getProperty("java.home"), "bin", "java");

    /** The JVM announces these. */
    static final List<String> JVM_VARIABLES = List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS");

    private static final String SMALL = "-Xmx256m -XX:TieredStopAtLevel=1";
    private static final String LEAST_RUNTIME = "--limit-modules java.se,jdk.unsupported,jdk.crypto.ec,jdk.management";
    private static final Duration PATIENCE = Duration.ofMinutes(10);

    private final Process process;
    private final Path output;

    Job(Path folder, Map<String, String> environment, Object... command) throws IOException {
        output = Files.createTempFile(folder, "output", ".txt");
        ProcessBuilder builder = new ProcessBuilder(
                        Stream.of(command).map(String::valueOf).toList())
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(output.toFile());
        builder.environment().keySet().removeAll(JVM_VARIABLES);
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        builder.environment().put("JAVA_OPTS", SMALL);
        builder.environment().putAll(environment);
        process = builder.start();
        process.getOutputStream().close();
    }

    static Job start(Path folder, Object... command) throws IOException {
        return new Job(folder, Map.of(), command);
    }

    /** Returns the output of a program that succeeds. */
    static String run(Path folder, Object... command) throws IOException, InterruptedException {
        return start(folder, command).exitsWith(0);
    }

    /** Starts an engine on {@code data} in the folder, with none of the JDK's tools in its reach. */
    static Job engine(Path folder, Path launcher) throws IOException {
        return new Job(
                folder,
                Map.of("JAVA_OPTS", SMALL + " " + LEAST_RUNTIME),
                launcher,
                "start",
                "--port",
                0,
                "--http-port",
                0);
    }

    /** Waits until this engine is ready. */
    String url() throws IOException {
        String ready = "(?s).* is ready at (\\S+)\n.*";
        await().atMost(PATIENCE).until(() -> output().matches(ready) || !process.isAlive());
        assertThat(output()).matches(ready);
        return output().replaceFirst(ready, "$1");
    }

    Job terminate() {
        process.destroy();
        return this;
    }

    String exitsWith(int code) throws IOException, InterruptedException {
        try (this) {
            assertThat(process.waitFor(PATIENCE.toSeconds(), SECONDS))
                    .as("%s", output())
                    .isTrue();
            assertThat(process.exitValue()).as("%s", output()).isEqualTo(code);
            return output();
        }
    }

    private String output() throws IOException {
        return Files.readString(output);
    }

    @Override
    public void close() {
        process.descendants().forEach(ProcessHandle::destroyForcibly);
        process.destroyForcibly().onExit().join();
    }
}
