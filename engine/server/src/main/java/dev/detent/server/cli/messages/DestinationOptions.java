package dev.detent.server.cli.messages;

import dev.detent.jms.destination.DetentTopic;
import jakarta.jms.Destination;
import jakarta.jms.JMSException;
import jakarta.jms.Session;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A queue or a topic. */
final class DestinationOptions {
    @Option(
            names = {"-q", "--queue"},
            paramLabel = "NAME",
            description = "The queue.")
    private @Nullable String queue;

    @Option(
            names = {"-t", "--topic"},
            paramLabel = "NAME",
            description = "The topic.")
    private @Nullable String topic;

    boolean isTopic() {
        return topic != null;
    }

    /** The topic, for a consumer that catches up from this start. */
    Destination from(String start) {
        String name = String.valueOf(topic);
        return new DetentTopic(
                name + (name.startsWith("topic://") && name.contains("?") ? "&from=" : "?from=") + start);
    }

    Destination in(Session session) throws JMSException {
        return isTopic() ? session.createTopic(topic) : session.createQueue(queue);
    }
}
