package dev.detent.server.cli;

import dev.detent.jms.AdminClient;
import dev.detent.server.RunningEngine;
import dev.detent.wire.AdminCommand;
import jakarta.jms.JMSException;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** Finds the engine that runs on a data folder. */
final class DataFolder {
    static final Path DEFAULT = Path.of("data");

    private DataFolder() {}

    static RunningEngine engineOf(Path data) {
        String advice = " Start one with `detent start`, or name its folder with --data.";
        String absent = "No engine is running on " + data.toAbsolutePath();
        RunningEngine engine;
        try {
            engine = RunningEngine.read(data);
        } catch (NoSuchFileException e) {
            throw new Failure(Exit.UNREACHABLE, absent + "." + advice);
        } catch (IOException e) {
            throw new Failure(
                    Exit.UNREACHABLE,
                    "Cannot read the engine's address: " + Failure.clause(e)
                            + ". Run this as the user who started the engine.");
        }
        // The port of a killed engine may since have gone to another, which will not know the token.
        try (AdminClient admin = new AdminClient(engine.url(), engine.token())) {
            admin.execute(AdminCommand.display(AdminCommand.Subject.ENGINE, ""));
            return engine;
        } catch (JMSException e) {
            throw new Failure(
                    Exit.UNREACHABLE,
                    absent + ": the last one did not stop cleanly, or does not answer at " + engine.url() + " ("
                            + Failure.clause(e) + ")." + advice);
        }
    }
}
