package dev.detent.it.servers.site;

import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.Map;
import java.util.stream.Stream;
import org.awaitility.core.ConditionFactory;

/**
 * An application server, its engine and a database. The system property {@code site}, such as {@code liberty-hosted},
 * says which; all that they write is in the folder of that name in {@code target}.
 */
public final class Site {
    /** The longest wait for anything. Only a failing test waits so long. */
    public static final Duration PATIENCE = Duration.ofMinutes(3);

    static final String LOOPBACK = "127.0.0.1";

    private static final String NAME = System.getProperty("site");
    private static final Path FOLDER = emptied(Path.of("target", NAME).toAbsolutePath());

    public static final Engine ENGINE = new Engine(FOLDER.resolve("engine"), NAME.endsWith("-hosted"));
    public static final Database DATABASE = new Database(FOLDER.resolve("database"));
    public static final AppServer SERVER = server(NAME.substring(0, NAME.indexOf('-')));

    private Site() {}

    public static ConditionFactory patiently(String awaited) {
        return await(awaited).atMost(PATIENCE).pollDelay(Duration.ZERO).pollInterval(Duration.ofMillis(100));
    }

    private static AppServer server(String product) {
        Page page = page(product);
        Path servers = Path.of("target", "servers").toAbsolutePath();
        return switch (product) {
            case "liberty" -> new Liberty(servers.resolve("wlp"), FOLDER, page);
            case "javax" -> new JavaxLiberty(servers.resolve("wlp"), FOLDER, page("liberty"), page);
            case "wildfly" ->
                new WildFly(servers.resolve("wildfly-" + System.getProperty("wildfly.version")), FOLDER, page);
            case "payara" -> new Payara(servers.resolve("payara6"), FOLDER, page);
            default -> throw new IllegalArgumentException("No such server: " + product);
        };
    }

    private static Page page(String name) {
        String rar = System.getProperty("rar");
        return new Page(
                Path.of("../../docs", name + ".md"),
                Map.of(
                        "/opt/detent/" + Path.of(rar).getFileName(),
                        rar,
                        "/var/lib/detent",
                        ENGINE.data().toString(),
                        "7414",
                        String.valueOf(ENGINE.port())));
    }

    private static Path emptied(Path folder) {
        try (Stream<Path> old = Files.walk(Files.createDirectories(folder))) {
            for (Path path : old.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(path);
            }
            return Files.createDirectory(folder);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
