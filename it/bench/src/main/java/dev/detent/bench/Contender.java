package dev.detent.bench;

import dev.detent.admin.Progress;
import dev.detent.bench.client.Answer;
import dev.detent.bench.client.Client;
import dev.detent.bench.client.Layout;
import dev.detent.bench.client.Order;
import dev.detent.bench.client.Order.Step;
import dev.detent.bench.client.SyncProbe;
import dev.detent.bench.client.Task;
import dev.detent.bench.client.round.Measurement;
import dev.detent.bench.client.tools.EngineFolder;
import dev.detent.bench.process.Child;
import dev.detent.bench.process.Jvm;
import dev.detent.bench.process.Lines;
import dev.detent.bench.process.Sandbox;
import dev.detent.bench.report.Sample;
import dev.detent.bench.server.Adapter;
import dev.detent.bench.sync.SlowDisk;
import java.io.File;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One provider's processes: a client, and those that serve it. */
final class Contender {
    /** Longer than the client's own deadlines, whose errors say more. */
    private static final Duration OVERRUN_LIMIT = Duration.ofMinutes(3);

    private static final int PROBES = 300;
    private static final String CLIENT = "client";

    /** The client could not carry out an order, and is ready for the next. */
    static final class FailedException extends IOException {
        private static final long serialVersionUID = 1;

        final boolean unsupported;

        FailedException(String message, boolean unsupported) {
            super(message);
            this.unsupported = unsupported;
        }
    }

    final Provider provider;
    final Servers servers;
    private final @Nullable SlowDisk slowDisk;
    private final Map<String, Supplier<Duration>> cpuTimes = new LinkedHashMap<>();
    private final Child client;

    Contender(Provider provider, Layout layout, List<String> brokerFlags, Setup setup, Sandbox sandbox)
            throws IOException, InterruptedException, TimeoutException {
        this.provider = provider;
        Checkout checkout = setup.checkout();
        boolean detent = provider == Provider.DETENT;
        String classPath = (detent ? checkout.clientClassPath(layout.isEmbedded(), sandbox) + File.pathSeparator : "")
                + Jvm.CLASS_PATH;
        TlsSetup tls =
                detent && (setup.tls() || layout == Layout.TLS) ? TlsSetup.create(sandbox.folder()) : TlsSetup.NONE;
        List<String> flags = new ArrayList<>(brokerFlags);
        slowDisk = setup.syncDelay().isZero() ? null : new SlowDisk(setup.syncDelay(), sandbox.folder());
        if (slowDisk != null) {
            flags.add(slowDisk.jvmFlag());
        }
        servers = new Servers(provider, layout, tls, checkout, flags, sandbox);
        cpuTimes.putAll(servers.cpuTimes());

        List<String> clientFlags = new ArrayList<>(Jvm.withHeap("2g", setup.clientFlags()));
        if (layout == Layout.WITH_SERVER) {
            Adapter adapter = provider.adapter(checkout, servers.brokers().get(0).port, servers.producersUrl());
            Child server = checkout.wildFly(sandbox).start(provider + " server", adapter, clientFlags, sandbox);
            cpuTimes.put("server", server::cpuTime);
        }
        clientFlags.add("-Ddetent.home=" + checkout.home());
        servers.brokers().stream()
                .findFirst()
                .ifPresent(broker -> clientFlags.add("-D" + EngineFolder.PROPERTY + "=" + broker.data));
        ProcessBuilder command = Jvm.command(
                clientFlags,
                classPath,
                Client.class,
                provider.factoryClass(),
                provider.xaFactoryClass(),
                servers.producersUrl(),
                servers.consumersUrl());
        client = Child.start(provider + " client", command, sandbox);
        cpuTimes.put(CLIENT, client::cpuTime);
    }

    /** With the heap that the layout calls for. */
    static Contender start(Provider provider, Layout layout, Setup setup, Sandbox sandbox)
            throws IOException, InterruptedException, TimeoutException {
        return new Contender(provider, layout, Jvm.withHeap(layout.heap(), setup.brokerFlags()), setup, sandbox);
    }

    void prepare(Task task) throws IOException, InterruptedException, TimeoutException {
        ask(new Order(Step.PREPARE, task, Duration.ZERO));
    }

    /** In rounds, so that the code that starts and ends one is compiled before it is measured. */
    void warmUp(Task task, Duration length) throws IOException, InterruptedException, TimeoutException {
        long rounds = (long) Math.ceil(length.toMillis() / 10_000.0);
        for (long round = 0; round < rounds; round++) {
            run(new Order(Step.WARM_UP, task, length.dividedBy(rounds)), "warm-up");
        }
    }

    /** Returns the round's figures by their labels. The first has the CPU times. */
    Map<String, Sample> measure(Task task, Duration length, int round)
            throws IOException, InterruptedException, TimeoutException {
        return run(new Order(Step.MEASURE, task, length), "round " + round);
    }

    /** Returns the shortest of some lone persistent sends, in microseconds. */
    double probe(int sends) throws IOException, InterruptedException, TimeoutException {
        return measurementOf(new Order(Step.MEASURE, SyncProbe.of(sends), Duration.ZERO))
                .figure();
    }

    /** A broker that syncs in a way that the agent misses would seem very fast. */
    void requireSyncsDelayed() throws IOException, InterruptedException, TimeoutException {
        if (slowDisk != null) {
            long before = syncs();
            double shortest = probe(PROBES);
            slowDisk.requireFelt(provider.toString(), PROBES, syncs() - before, shortest);
        }
    }

    /** Runs one round, and shows it on standard error. */
    private Map<String, Sample> run(Order order, String label)
            throws IOException, InterruptedException, TimeoutException {
        Map<String, Duration> before = new HashMap<>();
        cpuTimes.forEach((role, time) -> before.put(role, time.get()));
        long syncsBefore = syncs();
        Measurement measurement = measurementOf(order);
        double deliveries = (double) measurement.deliveries();
        Map<String, Double> micros = new LinkedHashMap<>();
        cpuTimes.forEach((role, time) ->
                micros.put(role, time.get().minus(before.get(role)).toNanos() / 1e3 / deliveries));
        servers.requireInSync();

        StringJoiner costs = new StringJoiner(", ");
        micros.forEach((role, cost) -> costs.add(String.format(Locale.ROOT, "%s %,.2f us", role, cost)));
        if (slowDisk != null) {
            costs.add(String.format(Locale.ROOT, "%.3f syncs", (syncs() - syncsBefore) / deliveries));
        }
        double own = micros.getOrDefault(CLIENT, 0.0);
        Sample.Cpu cpu = new Sample.Cpu(
                micros.values().stream().mapToDouble(Double::doubleValue).sum() - own, own);
        Map<String, Sample> samples = new LinkedHashMap<>();
        StringJoiner figures = new StringJoiner(", ");
        for (Measurement.Figure figure : measurement.figures()) {
            samples.put(figure.label(), new Sample(figure.value(), samples.isEmpty() ? cpu : null));
            figures.add((figure.label() + " " + order.task().unit().format(figure.value())).strip());
        }
        Progress.aside(() -> System.err.printf(
                "%-32s %-11s %-9s %13s   Per message: %s%n", order.task(), provider, label, figures, costs));
        return samples;
    }

    private long syncs() throws IOException {
        return slowDisk == null ? 0 : slowDisk.syncs();
    }

    private Measurement measurementOf(Order order) throws IOException, InterruptedException, TimeoutException {
        return ((Answer.Measured) ask(order)).measurement();
    }

    private Answer ask(Order order) throws IOException, InterruptedException, TimeoutException {
        Answer answer =
                Lines.decode(client.ask(Lines.encode(order), order.length().plus(OVERRUN_LIMIT)), Answer.class);
        if (answer instanceof Answer.Failure failure) {
            throw new FailedException(order.task() + " on " + provider + ": " + failure.cause(), failure.unsupported());
        }
        return answer;
    }
}
