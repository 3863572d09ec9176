package dev.detent.bridge.broker;

import dev.detent.jms.destination.DetentDestination;
import dev.detent.wire.Address;
import jakarta.jms.Destination;
import jakarta.jms.InvalidDestinationException;
import jakarta.jms.JMSException;
import jakarta.jms.Queue;
import jakarta.jms.TemporaryQueue;
import jakarta.jms.TemporaryTopic;
import jakarta.jms.Topic;
import java.util.regex.Pattern;

/**
 * A destination of either broker, in a form that can be stored and compared.
 *
 * @param engine the linked engine that has a temporary destination of Detent's, or else empty
 */
public record PortableDestination(Address.Kind kind, String name, String engine) {
    private static final Pattern URI = Pattern.compile("^(?:queue:///|topic://|(?=queue://))([^?]*).*", Pattern.DOTALL);

    public PortableDestination(Address.Kind kind, String name) {
        this(kind, name, "");
    }

    public static PortableDestination of(Destination destination) throws JMSException {
        if (destination instanceof DetentDestination ours && ours.address().isTemporary()) {
            Address address = ours.address();
            return new PortableDestination(address.kind(), address.name(), address.engine());
        }
        // Some providers have one class for both interfaces, which answers null for the name that it lacks.
        if (destination instanceof Queue queue && queue.getQueueName() != null) {
            return new PortableDestination(
                    queue instanceof TemporaryQueue ? Address.Kind.TEMPORARY_QUEUE : Address.Kind.QUEUE,
                    queue.getQueueName());
        }
        if (destination instanceof Topic topic && topic.getTopicName() != null) {
            return new PortableDestination(
                    topic instanceof TemporaryTopic ? Address.Kind.TEMPORARY_TOPIC : Address.Kind.TOPIC,
                    topic.getTopicName());
        }
        throw new InvalidDestinationException("A " + destination.getClass().getName() + " has no name");
    }

    public boolean isTopic() {
        return kind == Address.Kind.TOPIC || kind == Address.Kind.TEMPORARY_TOPIC;
    }

    public boolean isTemporary() {
        return kind == Address.Kind.TEMPORARY_QUEUE || kind == Address.Kind.TEMPORARY_TOPIC;
    }

    /** Without the options that IBM's clients add to a name, nor the scheme unless it has a queue manager. */
    public PortableDestination plain() {
        return new PortableDestination(
                kind, name.contains("://") ? URI.matcher(name).replaceFirst("$1") : name, engine);
    }

    /** The plain name, without its queue manager too. */
    public PortableDestination local() {
        return new PortableDestination(kind, plain().name.replaceFirst("^queue://([^/]*/)?", ""));
    }

    @Override
    public String toString() {
        return (isTopic() ? "topic " : "queue ") + name;
    }
}
