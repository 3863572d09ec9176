package dev.detent.jms.destination;

import dev.detent.wire.Address;
import dev.detent.wire.Refusal;
import jakarta.jms.Destination;
import jakarta.jms.InvalidDestinationException;
import jakarta.jms.JMSException;
import jakarta.jms.Queue;
import jakarta.jms.Topic;
import java.io.Serializable;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A queue or topic. Two are equal if they have the same kind and name. */
public abstract class DetentDestination implements Destination, Serializable {
    private static final long serialVersionUID = 1L;

    private final transient Address address;

    DetentDestination(Address address) {
        Objects.requireNonNull(address.name(), "A destination needs a name");
        this.address = address;
    }

    /** Returns the checked address of a destination. Another provider's queue or topic maps by its name. */
    public static Address addressOf(@Nullable Destination destination) throws JMSException {
        if (destination == null) {
            throw new InvalidDestinationException("The destination is null");
        }
        Address address = destination instanceof DetentDestination ours ? ours.address : foreignAddress(destination);
        try {
            return address.checked();
        } catch (Refusal badName) {
            throw new InvalidDestinationException(badName.getMessage());
        }
    }

    /** Returns the destination at an address. A temporary one cannot be deleted through it. */
    public static DetentDestination of(Address address) {
        return of(address, DetentDestination::refuseDeletion);
    }

    public static DetentDestination of(Address address, Deleter deleter) {
        return switch (address.kind()) {
            case QUEUE -> new DetentQueue(address.name());
            case TOPIC -> new DetentTopic(address.name());
            case TEMPORARY_QUEUE -> new DetentTemporaryQueue(address, deleter);
            case TEMPORARY_TOPIC -> new DetentTemporaryTopic(address, deleter);
        };
    }

    public final Address address() {
        return address;
    }

    @Override
    public final boolean equals(@Nullable Object other) {
        return other instanceof DetentDestination that && address.equals(that.address);
    }

    @Override
    public final int hashCode() {
        return address.hashCode();
    }

    @Override
    public final String toString() {
        return address.toString();
    }

    final Object writeReplace() {
        return new SerialForm(address.kind(), address.name());
    }

    // Some providers have one class for both interfaces, which answers null for the name it lacks.
    private static Address foreignAddress(Destination destination) throws JMSException {
        String queueName = destination instanceof Queue queue ? queue.getQueueName() : null;
        if (queueName != null) {
            return Address.queue(queueName);
        }
        String topicName = destination instanceof Topic topic ? topic.getTopicName() : null;
        if (topicName != null) {
            return Address.topic(topicName);
        }
        throw new InvalidDestinationException(
                "A " + destination.getClass().getName() + " gives neither a queue name nor a topic name");
    }

    private static void refuseDeletion(Address address) throws JMSException {
        throw new JMSException("Only the connection that created " + address + " may delete it");
    }

    private record SerialForm(Address.Kind kind, String name) implements Serializable {
        private Object readResolve() {
            return of(new Address(kind, name));
        }
    }
}
