package dev.detent.bench.server;

import dev.detent.bench.process.Child;
import dev.detent.bench.process.Jvm;
import dev.detent.bench.process.Sandbox;
import dev.detent.bench.process.Waits;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeoutException;

/** An unpacked WildFly. Each server that it starts has one adapter and the {@link Relay}, and listens on no port. */
public record WildFly(Path home) {
    /** Deliveries at a time, bean instances and pooled connections. */
    static final int CONCURRENCY = 16;

    private static final Duration START_LIMIT = Duration.ofMinutes(3);
    private static final Duration START_PAUSE = Duration.ofMillis(100);

    /** Returns once the bean is deployed. */
    public Child start(String name, Adapter adapter, List<String> flags, Sandbox sandbox)
            throws IOException, InterruptedException, TimeoutException {
        Path base = Files.createTempDirectory(sandbox.folder(), "server-");
        adapter.archive().write(base.resolve("adapter.rar"), adapter);
        writeBean(base.resolve("relay.jar"), adapter);
        Path configuration = base.resolve("configuration");
        writeConfiguration(configuration, adapter);

        ProcessBuilder command = Jvm.command(flags);
        command.command()
                .addAll(List.of(
                        "-Dlogging.configuration="
                                + configuration.resolve("logging.properties").toUri(),
                        "-jar",
                        home.resolve("jboss-modules.jar").toString(),
                        "-mp",
                        home.resolve("modules").toString(),
                        "org.jboss.as.standalone",
                        "-Djboss.home.dir=" + home,
                        "-Djboss.server.base.dir=" + base));
        Child server = Child.start(name, command, sandbox);
        Path outcome = base.resolve("tmp/startup-marker");
        Waits.until(name + " to start", START_LIMIT, START_PAUSE, () -> {
            server.requireAlive();
            return outcome.toFile().length() > 0;
        });
        if (!Files.readString(outcome).startsWith("success")) {
            throw new IOException(name + " started with errors; its output is above");
        }
        return server;
    }

    private static void writeBean(Path jar, Adapter adapter) throws IOException {
        Map<String, Object> activation = new HashMap<>(adapter.activation());
        activation.put("destination", Relay.IN);
        activation.put("destinationType", "jakarta.jms.Queue");
        String properties = Descriptors.each(
                activation,
                "<activation-config-property><activation-config-property-name>%s</activation-config-property-name><activation-config-property-value>%s</activation-config-property-value></activation-config-property>"
                        ::formatted);
        try (FileSystem archive = Descriptors.newArchive(jar)) {
            Descriptors.copy(archive.getPath(Relay.class.getName().replace('.', '/') + ".class"));
            Descriptors.write(archive.getPath("META-INF", "ejb-jar.xml"), Map.of("properties", properties));
        }
    }

    private static void writeConfiguration(Path folder, Adapter adapter) throws IOException {
        String properties =
                Descriptors.each(adapter.properties(), "<config-property name=\"%s\">%s</config-property>"::formatted);
        Descriptors.copy(folder.resolve("logging.properties"));
        Descriptors.write(
                folder.resolve("standalone.xml"),
                Map.of(
                        "properties",
                        properties,
                        "managedFactory",
                        adapter.managedFactory(),
                        "factory",
                        Relay.FACTORY,
                        "concurrency",
                        CONCURRENCY));
    }
}
