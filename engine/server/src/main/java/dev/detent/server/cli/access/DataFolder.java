package dev.detent.server.cli.access;

import dev.detent.jms.AdminClient;
import dev.detent.jms.error.NoActiveMember;
import dev.detent.server.RunningEngine;
import dev.detent.server.Server;
import dev.detent.server.cli.Exit;
import dev.detent.server.cli.Failure;
import dev.detent.store.FolderLockedException;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.settings.Registry;
import dev.detent.wire.settings.Settings;
import jakarta.jms.JMSException;
import java.io.IOException;
import java.net.BindException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Finds or starts the engine of a data folder. */
public final class DataFolder {
    public static final Path DEFAULT = Path.of("data");

    private DataFolder() {}

    public static RunningEngine engineOf(Path data) {
        String advice = " Start one with `detent start`, or name its folder with --data.";
        String absent = "No engine is running on " + data.toAbsolutePath();
        RunningEngine engine = lastEngineOf(data);
        if (engine == null) {
            throw new Failure(Exit.UNREACHABLE, absent + "." + advice);
        }
        try {
            return verified(engine);
        } catch (JMSException e) {
            throw new Failure(
                    Exit.UNREACHABLE,
                    absent + ": the last one did not stop cleanly, or does not answer at "
                            + Registry.URL.type().printer().apply(engine.url()) + " (" + Failure.clause(e) + ")."
                            + advice);
        }
    }

    /** Null also for one that does not answer, which the folder's lock then protects. */
    public static @Nullable RunningEngine engineIfRunning(Path data) {
        RunningEngine engine = lastEngineOf(data);
        try {
            return engine == null ? null : verified(engine);
        } catch (JMSException e) {
            return null;
        }
    }

    public static Failure stoppedMember(Path data) {
        return new Failure(
                Exit.UNREACHABLE,
                "No engine is running on " + data.toAbsolutePath()
                        + ", and a member of a failover group has no store of its own to open."
                        + " Start it, or name another member with --data or --url.");
    }

    public static Server start(Path data, Settings settings) {
        try {
            return Server.start(data, settings);
        } catch (FolderLockedException | BindException e) {
            throw new Failure(Exit.IN_USE, Failure.clause(e) + ".");
        } catch (IOException e) {
            throw new Failure(
                    Exit.FAILED, "Cannot open the data folder " + data.toAbsolutePath() + ": " + Failure.clause(e));
        }
    }

    private static @Nullable RunningEngine lastEngineOf(Path data) {
        try {
            return RunningEngine.read(data);
        } catch (NoSuchFileException e) {
            return null;
        } catch (IOException e) {
            throw new Failure(
                    Exit.UNREACHABLE,
                    "Cannot read the engine's address: " + Failure.clause(e)
                            + ". Run this as the user who started the engine.");
        }
    }

    /** The port of a killed engine may since have gone to another, which will not know the token. */
    private static RunningEngine verified(RunningEngine engine) throws JMSException {
        String atOnce = engine.urlWith(Registry.TRM_LINGER.name() + "=0"); // The command itself waits for a takeover.
        try (AdminClient admin = new AdminClient(atOnce, engine.token())) {
            admin.execute(AdminCommand.display(AdminCommand.Subject.ENGINE, ""));
            return engine;
        } catch (JMSException e) {
            if (e.getCause() instanceof NoActiveMember standby
                    && !standby.members().isEmpty()) {
                return engine;
            }
            throw e;
        }
    }
}
