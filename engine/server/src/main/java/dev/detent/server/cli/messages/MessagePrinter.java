package dev.detent.server.cli.messages;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.detent.server.cli.Exit;
import dev.detent.server.cli.Failure;
import dev.detent.server.cli.Output;
import dev.detent.server.cli.Text;
import jakarta.jms.BytesMessage;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import picocli.CommandLine.Option;

/** Writes messages to standard output, in the form that the options ask for. */
final class MessagePrinter {
    @Option(names = "--headers", description = "Show each message's headers and properties above its body.")
    private boolean headers;

    @Option(
            names = "--raw",
            description = "Write bodies as they are, with no escapes and no line ends. Not to a terminal.")
    private boolean raw;

    boolean hasOptions() {
        return raw || headers;
    }

    void checkOptions() {
        if (raw && headers) {
            throw new Failure(Exit.USAGE, "Give either --raw or --headers, not both.");
        }
        if (raw && Output.isTerminal()) {
            throw new Failure(Exit.USAGE, "--raw would let a message control this terminal. Redirect the output.");
        }
    }

    void print(Message message) throws JMSException {
        if (raw) {
            Output.write(
                    message instanceof BytesMessage
                            ? MessageParts.bytes(message)
                            : MessageText.body(message).getBytes(UTF_8));
            return;
        }
        StringBuilder text = new StringBuilder();
        if (headers) {
            MessageText.headers(message)
                    .forEach((name, value) -> text.append("# ")
                            .append(Text.escaped(name + ": " + value))
                            .append('\n'));
        }
        Output.line(text.append(Text.escaped(MessageText.body(message))).toString());
    }
}
