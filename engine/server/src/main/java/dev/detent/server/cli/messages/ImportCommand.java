package dev.detent.server.cli.messages;

import dev.detent.admin.Progress;
import dev.detent.jms.AdminClient;
import dev.detent.jms.RawMessages;
import dev.detent.jms.error.Failures;
import dev.detent.server.cli.Converters;
import dev.detent.server.cli.Exit;
import dev.detent.server.cli.Failure;
import dev.detent.server.cli.Output;
import dev.detent.server.cli.Termination;
import dev.detent.server.cli.Text;
import dev.detent.server.cli.access.AdminOptions;
import dev.detent.server.cli.access.LocalQueue;
import dev.detent.server.messagefile.FiledMessage;
import dev.detent.server.messagefile.MessageReader;
import dev.detent.wire.Address;
import dev.detent.wire.Id;
import jakarta.jms.JMSException;
import jakarta.jms.TransactionRolledBackException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "import",
        description = {
            "Put the messages of an exported file on a queue of a running engine, with their IDs and in their order.",
            "The whole file is checked first. If the import stops, it says how far it got."
        },
        footer = {"%nExample:", "  detent import --queue orders orders.jsonl"})
public final class ImportCommand implements Callable<Integer> {
    private static final int DEFAULT_BATCH = 1000;
    private static final int BYTES_PER_TRANSACTION = 8 << 20;

    @Parameters(paramLabel = "FILE", description = "A file that `detent export` wrote.")
    private Path file = Path.of("");

    @Option(
            names = {"-q", "--queue"},
            paramLabel = "NAME",
            required = true,
            description = "The queue.")
    private String queue = "";

    @Option(names = "--skip", paramLabel = "N", description = "Pass over the first N messages, to finish an import.")
    private long skip;

    @Option(
            names = "--batch",
            paramLabel = "N",
            converter = Converters.Count.class,
            description = "The most messages in one transaction. Default: " + DEFAULT_BATCH
                    + ", or 1 where a limit such as MAXDEPTH applies")
    private @Nullable Long batch;

    @Option(names = "--no-expiry", description = "Drop each message's time to live, which otherwise starts again.")
    private boolean noExpiry;

    @Mixin
    private AdminOptions engine = new AdminOptions();

    @Override
    public Integer call() throws JMSException, IOException {
        Address target = LocalQueue.addressOf(queue);
        if (!Files.readAttributes(file, BasicFileAttributes.class).isRegularFile()) {
            throw new Failure(Exit.FAILED, file + " is not a plain file. It must be one, since it is read twice.");
        }
        try (AdminClient admin = engine.open();
                Progress progress = Progress.shown()) {
            long total = check(progress);
            if (skip < 0 || skip > total) {
                throw new Failure(Exit.USAGE, "--skip must be from 0 to " + total + ", the number of messages.");
            }
            progress.stage("Importing", total - skip, "messages");
            new Transactions(admin.rawMessages(), target, total, progress).run();
            Output.line(Text.line("Imported " + Text.count(total - skip, "message") + " to the " + target + "."));
        }
        return Exit.DONE.code;
    }

    private long check(Progress progress) {
        progress.stage("Checking the file", Progress.UNKNOWN, "messages");
        try {
            return MessageReader.read(file, message -> progress.advance(1));
        } catch (IOException e) {
            throw new Failure(Exit.FAILED, Failure.clause(e) + ". Nothing was imported.");
        }
    }

    /** Sends the file, and knows at each moment how much of it is committed. */
    private final class Transactions {
        private final Future<Void> signal = Termination.signalled();
        private final RawMessages messages;
        private final Address target;
        private final long total;
        private final Progress progress;
        private long read;
        private long committed = skip;
        private long uncommittedBytes;
        private boolean batchRefused;

        /** The rest of the file must wait for the next reading, which starts at the refused batch. */
        private boolean mustReread;

        /** A message that shows whether its transaction committed: if possible, one that a restart would keep. */
        private @Nullable Id witness;

        Transactions(RawMessages messages, Address target, long total, Progress progress) {
            this.messages = messages;
            this.target = target;
            this.total = total;
            this.progress = progress;
        }

        void run() {
            do {
                readFile();
            } while (mustReread);
        }

        private void readFile() {
            read = 0;
            uncommittedBytes = 0;
            mustReread = false;
            try {
                MessageReader.read(file, this::send);
            } catch (IOException | OutOfMemoryError e) {
                throw stopped(Failure.clause(e));
            }
            if (read != total) {
                throw stopped(file + " changed while it was read");
            }
        }

        private void send(FiledMessage message) {
            if (++read <= committed || mustReread) {
                return;
            }
            if (signal.isDone()) {
                throw stopped("The import was interrupted");
            }
            byte[] encoded = message.encodeFor(target, !noExpiry);
            try {
                messages.send(encoded, target, message.header().persistent());
            } catch (JMSException e) {
                if (retriesOneByOne()) {
                    return;
                }
                throw stopped("At message " + read + ": " + Failure.clause(e));
            }
            if (read == committed + 1 || message.header().persistent()) {
                witness = message.header().id();
            }
            uncommittedBytes += encoded.length;
            if (read == total || read - committed >= batchSize() || uncommittedBytes >= BYTES_PER_TRANSACTION) {
                commit();
            }
        }

        private long batchSize() {
            if (batch != null) {
                return batch;
            }
            return !batchRefused && messages.mayShareCommit(target) ? DEFAULT_BATCH : 1;
        }

        private void commit() {
            try {
                Commit.attempt(messages::commit);
            } catch (JMSException e) {
                if (e instanceof TransactionRolledBackException && retriesOneByOne()) {
                    return;
                }
                if (!Failures.OUTCOME_UNKNOWN.equals(e.getErrorCode())) {
                    throw stopped(Failure.clause(e));
                }
                throw new Failure(
                        Exit.FAILED,
                        Failure.clause(e) + ". " + outcome() + ", and either all or none of the next "
                                + (read - committed) + ". If " + witness + " has reached the queue, go on with --skip "
                                + read + ", and if not, with --skip " + committed + ".");
            }
            progress.advance(read - committed);
            committed = read;
            uncommittedBytes = 0;
        }

        /** A batch that the user did not ask for must not keep out messages that would pass alone. */
        private boolean retriesOneByOne() {
            if (batch != null || read - committed == 1) {
                return false;
            }
            try {
                messages.rollback();
            } catch (JMSException lost) {
                return false;
            }
            batchRefused = true;
            mustReread = true;
            return true;
        }

        private Failure stopped(String cause) {
            return new Failure(Exit.FAILED, cause + ". " + outcome() + ". Go on with --skip " + committed + ".");
        }

        private String outcome() {
            return "The first " + committed + " of " + total + " messages are imported";
        }
    }
}
