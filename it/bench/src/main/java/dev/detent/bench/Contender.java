package dev.detent.bench;

import dev.detent.bench.client.Client;
import dev.detent.bench.client.Measurement;
import dev.detent.bench.client.Scenario;
import dev.detent.bench.process.Child;
import dev.detent.bench.process.Jvm;
import dev.detent.bench.process.Sandbox;
import dev.detent.bench.process.Waits;
import dev.detent.bench.server.Adapter;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.concurrent.TimeoutException;

/** One provider's JVMs for one scenario, by role: the client and those that serve it. */
record Contender(Scenario scenario, Provider provider, Map<String, Child> jvms, Child client) {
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
        Child broker = startBroker(provider, provider.broker(checkout, data, port, setup.brokerFlags()), port, sandbox);
        Map<String, Child> jvms = new LinkedHashMap<>(Map.of("broker", broker));
        if (scenario == Scenario.MDB) {
            Adapter adapter = provider.adapter(checkout, port);
            jvms.put(
                    "server",
                    checkout.wildFly(sandbox).start(provider + " server", adapter, setup.clientFlags(), sandbox));
        }
        ProcessBuilder command = Jvm.command(
                setup.clientFlags(),
                classPath,
                Client.class,
                provider.factoryClass(scenario),
                provider.url(port),
                scenario.name());
        Child client = Child.start(provider + " client", command, sandbox);
        jvms.put("client", client);
        return new Contender(scenario, provider, jvms, client);
    }

    static Child startBroker(Provider provider, ProcessBuilder command, int port, Sandbox sandbox)
            throws IOException, InterruptedException, TimeoutException {
        Child broker = Child.start(provider + " broker", command, sandbox);
        Waits.until(provider + " to listen on port " + port, START_LIMIT, START_PAUSE, () -> {
            broker.requireAlive();
            return isListening(port);
        });
        return broker;
    }

    /** Runs one round, shows it on standard error, and returns its figure. */
    double run(String label, Duration length) throws IOException, InterruptedException, TimeoutException {
        Map<String, Duration> before = new HashMap<>();
        jvms.forEach((role, jvm) -> before.put(role, jvm.cpuTime()));
        Measurement measurement = Measurement.parse(client.ask(length.toString(), length.plus(OVERRUN_LIMIT)));
        StringJoiner costs = new StringJoiner(", ");
        jvms.forEach((role, jvm) -> costs.add(String.format(
                Locale.ROOT,
                "%s %,.2f us",
                role,
                jvm.cpuTime().minus(before.get(role)).toNanos() / 1e3 / measurement.deliveries())));
        System.err.printf(
                Locale.ROOT,
                "%-11s %-11s %-9s %13s   CPU per message: %s%n",
                scenario,
                provider,
                label,
                scenario.unit().format(measurement.figure()),
                costs);
        return measurement.figure();
    }

    static int freePort() throws IOException {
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
