package dev.detent.jms.destination;

import dev.detent.wire.Address;
import jakarta.jms.Queue;

/** A queue, by name. The name is checked when the queue is used. */
public final class DetentQueue extends DetentDestination implements Queue {
    private static final long serialVersionUID = 1L;

    public DetentQueue(String name) {
        super(Address.queue(name));
    }

    @Override
    public String getQueueName() {
        return address().name();
    }
}
