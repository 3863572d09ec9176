package dev.detent.server.cli.admin;

import static dev.detent.wire.AdminCommand.Subject.QUEUE;

import dev.detent.admin.Progress;
import dev.detent.server.cli.Exit;
import dev.detent.server.cli.Failure;
import dev.detent.server.cli.JsonOption;
import dev.detent.server.cli.Output;
import dev.detent.server.cli.Text;
import dev.detent.server.cli.access.AdminOptions;
import dev.detent.server.cli.access.LocalQueue;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.AdminCommand.Verb;
import dev.detent.wire.admin.Attribute;
import dev.detent.wire.admin.Form;
import dev.detent.wire.admin.Schema;
import jakarta.jms.JMSException;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "queue",
        description = "Define, alter, clear, delete or list queues.",
        footer = {"%nExample:", "  detent queue define orders BOTHRESH=3 BOQNAME=orders.failed"})
public final class QueueCommand {
    private static final List<Attribute> ATTRIBUTES = Schema.attributesOf(QUEUE);

    static final class AttributeNames implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return ATTRIBUTES.stream().map(Attribute::name).iterator();
        }
    }

    static final class Definition {
        @Parameters(index = "0", paramLabel = "NAME", description = "The queue.")
        private String name = "";

        @Parameters(
                index = "1..*",
                paramLabel = "ATTRIBUTE=VALUE",
                completionCandidates = AttributeNames.class,
                description = "Any of ${COMPLETION-CANDIDATES}.")
        private Map<String, String> attributes = new LinkedHashMap<>();

        Map<String, String> attributes() {
            Map<String, String> named = new LinkedHashMap<>();
            attributes.forEach((given, value) -> {
                Attribute attribute = find(given);
                boolean isName = attribute.form().kind() == Form.Kind.NAME && !value.isEmpty();
                named.put(attribute.name(), isName ? plain(value) : value);
            });
            return named;
        }

        private static Attribute find(String given) {
            return ATTRIBUTES.stream()
                    .filter(attribute -> attribute.name().equalsIgnoreCase(given))
                    .findFirst()
                    .orElseThrow(() -> new Failure(
                            Exit.USAGE,
                            "A queue has no attribute " + given + ". Use " + String.join(", ", new AttributeNames())
                                    + "."));
        }
    }

    @Command(description = "Define a new queue.")
    void define(@Mixin Definition queue, @Mixin AdminOptions engine) throws JMSException {
        change(engine, new AdminCommand(Verb.DEFINE, QUEUE, plain(queue.name), queue.attributes()), "Defined");
    }

    @Command(description = "Change some of a queue's attributes.")
    void alter(@Mixin Definition queue, @Mixin AdminOptions engine) throws JMSException {
        change(engine, new AdminCommand(Verb.ALTER, QUEUE, plain(queue.name), queue.attributes()), "Altered");
    }

    @Command(description = "Discard all of a queue's messages.")
    void clear(@Parameters(paramLabel = "NAME") String name, @Mixin AdminOptions engine) throws JMSException {
        AdminCommand clear = new AdminCommand(Verb.CLEAR, QUEUE, plain(name), Map.of());
        engine.connect(Verb.CLEAR, admin -> {
            try (Progress progress = Progress.shown()) {
                // It is one atomic step, so there is nothing to count.
                progress.stage("Clearing the queue " + Text.line(clear.name()));
                return admin.execute(clear);
            }
        });
        confirm(clear, "Cleared");
    }

    @Command(description = "Delete an empty queue that has no consumer.")
    void delete(@Parameters(paramLabel = "NAME") String name, @Mixin AdminOptions engine) throws JMSException {
        change(engine, new AdminCommand(Verb.DELETE, QUEUE, plain(name), Map.of()), "Deleted");
    }

    @Command(description = "Show the queues, with each attribute that one of them has set.")
    void list(
            @Option(names = "--all", description = "Include the built-in SYSTEM queues.") boolean all,
            @Mixin AdminOptions engine,
            @Mixin JsonOption json)
            throws JMSException {
        List<Map<String, String>> rows = engine.execute(AdminCommand.display(QUEUE, "*")).stream()
                .filter(row -> all || !LocalQueue.isBuiltIn(row))
                .toList();
        Stream<String> set = ATTRIBUTES.stream()
                .filter(attribute ->
                        rows.stream().anyMatch(row -> !attribute.in(row).equals(attribute.in(Map.of()))))
                .map(Attribute::name);
        json.printOrTabulate(Stream.concat(Stream.of("QUEUE", "CURDEPTH"), set).toList(), rows);
    }

    private static String plain(String name) {
        return LocalQueue.addressOf(name).name();
    }

    private static void change(AdminOptions engine, AdminCommand command, String done) throws JMSException {
        engine.execute(command);
        confirm(command, done);
    }

    private static void confirm(AdminCommand command, String done) {
        Output.line(done + " the queue " + Text.line(command.name()) + ".");
    }
}
