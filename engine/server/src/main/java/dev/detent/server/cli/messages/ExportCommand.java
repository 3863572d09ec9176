package dev.detent.server.cli.messages;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.detent.admin.Progress;
import dev.detent.jms.AdminClient;
import dev.detent.jms.RawMessages;
import dev.detent.server.cli.Exit;
import dev.detent.server.cli.Failure;
import dev.detent.server.cli.Output;
import dev.detent.server.cli.Text;
import dev.detent.server.cli.access.AdminOptions;
import dev.detent.server.cli.access.LocalQueue;
import dev.detent.server.messagefile.MessageWriter;
import dev.detent.store.FolderDisk;
import dev.detent.wire.AdminCommand.Verb;
import dev.detent.wire.Parcel;
import jakarta.jms.JMSException;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "export",
        description = {
            "Copy a queue's messages to a file of JSON Lines. They stay on the queue.",
            "Exits with 5 if the file may lack some, such as those that consumers hold."
        },
        footer = {"%nExample:", "  detent export --queue orders orders.jsonl"})
public final class ExportCommand implements Callable<Integer> {
    @Parameters(paramLabel = "FILE", description = "The new file, which only its owner can read.")
    private Path file = Path.of("");

    @Option(
            names = {"-q", "--queue"},
            paramLabel = "NAME",
            required = true,
            description = "The local queue.")
    private String queue = "";

    @Option(
            names = {"-s", "--selector"},
            paramLabel = "SELECTOR",
            description = "Only the messages that match.")
    private @Nullable String selector;

    @Option(names = "--overwrite", description = "Replace the file, once the new one is complete.")
    private boolean overwrite;

    @Mixin
    private AdminOptions engine = new AdminOptions();

    @Override
    public Integer call() throws JMSException {
        if (Files.exists(file, NOFOLLOW_LINKS) && !(overwrite && Files.isRegularFile(file, NOFOLLOW_LINKS))) {
            throw new Failure(
                    Exit.FAILED,
                    file + (overwrite ? " is not a plain file." : " exists. Use --overwrite to replace it."));
        }
        List<String> gaps = engine.connect(Verb.DISPLAY, this::export);
        if (!gaps.isEmpty()) {
            throw new Failure(Exit.INCOMPLETE, "The file may lack messages: " + String.join("; ", gaps) + ".");
        }
        return Exit.DONE.code;
    }

    private List<String> export(AdminClient admin) throws JMSException {
        LocalQueue before = LocalQueue.find(admin, queue);
        long exported;
        try (Progress progress = Progress.shown()) {
            progress.stage("Exporting", selector == null ? before.count("CURDEPTH") : Progress.UNKNOWN, "messages");
            exported = save(admin.rawMessages().browse(before.address(), selector), before, progress);
        } catch (IOException e) {
            throw new Failure(Exit.FAILED, "Cannot write " + file + ": " + Failure.clause(e) + ".");
        }
        Output.line(Text.line("Exported " + Text.count(exported, "message") + " to " + file + "."));
        return gaps(before, LocalQueue.find(admin, queue), exported);
    }

    /** The file gets its name only when it is whole and on the disk. */
    private long save(RawMessages.Cursor messages, LocalQueue source, Progress progress)
            throws IOException, JMSException {
        Path folder = Objects.requireNonNull(file.toAbsolutePath().getParent()).toRealPath();
        Path draft = Files.createTempFile(folder, ".detent-export", null); // For its owner only.
        draft.toFile().deleteOnExit();
        long count;
        try (FileOutputStream out = new FileOutputStream(draft.toFile())) {
            MessageWriter writer = new MessageWriter(
                    out, source.address(), selector, Instant.now().truncatedTo(ChronoUnit.SECONDS));
            for (Parcel next = messages.next(); next != null; next = messages.next()) {
                writer.write(next.message(), next.deliveryCount());
                progress.advance(1);
            }
            count = writer.finish();
            out.getFD().sync();
        }
        if (overwrite) {
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        } else {
            Files.move(draft, file);
        }
        new FolderDisk(folder).sync();
        return count;
    }

    private List<String> gaps(LocalQueue before, LocalQueue after, long exported) {
        boolean changed = Stream.of("ENQUEUED", "CURDEPTH").anyMatch(key -> before.count(key) != after.count(key));
        long held = Math.max(before.count("HELD"), after.count("HELD"));
        long delayed = Math.max(before.count("DELAYED"), after.count("DELAYED"));
        boolean canBeCounted = !changed && (selector == null || selector.isBlank());
        long missing = after.count("CURDEPTH") - exported;
        List<String> gaps = new ArrayList<>();
        if (changed) {
            gaps.add("the queue changed meanwhile");
        }
        if (canBeCounted && missing > 0) {
            gaps.add(missing + " of the queue's " + after.count("CURDEPTH") + " could not be seen");
        }
        if (!canBeCounted || missing > 0) {
            note(held, "held by consumers or transactions", gaps);
            note(delayed, "delayed", gaps);
        }
        note(after.count("UNCOM"), "sent and not committed", gaps);
        return gaps;
    }

    private static void note(long count, String state, List<String> gaps) {
        if (count > 0) {
            gaps.add(count + (count == 1 ? " is " : " are ") + state);
        }
    }
}
