package dev.detent.server.cli;

import dev.detent.runtime.backup.Contents;
import dev.detent.runtime.backup.StoppedStore;
import dev.detent.store.FolderDisk;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.UUID;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "restore",
        description = {
            "Make a new data folder from a backup.",
            "Its engine starts held until `detent release`, and flags its messages as possible repeats."
        })
final class RestoreCommand implements Callable<Integer> {
    @Option(names = "--data", paramLabel = "DIR", description = "A new or empty folder. Default: ./data")
    private Path data = DataFolder.DEFAULT;

    @Parameters(paramLabel = "BACKUP", description = "A backup, or a copy of a stopped engine's data folder.")
    private Path source = Path.of("");

    @Override
    public Integer call() throws IOException {
        try (StoppedStore backup = Stores.open(source, "Use `detent backup` to copy a running engine.")) {
            UUID store = backup.restoreInto(FolderDisk.made(data), Stores.segmentBytes(data));
            Contents contents = backup.contents();
            Instant takenAt = contents.takenAt();
            Output.line("Restored " + Stores.describe(contents) + (takenAt == null ? "" : " as of " + takenAt)
                    + " into " + Stores.name(data) + ", as the new store " + store + ".");
            Output.line("Its engine will start held: " + Stores.held(data));
        }
        return Exit.DONE.code;
    }
}
