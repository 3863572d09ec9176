package dev.detent.server.cli;

import static dev.detent.wire.AdminCommand.Subject.QUEUE;

import dev.detent.jms.destination.DetentQueue;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.AdminCommand.Verb;
import jakarta.jms.JMSException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "queue",
        description = "Define, alter, clear, delete or list queues.",
        footer = {"%nExample:", "  detent queue define orders BOTHRESH=3 BOQNAME=orders.failed"})
final class QueueCommand {
    private static final List<String> COLUMNS =
            List.of("QUEUE", "MAXDEPTH", "BOTHRESH", "BOQNAME", "STRICTORD", "DESCR");

    static final class Definition {
        @Parameters(index = "0", paramLabel = "NAME", description = "The queue.")
        private String name = "";

        @Parameters(
                index = "1..*",
                paramLabel = "ATTRIBUTE=VALUE",
                description = "MAXDEPTH, BOTHRESH, BOQNAME, STRICTORD or DESCR.")
        private Map<String, String> attributes = new LinkedHashMap<>();

        Map<String, String> attributes() {
            List<String> known = COLUMNS.subList(1, COLUMNS.size());
            Map<String, String> named = new LinkedHashMap<>();
            attributes.forEach((given, value) -> {
                String attribute = given.toUpperCase(Locale.ROOT);
                if (!known.contains(attribute)) {
                    throw new Failure(
                            Exit.USAGE,
                            "A queue has no attribute " + given + ". Use " + String.join(", ", known) + ".");
                }
                named.put(attribute, attribute.equals("BOQNAME") && !value.isEmpty() ? plain(value) : value);
            });
            return named;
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
        change(engine, new AdminCommand(Verb.CLEAR, QUEUE, plain(name), Map.of()), "Cleared");
    }

    @Command(description = "Delete an empty queue that has no consumer.")
    void delete(@Parameters(paramLabel = "NAME") String name, @Mixin AdminOptions engine) throws JMSException {
        change(engine, new AdminCommand(Verb.DELETE, QUEUE, plain(name), Map.of()), "Deleted");
    }

    @Command(description = "Show each queue's attributes.")
    void list(@Mixin AdminOptions engine) throws JMSException {
        Output.line(Table.of(COLUMNS, engine.execute(AdminCommand.display(QUEUE, "*"))));
    }

    /** Reads a name as a client does, so that queue:///Z is Z. */
    private static String plain(String name) {
        return new DetentQueue(name).address().name();
    }

    private static void change(AdminOptions engine, AdminCommand command, String done) throws JMSException {
        engine.execute(command);
        Output.line(done + " the queue " + Text.line(command.name()) + ".");
    }
}
