package dev.detent.server.cli.messages;

import dev.detent.server.cli.Converters;
import dev.detent.server.cli.Exit;
import dev.detent.server.cli.Failure;
import dev.detent.server.cli.access.MessagingOptions;
import dev.detent.wire.Start;
import jakarta.jms.Connection;
import jakarta.jms.Destination;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.ObjectMessage;
import jakarta.jms.Session;
import jakarta.jms.Topic;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "receive",
        description = {
            "Take messages from a queue or topic, and print them.",
            "Each body is one line, with control characters and backslashes escaped. A message is acknowledged only"
                    + " after it has been written."
        },
        footer = {"%nExample:", "  detent receive --queue orders --all --selector 'amount > 100'"})
public final class ReceiveCommand implements Callable<Integer> {
    @ArgGroup(multiplicity = "1")
    private DestinationOptions destination = new DestinationOptions();

    @Mixin
    private MessagingOptions engine = new MessagingOptions();

    @ArgGroup
    private Amount amount = new Amount();

    @Option(
            names = "--timeout",
            paramLabel = "TIME",
            description = "The longest wait for each message, such as 500ms; 0 is no wait. Default: 5s")
    private Duration timeout = Duration.ofSeconds(5);

    @Option(
            names = {"-s", "--selector"},
            paramLabel = "SELECTOR",
            description = "Take only the messages that match.")
    private @Nullable String selector;

    @Option(
            names = "--subscription",
            paramLabel = "NAME",
            description = "Use this durable subscription to the topic, made if missing. Needs --client-id.")
    private @Nullable String subscription;

    @Option(names = "--client-id", paramLabel = "ID", description = "The connection's client ID.")
    private @Nullable String clientId;

    @Option(
            names = "--from",
            paramLabel = "START",
            description = "Catch up on what the topic retains: from oldest, after a position, or from a time such as"
                    + " 2027-01-31T09:30.")
    private @Nullable String from;

    @Mixin
    private MessagePrinter printer = new MessagePrinter();

    /** That of the last message that was written, until it is reported. */
    private final AtomicReference<@Nullable String> position = new AtomicReference<>();

    static final class Amount {
        @Option(
                names = {"-n", "--count"},
                paramLabel = "N",
                converter = Converters.Count.class,
                description = "Take N messages. Default: 1")
        private long count = 1;

        @Option(names = "--all", description = "Take messages until none comes within the timeout.")
        private boolean all;

        @Option(names = "--follow", description = "Take messages until interrupted.")
        private boolean follow;

        boolean wantsMoreThan(long received) {
            return all || follow || received < count;
        }
    }

    @Override
    public Integer call() throws JMSException, IOException {
        printer.checkOptions();
        if (subscription != null && (clientId == null || !destination.isTopic())) {
            throw new Failure(Exit.USAGE, "--subscription needs --topic and --client-id.");
        }
        if (from != null) {
            if (subscription != null || !destination.isTopic()) {
                throw new Failure(Exit.USAGE, "--from needs --topic, and no --subscription.");
            }
            Runtime.getRuntime().addShutdownHook(new Thread(this::tellHowToResume));
        }
        try {
            engine.connect(this::receiveAll);
        } finally {
            tellHowToResume();
        }
        return Exit.DONE.code;
    }

    private void tellHowToResume() {
        String last = position.getAndSet(null);
        if (last != null) {
            System.err.println("To go on after the last message, use --from " + last);
        }
    }

    private void receiveAll(Connection connection) throws JMSException {
        if (clientId != null) {
            connection.setClientID(clientId);
        }
        MessageConsumer consumer = consumer(connection.createSession(Session.CLIENT_ACKNOWLEDGE));
        connection.start();
        for (long received = 0; amount.wantsMoreThan(received); received++) {
            Message message = next(consumer);
            if (message == null) {
                if (amount.all) {
                    return;
                }
                throw new Failure(
                        Exit.INCOMPLETE,
                        "Received " + received + " of " + amount.count + " messages. Use --timeout to wait longer.");
            }
            if (message instanceof ObjectMessage) {
                throw new Failure(
                        Exit.FAILED,
                        "Message " + message.getJMSMessageID() + " holds a Java object, which cannot be printed, so it"
                                + " went back as a failed delivery, which counts towards BOTHRESH. Use --selector to pass over it.");
            }
            printer.print(message);
            if (from != null) {
                position.set(message.getStringProperty(Start.POSITION_PROPERTY));
            }
            message.acknowledge();
        }
    }

    private MessageConsumer consumer(Session session) throws JMSException {
        Destination source = from == null ? destination.in(session) : destination.from(from);
        return subscription == null
                ? session.createConsumer(source, selector)
                : session.createDurableSubscriber((Topic) source, subscription, selector, false);
    }

    private @Nullable Message next(MessageConsumer consumer) throws JMSException {
        if (amount.follow) {
            return consumer.receive();
        }
        return timeout.isZero() ? consumer.receiveNoWait() : consumer.receive(timeout.toMillis());
    }
}
