package dev.detent.bench.client.tools;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.detent.bench.client.round.Round;
import dev.detent.bench.process.Waits;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Runs {@code ./detent} on the engine under test, and adds up the time that it takes, with the start of its JVM. */
final class Launcher {
    private long nanos;

    long nanos() {
        return nanos;
    }

    /** Returns the lines of its output. */
    List<String> run(List<String> input, String... arguments)
            throws IOException, InterruptedException, TimeoutException {
        Path in = Files.write(EngineFolder.path().resolveSibling("command.in"), input, UTF_8);
        Path out = in.resolveSibling("command.out");
        ProcessBuilder command = new ProcessBuilder(
                        Path.of(System.getProperty("detent.home"), "detent").toString())
                .redirectInput(in.toFile())
                .redirectOutput(out.toFile())
                .redirectError(Redirect.INHERIT);
        command.command().addAll(List.of(arguments));
        command.command().addAll(List.of("--data", EngineFolder.path().toString()));
        command.environment().put("JAVA_HOME", System.getProperty("java.home"));
        long start = System.nanoTime();
        Process process = command.start();
        if (!process.waitFor(Round.PATIENCE.toSeconds(), TimeUnit.SECONDS)) {
            process.destroyForcibly();
            throw Waits.timeout("detent " + arguments[0], Round.PATIENCE);
        }
        nanos += System.nanoTime() - start;
        if (process.exitValue() != 0) {
            throw new IOException("detent " + arguments[0] + " exited with " + process.exitValue());
        }
        return Files.readAllLines(out, UTF_8);
    }
}
