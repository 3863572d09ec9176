package dev.detent.jms.destination;

import dev.detent.wire.Address;
import jakarta.jms.JMSException;

/** Deletes a temporary destination. */
public interface Deleter {
    void delete(Address address) throws JMSException;
}
