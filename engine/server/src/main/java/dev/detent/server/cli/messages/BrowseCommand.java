package dev.detent.server.cli.messages;

import dev.detent.server.cli.Converters;
import dev.detent.server.cli.Exit;
import dev.detent.server.cli.Failure;
import dev.detent.server.cli.JsonOption;
import dev.detent.server.cli.access.MessagingOptions;
import jakarta.jms.Connection;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.Session;
import java.io.IOException;
import java.util.Enumeration;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "browse",
        description = {
            "Print a queue's messages without taking them.",
            "Each body is one line, with control characters and backslashes escaped."
        },
        footer = {"%nExample:", "  detent browse --queue orders --count 10 --headers"})
public final class BrowseCommand implements Callable<Integer> {
    @Option(
            names = {"-q", "--queue"},
            paramLabel = "NAME",
            required = true,
            description = "The queue.")
    private String queue = "";

    @Mixin
    private MessagingOptions engine = new MessagingOptions();

    @Option(
            names = {"-n", "--count"},
            paramLabel = "N",
            converter = Converters.Count.class,
            description = "Show at most N messages. Default: all")
    private long count = Long.MAX_VALUE;

    @Option(
            names = {"-s", "--selector"},
            paramLabel = "SELECTOR",
            description = "Show only the messages that match.")
    private @Nullable String selector;

    @Mixin
    private MessagePrinter printer = new MessagePrinter();

    @Mixin
    private JsonOption json = new JsonOption();

    @Override
    public Integer call() throws JMSException, IOException {
        printer.checkOptions();
        if (json.isWanted() && printer.hasOptions()) {
            throw new Failure(Exit.USAGE, "--json goes with neither --headers nor --raw.");
        }
        engine.connect(this::browse);
        return Exit.DONE.code;
    }

    private void browse(Connection connection) throws JMSException {
        Session session = connection.createSession();
        Enumeration<?> messages =
                session.createBrowser(session.createQueue(queue), selector).getEnumeration();
        if (json.isWanted()) {
            json.printEach(
                    () -> messages.hasMoreElements() ? MessageParts.all((Message) messages.nextElement()) : null,
                    count);
            return;
        }
        for (long shown = 0; shown < count && messages.hasMoreElements(); shown++) {
            printer.print((Message) messages.nextElement());
        }
    }
}
