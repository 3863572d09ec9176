package dev.detent.server.cli.store;

import dev.detent.admin.Progress;
import dev.detent.jms.AdminClient;
import dev.detent.runtime.backup.Backup;
import dev.detent.runtime.backup.StoppedStore;
import dev.detent.server.cli.Exit;
import dev.detent.server.cli.Failure;
import dev.detent.server.cli.Output;
import dev.detent.server.cli.access.AdminOptions;
import dev.detent.server.cli.access.EngineStatus;
import dev.detent.store.FolderDisk;
import jakarta.jms.JMSException;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "backup",
        description = {
            "Copy a running or stopped engine's messages and definitions into a new folder.",
            "The copy has all that was confirmed before the command began. Settings files are not part of it."
        })
public final class BackupCommand implements Callable<Integer> {
    @Mixin
    private AdminOptions engine = new AdminOptions();

    @Parameters(paramLabel = "BACKUP", description = "A new or empty folder.")
    private Path target = Path.of("");

    @Override
    public Integer call() throws IOException, JMSException {
        AdminClient running = engine.openIfRunning();
        Backup backup = running == null ? ofStopped() : ofRunning(running);
        Output.line("Backed up " + Stores.describe(backup.contents()) + " to " + Stores.name(target) + " ("
                + backup.bytes() + " bytes).");
        return Exit.DONE.code;
    }

    private Backup ofStopped() throws IOException {
        String advice = "It is embedded or does not answer, so it must be stopped for a backup.";
        try (Progress progress = Progress.shown();
                StoppedStore store = Stores.open(engine.data(), advice, progress)) {
            return store.backUpInto(FolderDisk.made(target), Instant.now());
        }
    }

    private Backup ofRunning(AdminClient admin) throws IOException, JMSException {
        try (admin;
                Progress progress = Progress.shown()) {
            Map<String, String> facts = EngineStatus.of(admin);
            UUID store = UUID.fromString(Objects.requireNonNull(facts.get("STORE")));
            progress.stage("Copying", Long.parseLong(facts.getOrDefault("MESSAGES", "0")), "messages");
            return Backup.take(FolderDisk.made(target), store, Instant.now(), progress, number -> {
                try {
                    return admin.backupPart(number);
                } catch (JMSException e) {
                    throw new IOException("No backup was made: " + Failure.clause(e) + ".", e);
                }
            });
        }
    }
}
