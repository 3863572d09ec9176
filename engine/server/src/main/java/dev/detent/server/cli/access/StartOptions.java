package dev.detent.server.cli.access;

import dev.detent.wire.settings.Registry;
import dev.detent.wire.settings.Settings;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What an engine is started with. */
public final class StartOptions {
    @Option(names = "--data", paramLabel = "DIR", description = "The data folder. Default: ./data")
    private @Nullable Path data;

    @Option(names = "--bind", paramLabel = "HOST", description = "The address to listen on. Default: 127.0.0.1")
    private @Nullable String bind;

    @Option(names = "--port", paramLabel = "PORT", description = "For clients; 0 picks a free one. Default: 7414")
    private @Nullable String port;

    @Option(
            names = "--http-port",
            paramLabel = "PORT",
            description = "For the console, API and probes; 0 is off. Default: 7415")
    private @Nullable String httpPort;

    @Option(names = "--set", paramLabel = "KEY=VALUE", description = "A setting, such as name=orders. Repeatable.")
    private Map<String, String> set = new LinkedHashMap<>();

    public Path data() {
        return Objects.requireNonNullElse(data, DataFolder.DEFAULT);
    }

    public boolean namesFolder() {
        return data != null;
    }

    public boolean setsAnything() {
        return !given().isEmpty();
    }

    public Settings settings() {
        return Settings.load(given(), "the command line", data());
    }

    public Map<String, String> given() {
        Map<String, String> given = new LinkedHashMap<>(set);
        override(given, Registry.BIND.name(), bind);
        override(given, Registry.PORT.name(), port);
        override(given, Registry.HTTP_PORT.name(), httpPort);
        return given;
    }

    private static void override(Map<String, String> given, String name, @Nullable String value) {
        if (value != null) {
            given.put(name, value);
        }
    }
}
