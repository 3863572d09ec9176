package dev.detent.bench;

import dev.detent.bench.client.Client;
import dev.detent.bench.client.Measurement;
import dev.detent.bench.client.Scenario;
import dev.detent.bench.process.Child;
import dev.detent.bench.process.Jvm;
import dev.detent.bench.process.Sandbox;
import dev.detent.bench.process.Waits;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeoutException;

/** One provider's broker and client JVMs, for one scenario. */
record Contender(Scenario scenario, Provider provider, Child broker, Child client) {
    private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();
    private static final Duration START_LIMIT = Duration.ofMinutes(2);
    private static final Duration START_PAUSE = Duration.ofMillis(100);

    /** Longer than the client's own deadlines, whose errors say more. */
    private static final Duration OVERRUN_LIMIT = Duration.ofMinutes(3);

    /** Where the JVMs come from, and their flags. */
    record Setup(Checkout checkout, List<String> brokerFlags, List<String> clientFlags) {}

    static Contender start(Scenario scenario, Provider provider, Setup setup, Sandbox sandbox)
            throws IOException, InterruptedException, TimeoutException {
        Checkout checkout = setup.checkout();
        String classPath = provider == Provider.DETENT ? checkout.clientClassPath(sandbox) : Jvm.CLASS_PATH;
        Path data = Files.createDirectory(sandbox.folder().resolve(provider.toString()));
        int port = freePort();
        Child broker =
                Child.start(provider + " broker", provider.broker(checkout, data, port, setup.brokerFlags()), sandbox);
        Waits.until(provider + " to listen on port " + port, START_LIMIT, START_PAUSE, () -> {
            broker.requireAlive();
            return isListening(port);
        });
        ProcessBuilder client = Jvm.command(
                setup.clientFlags(),
                classPath,
                Client.class,
                provider.factoryClass(scenario),
                provider.url(port),
                scenario.name());
        return new Contender(scenario, provider, broker, Child.start(provider + " client", client, sandbox));
    }

    /** Runs one round, shows it on standard error, and returns its figure. */
    double run(String label, Duration length) throws IOException, InterruptedException, TimeoutException {
        Duration brokerBefore = broker.cpuTime();
        Duration clientBefore = client.cpuTime();
        Measurement measurement = Measurement.parse(client.ask(length.toString(), length.plus(OVERRUN_LIMIT)));
        System.err.printf(
                Locale.ROOT,
                "%-11s %-11s %-9s %13s   CPU per message: broker %,.2f us, client %,.2f us%n",
                scenario,
                provider,
                label,
                scenario.unit().format(measurement.figure()),
                broker.cpuTime().minus(brokerBefore).toNanos() / 1e3 / measurement.deliveries(),
                client.cpuTime().minus(clientBefore).toNanos() / 1e3 / measurement.deliveries());
        return measurement.figure();
    }

    private static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket()) {
            socket.bind(new InetSocketAddress(LOOPBACK, 0));
            return socket.getLocalPort();
        }
    }

    private static boolean isListening(int port) {
        try (Socket socket = new Socket()) {
            socket.connect(new InetSocketAddress(LOOPBACK, port), (int) START_PAUSE.toMillis());
            return true;
        } catch (IOException e) {
            return false;
        }
    }
}
