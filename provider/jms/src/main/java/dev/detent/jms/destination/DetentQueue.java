package dev.detent.jms.destination;

import dev.detent.wire.Address;
import jakarta.jms.Queue;
import javax.naming.Reference;
import javax.naming.Referenceable;

/** A queue, by name. The name is checked when the queue is used. */
public final class DetentQueue extends DetentDestination implements Queue, Referenceable {
    private static final long serialVersionUID = 1L;

    /**
     * Takes a plain name, {@code queue:///NAME}, or {@code queue://ENGINE/NAME} for a queue on a linked engine.
     *
     * @throws IllegalArgumentException for a URI that asks for more than a queue of that name
     */
    public DetentQueue(String name) {
        this(DestinationUri.queue(name));
    }

    DetentQueue(Address address) {
        super(address);
    }

    @Override
    public Reference getReference() {
        return reference();
    }

    @Override
    public String getQueueName() {
        return fullName();
    }
}
