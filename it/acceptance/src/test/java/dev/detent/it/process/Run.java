package dev.detent.it.process;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A process that a test started, with its output kept in files. */
public final class Run implements AutoCloseable {
    public static final Path LAUNCHER = Path.of("../../detent").toAbsolutePath().normalize();
    public static final String JAVA =
            Path.of(System.getProperty("java.home"), "bin", "java").toString();
    public static final Duration PATIENCE = Duration.ofSeconds(90);

    private final Process process;
    private final Path out;
    private final Path err;

    /** Standard output is kept unless the builder sends it elsewhere. */
    public Run(ProcessBuilder builder, Path scratch) throws IOException {
        out = Files.createTempFile(scratch, "out", ".txt");
        err = Files.createTempFile(scratch, "err", ".txt");
        if (ProcessBuilder.Redirect.PIPE.equals(builder.redirectOutput())) {
            builder.redirectOutput(out.toFile());
        }
        process = builder.redirectError(err.toFile()).start();
    }

    /** Describes {@code ./detent ARGS}, run on the JDK of the tests in a folder, which is also its home. */
    public static ProcessBuilder launcher(Path folder, String... args) {

        List<String> command = new ArrayList<>(List.of(args));
        command.add(0, LAUNCHER.toString());
        ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        boolean hashes = args.length > 0 && List.of("init", "user").contains(args[0]);
        builder.environment().put("JAVA_OPTS", "-Xmx256m -Duser.home=." + (hashes ? "" : " -XX:TieredStopAtLevel=1"));
        // The JVM announces these on standard error.
        builder.environment().keySet().removeAll(List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"));
        builder.environment().remove("DETENT_PASSWORD");
        // On a loaded machine any job may take long enough to show it.
        builder.environment().put("DETENT_PROGRESS", "off");
        return builder;
    }

    public static ProcessBuilder withJavaOption(String option, ProcessBuilder launcher) {
        launcher.environment().merge("JAVA_OPTS", " " + option, String::concat);
        return launcher;
    }

    public static Run detent(Path folder, String... args) throws IOException {
        return new Run(launcher(folder, args), folder);
    }

    /** Runs a main class of the tests in a folder. */
    public static Run java(Path folder, Class<?> main, String... args) throws IOException {
        return java(Map.of(), folder, main, args);
    }

    public static Run java(Map<String, String> environment, Path folder, Class<?> main, String... args)
            throws IOException {
        String classPath = System.getProperty("java.class.path");
        List<String> command =
                new ArrayList<>(List.of(JAVA, "-Xmx256m", "-XX:TieredStopAtLevel=1", "-cp", classPath, main.getName()));
        command.addAll(List.of(args));
        ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
        builder.environment().putAll(environment);
        return new Run(builder, folder);
    }

    public void awaitOutput(String text) {
        await().atMost(PATIENCE).pollInterval(Duration.ofMillis(10)).until(() -> out().contains(text) || !isAlive());
        assertThat(out()).as("standard output; standard error: %s", err()).contains(text);
    }

    /** Writes to its input, and leaves that open. */
    public void type(char key) throws IOException {
        process.getOutputStream().write(key);
        process.getOutputStream().flush();
    }

    public Run input(String text) throws IOException {
        return input(text.getBytes(UTF_8));
    }

    public Run input(byte[] bytes) throws IOException {
        try (OutputStream in = process.getOutputStream()) {
            in.write(bytes);
        }
        return this;
    }

    /** Waits for the end, checks the exit code, and checks that no stack trace was shown. */
    public Run exitsWith(int code) throws InterruptedException {
        endsWith(code);
        assertThat(err()).doesNotContain("\tat ");
        return this;
    }

    /** Waits for the end, and checks the exit code. */
    public void endsWith(int code) throws InterruptedException {
        assertThat(exitCode()).as("exit code; standard error: %s", err()).isEqualTo(code);
    }

    /** Waits for the end. */
    public int exitCode() throws InterruptedException {
        try (this) {
            assertThat(process.waitFor(PATIENCE.toSeconds(), SECONDS))
                    .as("ended; standard error: %s", err())
                    .isTrue();
        }
        return process.exitValue();
    }

    public long pid() {
        return process.pid();
    }

    public boolean isAlive() {
        return process.isAlive();
    }

    public String out() {
        return new String(outBytes(), UTF_8);
    }

    public byte[] outBytes() {
        return read(out);
    }

    public String err() {
        return new String(read(err), UTF_8);
    }

    /** Sends SIGTERM. */
    public Run terminate() {
        process.destroy();
        return this;
    }

    /** Sends SIGKILL, and waits for the end. */
    public void kill() {
        process.destroyForcibly().onExit().join();
    }

    @Override
    public void close() {
        kill();
    }

    private static byte[] read(Path file) {
        try {
            return Files.readAllBytes(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
