package dev.detent.bench;

import dev.detent.admin.Progress;
import dev.detent.bench.client.Client;
import dev.detent.bench.client.Layout;
import dev.detent.bench.client.Measurement;
import dev.detent.bench.client.Scenario;
import dev.detent.bench.process.Child;
import dev.detent.bench.process.Jvm;
import dev.detent.bench.process.Sandbox;
import dev.detent.bench.server.Adapter;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;

/** One provider's processes for one scenario: the client and those that serve it, with their CPU times by role. */
record Contender(
        Scenario scenario, Provider provider, Site site, Map<String, Supplier<Duration>> cpuTimes, Child client) {
    /** Longer than the client's own deadlines, whose errors say more. */
    private static final Duration OVERRUN_LIMIT = Duration.ofMinutes(3);

    /** Where the JVMs come from, and their flags. A broker's heap goes by the scenario. */
    record Setup(Checkout checkout, List<String> brokerFlags, List<String> clientFlags, boolean tls) {}

    static Contender start(Scenario scenario, Provider provider, Setup setup, Sandbox sandbox)
            throws IOException, InterruptedException, TimeoutException {
        Checkout checkout = setup.checkout();
        String classPath = provider == Provider.DETENT ? checkout.clientClassPath(sandbox) : Jvm.CLASS_PATH;
        Layout layout = scenario.layout();
        Protection protection =
                setup.tls() && provider == Provider.DETENT ? Protection.tls(sandbox.folder()) : Protection.NONE;
        Site site = new Site(
                provider, layout, protection, checkout, Jvm.withHeap(layout.heap(), setup.brokerFlags()), sandbox);
        Map<String, Supplier<Duration>> cpuTimes = new LinkedHashMap<>(site.cpuTimes());
        if (scenario == Scenario.MDB) {
            Adapter adapter = provider.adapter(checkout, site.brokers().get(0).port, site.producersUrl());
            Child server = checkout.wildFly(sandbox).start(provider + " server", adapter, setup.clientFlags(), sandbox);
            cpuTimes.put("server", server::cpuTime);
        }
        ProcessBuilder command = Jvm.command(
                setup.clientFlags(),
                classPath,
                Client.class,
                provider.factoryClass(scenario),
                site.producersUrl(),
                site.consumersUrl(),
                scenario.name());
        Child client = Child.start(provider + " client", command, sandbox);
        cpuTimes.put("client", client::cpuTime);
        return new Contender(scenario, provider, site, cpuTimes, client);
    }

    /** Runs one round, shows it on standard error, and returns its figure. */
    double run(String label, Duration length) throws IOException, InterruptedException, TimeoutException {
        Map<String, Duration> before = new HashMap<>();
        cpuTimes.forEach((role, time) -> before.put(role, time.get()));
        Measurement measurement = Measurement.parse(client.ask(length.toString(), length.plus(OVERRUN_LIMIT)));
        site.requireInSync();
        StringJoiner costs = new StringJoiner(", ");
        cpuTimes.forEach((role, time) -> costs.add(String.format(
                Locale.ROOT,
                "%s %,.2f us",
                role,
                time.get().minus(before.get(role)).toNanos() / 1e3 / measurement.deliveries())));
        String result = String.format(
                Locale.ROOT,
                "%-16s %-11s %-9s %13s   CPU per message: %s%n",
                scenario,
                provider,
                label,
                scenario.unit().format(measurement.figure()),
                costs);
        Progress.aside(() -> System.err.print(result));
        return measurement.figure();
    }
}
