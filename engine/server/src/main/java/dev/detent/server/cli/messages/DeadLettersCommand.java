package dev.detent.server.cli.messages;

import dev.detent.admin.Progress;
import dev.detent.jms.AdminClient;
import dev.detent.jms.RawMessages;
import dev.detent.server.cli.Converters;
import dev.detent.server.cli.Exit;
import dev.detent.server.cli.Failure;
import dev.detent.server.cli.JsonOption;
import dev.detent.server.cli.Output;
import dev.detent.server.cli.Text;
import dev.detent.server.cli.access.AdminOptions;
import dev.detent.server.cli.access.EngineStatus;
import dev.detent.server.cli.access.LocalQueue;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.AdminCommand.Subject;
import dev.detent.wire.AdminCommand.Verb;
import dev.detent.wire.Id;
import dev.detent.wire.Parcel;
import dev.detent.wire.Refusal;
import dev.detent.wire.admin.AdminResult;
import dev.detent.wire.admin.Administrator;
import dev.detent.wire.admin.Attribute;
import dev.detent.wire.admin.SystemObject;
import dev.detent.wire.message.DeadLetterProperties;
import dev.detent.wire.message.EncodedMessage;
import jakarta.jms.JMSException;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "dead-letters",
        description = "List dead letters, or send them back to where they came from.",
        footer = {
            "%nExample:",
            "  detent dead-letters redrive --selector \"" + DeadLetterProperties.ORIGIN + " = 'queue orders'\""
        })
public final class DeadLettersCommand {
    static final class Letters {
        @Option(
                names = {"-q", "--queue"},
                paramLabel = "NAME",
                description = "The queue that has them. Default: the engine's dead-letter queue")
        private @Nullable String queue;

        @Option(
                names = {"-s", "--selector"},
                paramLabel = "SELECTOR",
                description = "Only those that match.")
        private @Nullable String selector;

        LocalQueue queue(AdminClient admin) throws JMSException {
            if (queue != null) {
                return LocalQueue.find(admin, queue);
            }
            String named = Attribute.DEADQ.in(EngineStatus.of(admin));
            return LocalQueue.find(admin, named.isEmpty() ? SystemObject.DEAD_LETTER_QUEUE.objectName() : named);
        }
    }

    @Command(description = "Show each dead letter's ID, age since it was sent, size in bytes, origin and reason.")
    void list(
            @Mixin Letters letters,
            @Option(
                            names = {"-n", "--count"},
                            paramLabel = "N",
                            converter = Converters.Count.class,
                            description = "Show at most N. Default: all")
                    @Nullable
                    Long count,
            @Mixin AdminOptions engine,
            @Mixin JsonOption json)
            throws JMSException {
        long hidden = engine.connect(Verb.DISPLAY, admin -> {
            LocalQueue queue = letters.queue(admin);
            RawMessages.Cursor cursor = admin.rawMessages().browseStarts(queue.address(), letters.selector);
            long most = Objects.requireNonNullElse(count, Long.MAX_VALUE);
            if (json.isWanted()) {
                json.printEach(
                        () -> {
                            Letter letter = Letter.next(cursor);
                            return letter == null ? null : letter.toJson();
                        },
                        most);
            } else {
                print(cursor, most);
            }
            return queue.count("HELD");
        });
        if (hidden > 0) {
            String note = "Not shown: " + Text.count(hidden, "message") + " that consumers or transactions hold.";
            if (json.isWanted()) {
                System.err.println(note);
            } else {
                Output.line("\n" + note);
            }
        }
    }

    private record Letter(
            Id id,
            Duration age,
            long size,
            @Nullable Object origin,
            @Nullable Object reason) {
        static @Nullable Letter next(RawMessages.Cursor cursor) throws JMSException {
            Parcel next = cursor.next();
            if (next == null) {
                return null;
            }
            EncodedMessage letter = new EncodedMessage(next.message());
            Map<String, @Nullable Object> properties = letter.properties();
            // The sender's clock may be ahead of this one.
            Duration age = Duration.ofMillis(
                    Math.max(0, System.currentTimeMillis() - letter.header().sentAt()));
            return new Letter(
                    letter.header().id(),
                    age,
                    next.message().length - letter.dataOffset() + next.moreBytes(),
                    properties.get(DeadLetterProperties.ORIGIN),
                    properties.get(DeadLetterProperties.REASON));
        }

        Object toJson() {
            return JsonOption.object(
                    "ID", id, "AGE", age.toSeconds(), "SIZE", size, "ORIGIN", origin, "REASON", reason);
        }
    }

    private static void print(RawMessages.Cursor cursor, long most) throws JMSException {
        Letter next = Letter.next(cursor);
        row("ID", "AGE", "SIZE", "ORIGIN", "REASON");
        for (long shown = 0; next != null && shown < most; shown++, next = Letter.next(cursor)) {
            row(
                    next.id,
                    age(next.age),
                    next.size,
                    Objects.requireNonNullElse(next.origin, "-"),
                    Objects.requireNonNullElse(next.reason, "-"));
        }
    }

    /** The widths are fixed, so that a deep queue is printed as it is read. */
    private static void row(Object id, String age, Object size, Object origin, Object reason) {
        Output.line(Text.line(String.format(Locale.ROOT, "%-51s  %7s  %9s  %-24s  %s", id, age, size, origin, reason)));
    }

    private static String age(Duration age) {
        if (age.toDays() > 0) {
            return age.toDays() + "d" + age.toHoursPart() + "h";
        }
        if (age.toHours() > 0) {
            return age.toHours() + "h" + age.toMinutesPart() + "m";
        }
        return (age.toMinutes() > 0 ? age.toMinutes() + "m" : "") + age.toSecondsPart() + "s";
    }

    @Command(description = "Send dead letters back to where they came from. Exits with 5 if any stays or is not found.")
    void redrive(
            @Parameters(paramLabel = "ID", description = "Message IDs, as `list` shows them.") @Nullable
                    List<String> ids,
            @Mixin Letters letters,
            @Option(names = "--all", description = "Every dead letter on the queue.") boolean all,
            @Mixin AdminOptions engine)
            throws JMSException {
        if ((ids != null ? 1 : 0) + (letters.selector != null ? 1 : 0) + (all ? 1 : 0) != 1) {
            throw new Failure(Exit.USAGE, "Give either message IDs, or --selector, or --all.");
        }
        if (letters.selector != null && letters.selector.isBlank()) {
            throw new Failure(Exit.USAGE, "The selector is empty. Use --all to send every dead letter back.");
        }
        Set<String> named = checked(Objects.requireNonNullElse(ids, List.of()));
        List<String> absent = new ArrayList<>();
        long skipped = engine.connect(Verb.REDRIVE, admin -> {
            LocalQueue queue = letters.queue(admin);
            Progress progress = Progress.shown();
            Redrive redrive = new Redrive(admin, queue, progress);
            try (progress) {
                progress.stage("Sending back", all ? queue.count("CURDEPTH") : named.size(), "messages");
                if (named.isEmpty()) {
                    redrive.run(Objects.requireNonNullElse(letters.selector, ""));
                }
                for (String id : named) {
                    if (redrive.run("JMSMessageID = '" + id + "'") == 0) {
                        absent.add(id);
                    }
                }
            } catch (IOException e) {
                throw new Failure(Exit.FAILED, Failure.clause(e) + ". " + redrive + " before that, and perhaps more.");
            }
            Output.line(redrive + ".");
            return redrive.skipped;
        });
        reportShortfall(absent, skipped);
    }

    private static Set<String> checked(List<String> ids) {
        for (String id : ids) {
            if (Id.parse(id) == null) {
                throw new Failure(Exit.USAGE, id + " is not a message ID, which is ID: and 48 lower-case hex digits.");
            }
        }
        return new LinkedHashSet<>(ids);
    }

    private static void reportShortfall(List<String> absent, long skipped) {
        List<String> sentences = new ArrayList<>();
        if (!absent.isEmpty()) {
            sentences.add("The queue does not have " + String.join(", ", absent) + ".");
        }
        if (skipped > 0) {
            sentences.add("A message is skipped, and stays, if a consumer holds it, or if its origin is unknown, gone,"
                    + " full or refuses it.");
        }
        if (!sentences.isEmpty()) {
            throw new Failure(Exit.INCOMPLETE, String.join(" ", sentences));
        }
    }

    /** Adds up the steps of one or more commands. */
    private static final class Redrive {
        private final Administrator engine;
        private final AdminCommand everything;
        private long moved;
        private long skipped;

        Redrive(AdminClient admin, LocalQueue queue, Progress progress) {
            engine = commands -> {
                List<AdminResult> results = admin.administrator().exchange(commands);
                results.get(0).rows().forEach(step -> progress.advance(add(step)));
                return results;
            };
            everything = new AdminCommand(
                    Verb.REDRIVE, Subject.QUEUE, queue.address().name(), Map.of());
        }

        /** Returns how many matched. */
        long run(String selector) throws IOException {
            long before = moved + skipped;
            AdminResult result = engine.executeAll(List.of(everything.with(Attribute.SELECTOR.name(), selector)))
                    .get(0);
            if (result.refusal() != null) {
                boolean misused = result.refusal().code() == Refusal.Code.INVALID_SELECTOR;
                throw new Failure(
                        misused ? Exit.USAGE : Exit.FAILED, result.refusal().reason() + ". " + this + " before that.");
            }
            return moved + skipped - before;
        }

        private long add(Map<String, String> step) {
            long before = moved + skipped;
            moved += Long.parseLong(step.getOrDefault("MOVED", "0"));
            skipped += Long.parseLong(step.getOrDefault("SKIPPED", "0"));
            return moved + skipped - before;
        }

        @Override
        public String toString() {
            return "Moved " + moved + " and skipped " + skipped;
        }
    }
}
