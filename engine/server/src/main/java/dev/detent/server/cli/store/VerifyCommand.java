package dev.detent.server.cli.store;

import dev.detent.admin.Progress;
import dev.detent.runtime.backup.Contents;
import dev.detent.runtime.backup.StoppedStore;
import dev.detent.runtime.backup.Verdict;
import dev.detent.server.cli.Exit;
import dev.detent.server.cli.Output;
import dev.detent.server.cli.access.DataFolder;
import dev.detent.store.FolderDisk;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "verify",
        description = {
            "Check a stopped engine's data folder, or a backup, without changing it.",
            "Names each damaged place and what is lost. Exits with 0 if all is whole, with 6 if there is damage but"
                    + " no loss, and with 7 if messages or records are lost."
        })
public final class VerifyCommand implements Callable<Integer> {
    @Option(names = "--data", paramLabel = "DIR", description = "The data folder or backup. Default: ./data")
    private Path data = DataFolder.DEFAULT;

    @Option(
            names = "--salvage",
            paramLabel = "NEW",
            description = "Also make a data folder from all that is whole, in this new or empty folder.")
    private @Nullable Path salvage;

    @Override
    public Integer call() throws IOException {
        try (Progress progress = Progress.shown();
                StoppedStore store = Stores.open(
                        data, "Stop it first, or take a backup, which checks each live message.", progress)) {
            Verdict verdict = salvage == null
                    ? store.verify()
                    : store.salvageInto(FolderDisk.made(salvage), Stores.segmentBytes(data));
            Contents contents = store.contents();
            String kind = contents.takenAt() == null ? "" : ", a backup of " + contents.takenAt() + ",";
            Output.line(Stores.name(data) + kind + " is " + summary(verdict, Stores.describe(contents)));
            if (salvage != null) {
                Output.line("Salvaged into " + Stores.name(salvage) + ". Its engine will flag each message as a"
                        + " possible repeat, and start held: " + Stores.held(salvage));
            } else if (!verdict.isWhole()) {
                Output.line("Add --salvage NEW to make a new data folder from all that is whole.");
            }
            return (verdict.isWhole() ? Exit.DONE : verdict.isComplete() ? Exit.DAMAGED : Exit.LOST).code;
        }
    }

    private static String summary(Verdict verdict, String contents) {
        if (verdict.isComplete()) {
            return (verdict.isWhole() ? "whole" : "damaged, but nothing is lost") + ". It has " + contents + ".";
        }
        return "damaged. Lost messages: " + verdict.lostMessages() + (verdict.recordsLost() ? ", and perhaps more" : "")
                + ". What is left has " + contents + ".";
    }
}
