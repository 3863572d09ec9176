package dev.detent.bench;

import dev.detent.bench.client.Layout;
import dev.detent.bench.client.round.Factories;
import dev.detent.bench.client.round.Round;
import dev.detent.bench.process.Jvm;
import dev.detent.bench.process.Sandbox;
import dev.detent.bench.scale.Finding;
import dev.detent.bench.scale.Subject;
import dev.detent.bench.scale.Trial;
import jakarta.jms.Connection;
import jakarta.jms.JMSException;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** A trial's own engines. The client runs in this JVM, since a trial has no rival to keep it apart from. */
final class TrialEngines implements Subject {
    private final Servers servers;
    private final Factories factories;

    private TrialEngines(Servers servers, ClassLoader client) throws ReflectiveOperationException {
        this.servers = servers;
        Class<?> type = client.loadClass(Provider.DETENT.factoryClass());
        factories = Factories.of(type, type, servers.producersUrl(), servers.consumersUrl());
    }

    static List<Finding> run(Trial trial, Trial.Size size, Setup setup) throws Exception {
        try (Sandbox sandbox = new Sandbox(setup.stores())) {
            ClassLoader client = loaderOf(setup.checkout().clientClassPath(false, sandbox));
            List<String> flags = Jvm.withHeap(trial.heap(), setup.brokerFlags());
            Servers servers =
                    new Servers(Provider.DETENT, trial.layout(), TlsSetup.NONE, setup.checkout(), flags, sandbox);
            return trial.run(new TrialEngines(servers, client), size);
        }
    }

    @Override
    public Round round(Duration length) {
        return new Round(factories, Layout.FORWARDED, length);
    }

    @Override
    public Engine active() throws JMSException {
        List<Broker> engines = servers.brokers();
        if (engines.size() == 1) {
            return engines.get(0);
        }
        try (Connection connection = factories.producers().createConnection()) {
            return engines.stream()
                    .filter(engine -> connection.toString().contains("the engine " + engine.role + " "))
                    .findFirst()
                    .orElseThrow(() -> new IllegalStateException(connection + " names no member"));
        }
    }

    @Override
    public Path data() {
        return servers.brokers().get(0).data;
    }

    @Override
    public Gauge gauge(String queue) throws Exception {
        return new AdminGauge(factories.producers().getClass().getClassLoader(), data(), queue);
    }

    /** It stays open, since the client's background threads outlast their connections for a moment. */
    private static ClassLoader loaderOf(String classPath) throws IOException {
        List<URL> jars = new ArrayList<>();
        for (String jar : classPath.split(File.pathSeparator, -1)) {
            jars.add(Path.of(jar).toUri().toURL());
        }
        return new URLClassLoader(jars.toArray(URL[]::new));
    }
}
