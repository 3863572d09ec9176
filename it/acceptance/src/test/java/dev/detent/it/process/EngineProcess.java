package dev.detent.it.process;

import dev.detent.it.fixtures.Ports;
import dev.detent.it.fixtures.Run;
import dev.detent.jms.DetentConnectionFactory;
import jakarta.jms.Connection;
import jakarta.jms.JMSException;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A ready {@code ./detent start}, with its data in the default place under a folder. */
public record EngineProcess(Run run, String url) implements AutoCloseable {
    /** Takes a free port, and no HTTP port, unless the options say otherwise. */
    public static EngineProcess start(Path folder, String... options) throws IOException {
        return start(command(folder, options), folder);
    }

    /** The JVM's option wins over the usual ones. */
    public static EngineProcess startWith(String javaOption, Path folder, String... options) throws IOException {
        return start(Run.withJavaOption(javaOption, command(folder, options)), folder);
    }

    /** With a lower limit on its file descriptors. */
    public static EngineProcess startWithFiles(int limit, Path folder, String... options) throws IOException {
        ProcessBuilder command = command(folder, options);
        command.command().addAll(0, List.of("sh", "-c", "ulimit -n " + limit + " && exec \"$@\"", "sh"));
        return start(command, folder);
    }

    /** With more environment variables. */
    public static EngineProcess startIn(Map<String, String> environment, Path folder, String... options)
            throws IOException {
        ProcessBuilder command = command(folder, options);
        command.environment().putAll(environment);
        return start(command, folder);
    }

    private static ProcessBuilder command(Path folder, String... options) {
        List<String> args =
                new ArrayList<>(List.of("start", "--set", "port=" + Ports.reserve(), "--set", "http.port=0"));
        args.addAll(List.of(options));
        return Run.launcher(folder, args.toArray(String[]::new));
    }

    private static EngineProcess start(ProcessBuilder command, Path folder) throws IOException {
        Run run = new Run(command, folder);
        try {
            return new EngineProcess(run, run.awaitUrl());
        } catch (RuntimeException | AssertionError e) {
            run.kill();
            throw e;
        }
    }

    /** Kills this engine if it lives, and starts its successor on the same port. */
    public EngineProcess restart(Path folder, String... options) throws IOException {
        close();
        List<String> args = new ArrayList<>(List.of(options));
        args.addAll(List.of("--set", "port=" + port()));
        return start(folder, args.toArray(String[]::new));
    }

    public int port() {
        return URI.create(url).getPort();
    }

    public Connection connect() throws JMSException {
        return new DetentConnectionFactory(url).createConnection();
    }

    @Override
    public void close() {
        run.kill();
    }
}
