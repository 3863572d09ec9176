package dev.detent.server.cli.store;

import dev.detent.admin.Progress;
import dev.detent.runtime.backup.Contents;
import dev.detent.runtime.backup.StoppedStore;
import dev.detent.server.cli.Exit;
import dev.detent.server.cli.Output;
import dev.detent.server.cli.access.DataFolder;
import dev.detent.wire.settings.Registry;
import dev.detent.wire.settings.Settings;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "restore",
        description = {
            "Make a new store, of any kind, from a backup.",
            "Its engine starts held until `detent release`, and flags its messages as possible repeats."
        })
public final class RestoreCommand implements Callable<Integer> {
    @Option(names = "--data", paramLabel = "DIR", description = "A new or empty folder. Default: ./data")
    private Path data = DataFolder.DEFAULT;

    @Option(
            names = "--set",
            paramLabel = "KEY=VALUE",
            description = "A setting of the store, such as store=jdbc, as for `detent start`. Repeatable.")
    private Map<String, String> set = new LinkedHashMap<>();

    @Parameters(paramLabel = "BACKUP", description = "A backup, or a copy of a stopped engine's data folder.")
    private Path source = Path.of("");

    @Override
    public Integer call() throws IOException {
        Settings settings = Settings.load(set, "the command line", data);
        try (Progress progress = Progress.shown();
                StoppedStore backup = Stores.open(source, "Use `detent backup` to copy a running engine.", progress)) {
            UUID store = backup.restoreInto(Stores.claim(data, settings));
            Contents contents = backup.contents();
            Instant takenAt = contents.takenAt();
            Output.line("Restored " + Stores.describe(contents) + (takenAt == null ? "" : " as of " + takenAt)
                    + " into "
                    + (Registry.sharesStore(settings) ? "the " + settings.get(Registry.STORE) + " store of " : "")
                    + Stores.name(data) + ", as the new store " + store + ".");
            Output.line("Its engine will start held: " + Stores.held(data));
        }
        return Exit.DONE.code;
    }
}
