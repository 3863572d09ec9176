package dev.detent.server.cli;

import dev.detent.jms.AdminClient;
import dev.detent.server.RunningEngine;
import dev.detent.server.Server;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.settings.Registry;
import dev.detent.wire.settings.Settings;
import jakarta.jms.JMSException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Option;

/** Which engine an administrative command is for. A stopped one is opened for as long as the command takes. */
final class AdminOptions {
    /** A port that no client knows and no start-up script, whatever the folder's own settings say. */
    private static final Map<String, String> OUT_OF_SIGHT = Map.of(
            Registry.BIND.name(),
            "127.0.0.1",
            Registry.PORT.name(),
            "0",
            Registry.HTTP_PORT.name(),
            "0",
            Registry.STARTUP_SCRIPT.name(),
            "");

    /** A command's use of its connection. */
    interface Work<T> {
        T run(AdminClient admin) throws JMSException;
    }

    @Option(
            names = "--data",
            paramLabel = "DIR",
            description = "The data folder of a running or stopped engine. Default: ./data")
    private Path data = DataFolder.DEFAULT;

    List<Map<String, String>> execute(AdminCommand command) throws JMSException {
        return connect(command.verb(), admin -> admin.execute(command));
    }

    /** Only a definition makes a new store, so that a mistyped folder does not pass for an empty engine. */
    <T> T connect(AdminCommand.Verb verb, Work<T> work) throws JMSException {
        ConsoleLog.showWarningsOnly();
        RunningEngine running = DataFolder.engineIfRunning(data);
        if (running != null) {
            return run(work, running);
        }
        boolean isNew = !Files.exists(data.resolve(DataFolder.STORE_FILE));
        if (isNew && verb != AdminCommand.Verb.DEFINE) {
            throw new Failure(
                    Exit.UNREACHABLE, data.toAbsolutePath() + " is not an engine's data folder. Name one with --data.");
        }
        try (Server server = DataFolder.start(data, Settings.load(OUT_OF_SIGHT, "the command line", data))) {
            if (isNew) {
                Output.line(
                        "Made a new store in " + Text.line(data.toAbsolutePath().toString()));
            }
            return run(work, server.access());
        }
    }

    private static <T> T run(Work<T> work, RunningEngine engine) throws JMSException {
        try (AdminClient admin = new AdminClient(engine.url(), engine.token())) {
            return work.run(admin);
        }
    }
}
