package dev.detent.jms.destination;

import dev.detent.wire.Address;
import jakarta.jms.JMSException;
import java.util.concurrent.atomic.AtomicBoolean;

/** Deletes a temporary destination. */
public interface Deleter {
    void delete(Address address) throws JMSException;

    /** For one destination, which may be deleted again to no effect. A pool does that as it takes a connection back. */
    static Deleter once(Deleter deleter) {
        AtomicBoolean deleted = new AtomicBoolean();
        return address -> {
            if (!deleted.get()) {
                deleter.delete(address);
                deleted.set(true);
            }
        };
    }
}
