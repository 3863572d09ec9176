package dev.detent.server.cli.messages;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.detent.server.cli.Converters;
import dev.detent.server.cli.Exit;
import dev.detent.server.cli.Failure;
import dev.detent.server.cli.Output;
import dev.detent.server.cli.Termination;
import dev.detent.server.cli.Text;
import dev.detent.server.cli.access.MessagingOptions;
import jakarta.jms.BytesMessage;
import jakarta.jms.Connection;
import jakarta.jms.DeliveryMode;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageProducer;
import jakarta.jms.Session;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "send",
        description = {
            "Send messages to a queue or topic.",
            "Each TEXT is a message. Without TEXT or --file, each line of standard input is one."
        },
        footer = {"%nExample:", "  detent send --queue orders --property amount:int=250 'ten bolts'"})
public final class SendCommand implements Callable<Integer> {
    /** Above the default of limits.message-size. A body is held in memory several times over. */
    private static final int MAX_BODY_BYTES = 128 << 20;

    @ArgGroup(multiplicity = "1")
    private DestinationOptions destination = new DestinationOptions();

    @Mixin
    private MessagingOptions engine = new MessagingOptions();

    @Parameters(paramLabel = "TEXT", description = "The body of a message.")
    private List<String> texts = new ArrayList<>();

    @Option(
            names = "--file",
            paramLabel = "FILE",
            description = "Send this whole file as one message; - is standard input.")
    private @Nullable Path file;

    @Option(names = "--bytes", description = "Send BytesMessages in place of TextMessages.")
    private boolean bytes;

    @Option(
            names = {"-n", "--count"},
            paramLabel = "N",
            converter = Converters.Count.class,
            description = "Send each message N times.")
    private long count = 1;

    @Option(
            names = {"-p", "--property"},
            paramLabel = "NAME[:TYPE]=VALUE",
            converter = Property.Converter.class,
            description = "A property. TYPE is string (the default), int, long, double or boolean. Repeatable.")
    private List<Property> properties = new ArrayList<>();

    @Option(names = "--correlation-id", paramLabel = "ID", description = "The JMSCorrelationID.")
    private @Nullable String correlationId;

    @Option(names = "--priority", paramLabel = "0-9", description = "9 goes first. Default: 4")
    private int priority = Message.DEFAULT_PRIORITY;

    @Option(names = "--ttl", paramLabel = "TIME", description = "The time to live, such as 30s. Default: no limit")
    private Duration timeToLive = Duration.ZERO;

    @Option(names = "--non-persistent", description = "Do not store the messages.")
    private boolean nonPersistent;

    private final BatchSender.Tally tally = new BatchSender.Tally();

    @Override
    public Integer call() throws InterruptedException {
        if (file != null && !texts.isEmpty()) {
            throw new Failure(Exit.USAGE, "Give either TEXT or --file, not both.");
        }
        if (file != null && !file.toString().equals("-") && Files.isDirectory(file)) {
            throw new Failure(Exit.USAGE, "--file needs a file, but " + file + " is a folder.");
        }
        if (priority < 0 || priority > 9) {
            throw new Failure(Exit.USAGE, "--priority must be from 0 to 9, not " + priority + ".");
        }
        try {
            startSending().get();
        } catch (CancellationException signalled) {
            throw stopped(BatchSender.INTERRUPTED);
        } catch (ExecutionException e) {
            Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
            throw cause instanceof JMSException || cause instanceof IOException || cause instanceof OutOfMemoryError
                    ? stopped(Failure.clause(cause))
                    : Failure.of(cause);
        }
        Output.line(progress() + ".");
        return Exit.DONE.code;
    }

    /** On a thread of its own, since a signal cannot end a read of standard input. */
    private Future<Void> startSending() {
        FutureTask<Void> sending = new FutureTask<>(() -> {
            engine.connect(this::sendAll);
            return null;
        });
        var unused = Termination.signalled().thenRun(() -> {
            tally.close();
            sending.cancel(false);
        });
        new Thread(sending, "detent-send").start();
        return sending;
    }

    private Failure stopped(String cause) {
        return new Failure(Exit.FAILED, cause + ". " + progress() + " before that." + doubt());
    }

    private String progress() {
        return "Sent " + Text.count(tally.confirmed, "message");
    }

    private String doubt() {
        return switch (tally.inDoubt) {
            case 0 -> "";
            case 1 -> " The next one may have been sent.";
            default -> " Of the next " + tally.inDoubt + ", either all were sent or none.";
        };
    }

    private void sendAll(Connection connection) throws JMSException, IOException {
        // Outside a transaction, nothing would wait to hear that a non-persistent message was refused.
        Session session = connection.createSession(Session.SESSION_TRANSACTED);
        MessageProducer producer = session.createProducer(destination.in(session));
        producer.setDeliveryMode(nonPersistent ? DeliveryMode.NON_PERSISTENT : DeliveryMode.PERSISTENT);
        producer.setPriority(priority);
        producer.setTimeToLive(timeToLive.toMillis());
        BatchSender sender = new BatchSender(session, producer, tally);
        try {
            addInput(session, sender);
        } catch (IOException badInput) {
            sender.flush();
            throw badInput;
        }
        sender.flush();
    }

    private void addInput(Session session, BatchSender sender) throws JMSException, IOException {
        if (file != null) {
            try (InputStream in = file.toString().equals("-") ? System.in : Files.newInputStream(file)) {
                add(new BodyReader(in, MAX_BODY_BYTES).whole(), session, sender);
            }
        } else if (texts.isEmpty()) {
            BodyReader input = new BodyReader(System.in, MAX_BODY_BYTES);
            if (!bytes) {
                input.skipByteOrderMark();
            }
            for (byte[] line = input.line(); line != null; line = input.line()) {
                add(line, session, sender);
                if (!input.hasLineAtHand()) {
                    sender.flush();
                }
            }
        } else {
            for (String text : texts) {
                add(text.getBytes(UTF_8), session, sender);
            }
        }
    }

    private void add(byte[] body, Session session, BatchSender sender) throws JMSException, IOException {
        Message message = message(body, session);
        message.setJMSCorrelationID(correlationId);
        for (Property property : properties) {
            message.setObjectProperty(property.name(), property.value());
        }
        for (long copy = 0; copy < count; copy++) {
            sender.add(message, body.length);
        }
    }

    private Message message(byte[] body, Session session) throws JMSException, IOException {
        if (bytes) {
            BytesMessage message = session.createBytesMessage();
            message.writeBytes(body);
            return message;
        }
        try {
            return session.createTextMessage(
                    UTF_8.newDecoder().decode(ByteBuffer.wrap(body)).toString());
        } catch (CharacterCodingException e) {
            throw new IOException("The input is not UTF-8 text; use --bytes to send it as it is", e);
        }
    }
}
