package dev.detent.server.cli.engine;

import dev.detent.logging.Logging;
import dev.detent.runtime.Condition;
import dev.detent.server.Server;
import dev.detent.server.cli.Exit;
import dev.detent.server.cli.Failure;
import dev.detent.server.cli.Output;
import dev.detent.server.cli.Termination;
import dev.detent.server.cli.Text;
import dev.detent.server.cli.access.DataFolder;
import dev.detent.server.cli.access.StartOptions;
import dev.detent.server.cli.store.Stores;
import dev.detent.wire.Logbook;
import dev.detent.wire.settings.Registry;
import dev.detent.wire.settings.Settings;
import java.nio.file.Path;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.LinkedBlockingQueue;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "start",
        description = {
            "Run an engine in the foreground.",
            "Prints one line with its URL once clients can connect, and in a failover group one for each change of role. Logs"
                    + " to standard error. SIGTERM or Ctrl-C stops it cleanly. JAVA_OPTS holds options for the JVM."
        })
public final class StartCommand implements Runnable {
    private static final Logbook LOG = Logbook.of(StartCommand.class);

    @Mixin
    private StartOptions options = new StartOptions();

    @Override
    public void run() {
        Path data = options.data();
        Settings settings = Logging.follow(options::settings);
        CompletableFuture<Void> signalled = Termination.signalled();
        Server server = DataFolder.start(data, settings);
        try {
            try (server) {
                server.engine().onStopCommand(() -> signalled.complete(null));
                LOG.write(
                        "DET2001I",
                        "Started on " + data.toAbsolutePath() + " as process "
                                + ProcessHandle.current().pid());
                announceRoles(
                        server, settings.get(Registry.NAME), CompletableFuture.anyOf(signalled, server.stopped()));
            }
            server.stopped().join(); // The last sync can fail too.
            LOG.write("DET2002I", "Stopped cleanly");
        } catch (CompletionException e) {
            throw new Failure(
                    Exit.FAILED,
                    "The engine stopped: " + Failure.clause(Objects.requireNonNullElse(e.getCause(), e))
                            + ". Remove the cause and start it again; it will recover what it had confirmed.");
        }
    }

    /** Prints from this thread, since a full pipe must not hold up the engine. */
    private void announceRoles(Server server, String name, CompletableFuture<?> end) {
        BlockingQueue<Condition> changes = new LinkedBlockingQueue<>();
        if (server.engine().sharesStore()) {
            changes.add(Condition.STANDBY); // It may be active already.
        }
        server.engine().watch(active -> changes.add(server.engine().condition()));
        CompletableFuture<?> unused = end.whenComplete((done, fault) -> changes.add(Condition.STOPPED));
        try {
            Condition said = Condition.STOPPED;
            for (Condition now; (now = changes.take()) != Condition.STOPPED; said = now) {
                if (now == said) {
                    continue;
                }
                String held = now == Condition.HELD ? "The engine is held: " + Stores.held(options.data()) + "\n" : "";
                String role = now == Condition.STANDBY ? "a standby" : "ready";
                Logging.flush();
                announce(held + "Engine " + Text.line(name) + " is " + role + " at " + server.url());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** Standard output may be a file on a full disk, which only a running engine can drain. */
    private static void announce(String line) {
        try {
            Output.line(line);
        } catch (Failure e) {
            LOG.write("DET2013W", "The engine's role was not printed. " + e.getMessage());
        }
    }
}
