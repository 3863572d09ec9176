package dev.detent.bench;

import dev.detent.bench.client.Client;
import dev.detent.bench.client.Round;
import dev.detent.bench.client.Scenario;
import dev.detent.bench.process.Child;
import dev.detent.bench.process.Sandbox;
import dev.detent.bench.scale.Finding;
import dev.detent.bench.scale.Subject;
import dev.detent.bench.scale.Trial;
import jakarta.jms.ConnectionFactory;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeoutException;

/** An engine of its own for a trial. The client runs in this JVM, since a trial has no rival to keep it apart from. */
final class Solo implements Subject {
    private final Checkout checkout;
    private final List<String> flags;
    private final Sandbox sandbox;
    private final Path data;
    private final int port = Contender.freePort();
    private final ConnectionFactory factory;
    private Child engine;

    private Solo(Checkout checkout, List<String> flags, Sandbox sandbox, ClassLoader client) throws Exception {
        this.checkout = checkout;
        this.flags = flags;
        this.sandbox = sandbox;
        data = Files.createDirectory(sandbox.folder().resolve("detent"));
        factory = Client.factory(
                client.loadClass(Provider.DETENT.factoryClass(Scenario.TRANSACTED)), Provider.DETENT.url(port));
        engine = start();
    }

    static List<Finding> run(Trial trial, int backlog, Checkout checkout, List<String> flags, Path stores)
            throws Exception {
        System.err.println(trial + " is under way");
        try (Sandbox sandbox = new Sandbox(stores)) {
            ClassLoader client = loaderOf(checkout.clientClassPath(sandbox));
            return trial.run(new Solo(checkout, flags, sandbox, client), backlog);
        }
    }

    @Override
    public Round round(Duration length) {
        return new Round(factory, length);
    }

    @Override
    public void crashAndRestart() throws IOException, InterruptedException, TimeoutException {
        engine.kill();
        engine = start();
    }

    @Override
    public Path data() {
        return data;
    }

    @Override
    public Gauge gauge(String queue) throws Exception {
        return new AdminGauge(factory.getClass().getClassLoader(), data, queue);
    }

    private Child start() throws IOException, InterruptedException, TimeoutException {
        return Contender.startBroker(Provider.DETENT, checkout.engine(data, port, flags), port, sandbox);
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
