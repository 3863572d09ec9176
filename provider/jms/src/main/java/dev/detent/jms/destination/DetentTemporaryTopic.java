package dev.detent.jms.destination;

import dev.detent.wire.Address;
import jakarta.jms.JMSException;
import jakarta.jms.TemporaryTopic;

/** A topic that lasts no longer than the connection that created it. */
public final class DetentTemporaryTopic extends DetentDestination implements TemporaryTopic {
    private static final long serialVersionUID = 1L;

    private final transient Deleter deleter;

    public DetentTemporaryTopic(Address address, Deleter deleter) {
        super(address);
        this.deleter = deleter;
    }

    @Override
    public String getTopicName() {
        return address().name();
    }

    @Override
    public void delete() throws JMSException {
        deleter.delete(address());
    }
}
