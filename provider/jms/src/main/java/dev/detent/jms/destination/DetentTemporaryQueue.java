package dev.detent.jms.destination;

import dev.detent.wire.Address;
import jakarta.jms.JMSException;
import jakarta.jms.TemporaryQueue;

/** A queue that lasts no longer than the connection that created it. */
public final class DetentTemporaryQueue extends DetentDestination implements TemporaryQueue {
    private static final long serialVersionUID = 1L;

    private final transient Deleter deleter;

    public DetentTemporaryQueue(Address address, Deleter deleter) {
        super(address);
        this.deleter = deleter;
    }

    @Override
    public String getQueueName() {
        return fullName();
    }

    @Override
    public void delete() throws JMSException {
        deleter.delete(address());
    }
}
