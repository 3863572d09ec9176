package dev.detent.server.cli;

import static java.lang.System.Logger.Level.INFO;

import dev.detent.server.Server;
import dev.detent.wire.settings.Registry;
import dev.detent.wire.settings.Setting;
import dev.detent.wire.settings.Settings;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "start",
        description = {
            "Run an engine in the foreground.",
            "Prints one line with its URL once clients can connect, and logs to standard error. SIGTERM or Ctrl-C"
                    + " stops it cleanly. JAVA_OPTS holds options for the JVM."
        })
final class StartCommand implements Runnable {
    private static final System.Logger LOG = System.getLogger(StartCommand.class.getName());

    @Option(names = "--data", paramLabel = "DIR", description = "The data folder, made if missing. Default: ./data")
    private Path data = DataFolder.DEFAULT;

    @Option(names = "--bind", paramLabel = "HOST", description = "The address to listen on. Default: 127.0.0.1")
    private @Nullable String bind;

    @Option(names = "--port", paramLabel = "PORT", description = "For clients; 0 picks a free one. Default: 7414")
    private @Nullable String port;

    @Option(names = "--http-port", paramLabel = "PORT", description = "For GET /health; 0 is off. Default: 7415")
    private @Nullable String httpPort;

    @Option(names = "--set", paramLabel = "KEY=VALUE", description = "A setting, such as name=orders. Repeatable.")
    private Map<String, String> given = new LinkedHashMap<>();

    @Override
    public void run() {
        override(Registry.BIND, bind);
        override(Registry.PORT, port);
        override(Registry.HTTP_PORT, httpPort);
        Settings settings = Settings.load(given, "the command line", data);
        CompletableFuture<Void> signalled = Termination.signalled();
        Server server = DataFolder.start(data, settings);
        try {
            try (server) {
                LOG.log(
                        INFO,
                        "Started on " + data.toAbsolutePath() + " as process "
                                + ProcessHandle.current().pid());
                Output.line("Engine " + Text.line(settings.get(Registry.NAME)) + " is ready at " + server.url());
                CompletableFuture.anyOf(signalled, server.stopped()).join();
            }
            server.stopped().join(); // The last sync can fail too.
            LOG.log(INFO, "Stopped cleanly");
        } catch (CompletionException e) {
            throw new Failure(
                    Exit.FAILED,
                    "The engine stopped: " + Failure.clause(Objects.requireNonNullElse(e.getCause(), e))
                            + ". Remove the cause and start it again; it will recover what it had confirmed.");
        }
    }

    private void override(Setting<?> setting, @Nullable String value) {
        if (value != null) {
            given.put(setting.name(), value);
        }
    }
}
