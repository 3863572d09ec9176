package dev.detent.bench;

import dev.detent.bench.process.Jvm;
import dev.detent.bench.process.Sandbox;
import dev.detent.bench.process.Waits;
import dev.detent.bench.server.WildFly;
import dev.detent.it.fixtures.Ports;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** The source tree whose Detent is measured, used through its launcher as a user would. */
record Checkout(Path home) {
    private static final Duration BUILD_LIMIT = Duration.ofMinutes(15);

    Path target() {
        return home.resolve("it/bench/target");
    }

    /** The peers' jars. */
    Path libraries() {
        return target().resolve("lib");
    }

    Path rar() {
        return home.resolve("ra/target/detent.rar");
    }

    /** Artemis's native journal library, which exists for x86 only. */
    Path libaio() {
        return target().resolve("native/lib/linux-x86_64/libartemis-native-64.so");
    }

    ProcessBuilder engine(Path data, int port, List<String> flags) {
        ProcessBuilder command =
                launcher("start", "--data=" + data, "--port=" + port, "--http-port=" + Ports.reserve());
        command.environment().put("JAVA_OPTS", String.join(" ", flags));
        return command;
    }

    /** Detent's client, and perhaps its engine. The launcher builds whatever is stale. */
    String clientClassPath(boolean embedded, Sandbox sandbox)
            throws IOException, InterruptedException, TimeoutException {
        Path output = sandbox.folder().resolve("classpath");
        ProcessBuilder command = embedded ? launcher("classpath", "--embedded") : launcher("classpath");
        build("detent classpath", command.redirectOutput(output.toFile()), sandbox);
        return Files.readString(output).strip();
    }

    /** Has Maven fetch and unpack the application server, unless it already has. */
    WildFly wildFly(Sandbox sandbox) throws IOException, InterruptedException, TimeoutException {
        Path output = sandbox.folder().resolve("maven.log");
        ProcessBuilder maven = new ProcessBuilder("mvn", "-B", "-q", "-pl", "it/bench", "dependency:unpack@wildfly")
                .directory(home.toFile())
                .redirectOutput(output.toFile());
        try {
            build("Maven's unpacking of WildFly", maven, sandbox);
        } finally {
            Files.copy(output, System.err);
        }
        return new WildFly(target().resolve("wildfly"));
    }

    private static void build(String what, ProcessBuilder command, Sandbox sandbox)
            throws IOException, InterruptedException, TimeoutException {
        Process process = sandbox.start(command.redirectError(Redirect.INHERIT));
        if (!process.waitFor(BUILD_LIMIT.toSeconds(), TimeUnit.SECONDS)) {
            throw Waits.timeout(what, BUILD_LIMIT);
        }
        if (process.exitValue() != 0) {
            throw new IOException(what + " exited with " + process.exitValue());
        }
    }

    private ProcessBuilder launcher(String... arguments) {
        ProcessBuilder launcher = new ProcessBuilder(home.resolve("detent").toString());
        launcher.command().addAll(List.of(arguments));
        launcher.environment().put("JAVA_HOME", Jvm.HOME);
        return launcher;
    }
}
