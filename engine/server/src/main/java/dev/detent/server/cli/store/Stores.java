package dev.detent.server.cli.store;

import dev.detent.admin.Progress;
import dev.detent.logging.Logging;
import dev.detent.runtime.MemberFolder;
import dev.detent.runtime.backup.Contents;
import dev.detent.runtime.backup.NewStores;
import dev.detent.runtime.backup.StoppedStore;
import dev.detent.server.cli.Exit;
import dev.detent.server.cli.Failure;
import dev.detent.server.cli.Output;
import dev.detent.server.cli.Text;
import dev.detent.server.cli.access.DataFolder;
import dev.detent.store.FolderDisk;
import dev.detent.store.FolderLockedException;
import dev.detent.store.shared.NewStore;
import dev.detent.wire.settings.Registry;
import dev.detent.wire.settings.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** What the commands that read or make a whole store have in common. */
public final class Stores {
    private Stores() {}

    /** Opens a stopped engine's folder or a backup. What is wrong with it goes to standard output as it is found. */
    public static StoppedStore open(Path folder, String adviceIfInUse, Progress progress) throws IOException {
        Logging.showWarningsOnly();
        if (!Files.isDirectory(folder)) {
            throw new Failure(Exit.UNREACHABLE, folder.toAbsolutePath() + " is not a folder.");
        }
        if (MemberFolder.is(folder)) {
            throw DataFolder.stoppedMember(folder);
        }
        try {
            return new StoppedStore(FolderDisk.readOnly(folder), finding -> Output.line(Text.line(finding)), progress);
        } catch (FolderLockedException e) {
            throw new Failure(Exit.IN_USE, "An engine has " + folder.toAbsolutePath() + ". " + adviceIfInUse);
        }
    }

    static int segmentBytes(Path data) {
        return Settings.load(Map.of(), "the command line", data).get(Registry.SEGMENT_SIZE);
    }

    static String describe(Contents contents) {
        return Text.count(contents.messages(), "message")
                + (contents.branches() == 0 ? "" : " and " + contents.branches() + " in-doubt XA branch")
                + (contents.branches() > 1 ? "es" : "");
    }

    public static String name(Path folder) {
        return Text.line(folder.toAbsolutePath().toString());
    }

    /** Says what a held engine waits for. */
    public static String held(Path data) {
        return held("--data " + name(data));
    }

    public static String held(String engineOption) {
        return "it was restored or salvaged, and admits only administrators until `detent release " + engineOption
                + "`.";
    }

    public static NewStore claim(Path data, Settings settings) throws IOException {
        try {
            return NewStores.claim(data, settings);
        } catch (FolderLockedException e) {
            throw new Failure(Exit.IN_USE, Failure.clause(e) + ".");
        }
    }
}
