package dev.detent.bench;

import dev.detent.bench.process.Child;
import dev.detent.bench.process.Sandbox;
import dev.detent.bench.process.Waits;
import dev.detent.bench.scale.Subject;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** A broker's JVM, which can be killed and started again on the same data and port. */
final class Broker implements Subject.Engine {
    static final Duration START_LIMIT = Duration.ofMinutes(2);
    static final Duration START_PAUSE = Duration.ofMillis(100);

    /** Short, since it is part of the time to start. */
    private static final Duration LOOK_INTERVAL = Duration.ofMillis(5);

    private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();

    final String role;
    final Path data;
    final int port;
    private final String name;
    private final ProcessBuilder command;
    private final Sandbox sandbox;
    private @Nullable Child jvm;

    Broker(Provider provider, String role, Path data, int port, ProcessBuilder command, Sandbox sandbox) {
        this.name = provider + " " + role;
        this.role = role;
        this.data = data;
        this.port = port;
        this.command = command;
        this.sandbox = sandbox;
    }

    void launch() throws IOException {
        jvm = Child.start(name, command, sandbox);
    }

    @Override
    public void start() throws IOException, InterruptedException, TimeoutException {
        launch();
        Waits.until(name + " to listen on port " + port, START_LIMIT, LOOK_INTERVAL, () -> {
            jvm().requireAlive();
            return isListening();
        });
    }

    @Override
    public void kill() throws InterruptedException {
        jvm().kill();
    }

    @Override
    public Duration cpuTime() {
        return jvm().cpuTime();
    }

    Child jvm() {
        return Objects.requireNonNull(jvm, "not started");
    }

    private boolean isListening() {
        try (Socket socket = new Socket()) {
            socket.connect(new InetSocketAddress(LOOPBACK, port), (int) START_PAUSE.toMillis());
            return true;
        } catch (IOException e) {
            return false;
        }
    }
}
