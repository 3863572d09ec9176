package dev.detent.server.cli;

import static java.lang.System.Logger.Level.INFO;

import dev.detent.server.Server;
import dev.detent.wire.settings.Registry;
import dev.detent.wire.settings.Settings;
import java.nio.file.Path;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "start",
        description = {
            "Run an engine in the foreground.",
            "Prints one line with its URL once clients can connect, and logs to standard error. SIGTERM or Ctrl-C"
                    + " stops it cleanly. JAVA_OPTS holds options for the JVM."
        })
final class StartCommand implements Runnable {
    private static final System.Logger LOG = System.getLogger(StartCommand.class.getName());

    @Mixin
    private StartOptions options = new StartOptions();

    @Override
    public void run() {
        Path data = options.data();
        Settings settings = options.settings();
        CompletableFuture<Void> signalled = Termination.signalled();
        Server server = DataFolder.start(data, settings);
        try {
            try (server) {
                LOG.log(
                        INFO,
                        "Started on " + data.toAbsolutePath() + " as process "
                                + ProcessHandle.current().pid());
                String held = server.isHeld() ? "The engine is held: " + Stores.held(data) + "\n" : "";
                Output.line(held + "Engine " + Text.line(settings.get(Registry.NAME)) + " is ready at " + server.url());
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
}
