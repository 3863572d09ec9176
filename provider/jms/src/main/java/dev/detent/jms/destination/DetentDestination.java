package dev.detent.jms.destination;

import dev.detent.wire.Address;
import dev.detent.wire.Refusal;
import dev.detent.wire.Start;
import jakarta.jms.Destination;
import jakarta.jms.InvalidDestinationException;
import jakarta.jms.JMSException;
import jakarta.jms.Queue;
import jakarta.jms.Topic;
import java.io.Serializable;
import java.time.ZoneOffset;
import java.util.function.Function;
import javax.naming.Reference;
import javax.naming.StringRefAddr;
import org.jspecify.annotations.Nullable;

/** A queue or topic. Two are equal if they have the same kind, name and engine. */
public abstract class DetentDestination implements Destination, Addressed, Serializable {
    private static final long serialVersionUID = 1L;
    private static final String OBJECT_FACTORY = "dev.detent.jms.DetentObjectFactory";

    private final transient Address address;

    DetentDestination(Address address) {
        this.address = address;
    }

    /** Returns the checked address of a destination. Another provider's queue or topic maps by its name. */
    public static Address addressOf(@Nullable Destination destination) throws JMSException {
        if (destination == null) {
            throw new InvalidDestinationException("The destination is null");
        }
        try {
            Address known = destination instanceof Addressed ours ? ours.address() : null;
            return (known == null ? foreignAddress(destination) : known).checked();
        } catch (Refusal | IllegalArgumentException badName) {
            throw new InvalidDestinationException(badName.getMessage());
        }
    }

    /** Where a consumer starts, for a destination that {@link #addressOf} has accepted. */
    public static @Nullable Start startOf(Destination destination) throws JMSException {
        if (destination instanceof Addressed ours) {
            return ours.from();
        }
        String name = destination instanceof Topic topic ? topic.getTopicName() : null;
        return name == null ? null : DestinationUri.topic(name).from();
    }

    /** Like {@link #addressOf}, for a subscription that is not one consumer's own. */
    public static Address addressToShare(Destination destination) throws JMSException {
        Address address = addressOf(destination);
        if (startOf(destination) != null) {
            throw new InvalidDestinationException(
                    "The " + address + " has the option from, so its consumer keeps its own"
                            + " place. It cannot have a durable or shared subscription, as message-driven beans and connection"
                            + " consumers need");
        }
        return address;
    }

    /** Makes a queue or topic, and checks its name at once. */
    public static <D extends DetentDestination> D named(String name, Function<String, D> kind) throws JMSException {
        try {
            D destination = kind.apply(name);
            addressOf(destination);
            return destination;
        } catch (IllegalArgumentException badUri) {
            throw new InvalidDestinationException(badUri.getMessage());
        }
    }

    /** Returns the destination at an address. A temporary one cannot be deleted through it. */
    public static DetentDestination of(Address address) {
        return of(address, DetentDestination::refuseDeletion);
    }

    public static DetentDestination of(Address address, Deleter deleter) {
        return switch (address.kind()) {
            case QUEUE -> new DetentQueue(address);
            case TOPIC -> new DetentTopic(address, null);
            case TEMPORARY_QUEUE -> new DetentTemporaryQueue(address, deleter);
            case TEMPORARY_TOPIC -> new DetentTemporaryTopic(address, deleter);
        };
    }

    @Override
    public final Address address() {
        return address;
    }

    @Override
    public final boolean equals(@Nullable Object other) {
        return other instanceof Addressed that && address.equals(that.address());
    }

    @Override
    public final int hashCode() {
        return address.hashCode();
    }

    @Override
    public final String toString() {
        return address.toString();
    }

    final Reference reference() {
        return new Reference(getClass().getName(), new StringRefAddr("name", fullName()), OBJECT_FACTORY, null);
    }

    /** The name, with the engine or the start if it has one. */
    public final String fullName() {
        return DestinationUri.withFrom(DestinationUri.nameOf(address), from());
    }

    final Object writeReplace() {
        Start from = from();
        return new SerialForm(
                address.kind(), address.name(), address.engine(), from == null ? null : StartText.print(from));
    }

    // Some providers have one class for both interfaces, which answers null for the name it lacks.
    private static Address foreignAddress(Destination destination) throws JMSException {
        String queueName = destination instanceof Queue queue ? queue.getQueueName() : null;
        if (queueName != null) {
            return DestinationUri.queue(queueName);
        }
        String topicName = destination instanceof Topic topic ? topic.getTopicName() : null;
        if (topicName != null) {
            return Address.topic(DestinationUri.topic(topicName).path());
        }
        throw new InvalidDestinationException(
                "A " + destination.getClass().getName() + " gives neither a queue name nor a topic name");
    }

    private static void refuseDeletion(Address address) throws JMSException {
        throw new JMSException("Only the connection that created " + address + " may delete it");
    }

    private record SerialForm(
            Address.Kind kind,
            String name,
            String engine,
            @Nullable String from) implements Serializable {
        private Object readResolve() {
            Address address = new Address(kind, name, engine);
            return from == null ? of(address) : new DetentTopic(address, StartText.parse(from, ZoneOffset.UTC));
        }
    }
}
