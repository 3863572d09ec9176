package dev.detent.it.databases;

import dev.detent.it.fixtures.Ports;
import java.io.File;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** An installed database server, run on loopback with its data in a temporary folder. It needs the JDK and its driver. */
public abstract class DatabaseServer implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    final Path folder;

    private final int port;
    private final String password = UUID.randomUUID().toString();
    private final Thread atExit = new Thread(this::crash);

    @SuppressWarnings("NullAway.Init") // Set before a server is handed out.
    private volatile Process process;

    DatabaseServer(Path parent, String name) throws IOException {
        folder = Files.createTempDirectory(parent, name).toAbsolutePath();
        port = Ports.reserve();
    }

    /** The URL through a port that leads to this server. */
    public abstract String url(int through);

    /** What makes the data. */
    abstract List<String> installation() throws IOException;

    abstract List<String> command() throws IOException;

    /** The signal for a clean stop that does not wait for clients. */
    abstract String stopSignal();

    final void install() throws IOException {
        Runtime.getRuntime().addShutdownHook(atExit);
        try {
            if (awaitExit(launch(installation())) != 0) {
                throw new IOException("The database could not be made: " + output());
            }
            restart();
        } catch (IOException e) {
            close();
            throw e;
        }
    }

    public String url() {
        return url(port);
    }

    public int port() {
        return port;
    }

    public String user() {
        return "detent";
    }

    public String password() {
        return password;
    }

    /** That of the server's first process. */
    public long pid() {
        return process.pid();
    }

    /** An engine's settings for a store here. */
    public Map<String, String> settings() {
        return Map.of(
                "store", "jdbc", "store.jdbc.url", url(), "store.jdbc.user", user(), "store.jdbc.password", password);
    }

    public Connection connect() throws SQLException {
        return DriverManager.getConnection(url(), user(), password);
    }

    /** Stops the server if it runs, and starts it on the same port. Returns once it takes logins. */
    public void restart() throws IOException {
        boolean crashed = process != null && !process.isAlive();
        stop();
        process = launch(command());
        long start = System.nanoTime();
        while (true) {
            try {
                connect().close();
                return;
            } catch (SQLException e) {
                boolean exited = exitsWithin(process, Duration.ofMillis(25));
                if ((exited && !crashed) || System.nanoTime() - start > PATIENCE.toNanos()) {
                    throw new IOException("The database did not start: " + output(), e);
                }
                if (exited) {
                    // PostgreSQL refuses to start until the last process of a killed server has gone.
                    process = launch(command());
                }
            }
        }
    }

    public void stop() throws IOException {
        if (process != null && process.isAlive()) {
            signal(stopSignal(), Stream.of(process.toHandle()));
            awaitExit(process);
        }
    }

    /** Kills every process of the server. */
    public void crash() {
        if (process != null) {
            List<ProcessHandle> all = processes().toList();
            all.forEach(ProcessHandle::destroyForcibly);
            process.onExit().join();
        }
    }

    /** Stops every process of the server where it stands. Its sockets stay open. */
    public void freeze() throws IOException {
        signal("STOP", Stream.of(process.toHandle()));
        signal("STOP", processes());
    }

    public void thaw() throws IOException {
        signal("CONT", processes());
    }

    private Stream<ProcessHandle> processes() {
        return Stream.concat(Stream.of(process.toHandle()), process.descendants());
    }

    private void signal(String name, Stream<ProcessHandle> targets) throws IOException {
        List<String> command = new ArrayList<>(List.of("sh", "-c", "kill -" + name + " \"$@\"", "kill"));
        targets.forEach(target -> command.add(Long.toString(target.pid())));
        awaitExit(launch(command));
    }

    private Process launch(List<String> command) throws IOException {
        return new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(Redirect.appendTo(folder.resolve("output").toFile()))
                .start();
    }

    private String output() throws IOException {
        return Files.readString(folder.resolve("output"));
    }

    private int awaitExit(Process child) throws IOException {
        if (!exitsWithin(child, PATIENCE)) {
            child.destroyForcibly();
            throw new IOException("Process " + child.pid() + " did not end: " + output());
        }
        return child.exitValue();
    }

    private static boolean exitsWithin(Process child, Duration time) throws InterruptedIOException {
        try {
            return child.waitFor(time.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException();
        }
    }

    static boolean isRoot() {
        return "root".equals(System.getProperty("user.name"));
    }

    /** Looks in the given folders, and then along the PATH. */
    static String find(String program, Stream<Path> folders, String debianPackage) throws IOException {
        return Stream.concat(
                        folders,
                        Stream.of(System.getenv("PATH").split(File.pathSeparator))
                                .map(Path::of))
                .map(place -> place.resolve(program))
                .filter(Files::isExecutable)
                .findFirst()
                .orElseThrow(() -> new IOException("Cannot find " + program + ". Debian has it in " + debianPackage))
                .toString();
    }

    /** Ends the server, and deletes its data. */
    @Override
    public void close() throws IOException {
        if (process != null && process.isAlive()) {
            thaw();
            stop();
        }
        Runtime.getRuntime().removeShutdownHook(atExit);
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(file);
            }
        }
    }
}
