package dev.detent.jms.protocol;

import jakarta.jms.JMSException;
import org.jspecify.annotations.Nullable;

/** Hears how an asynchronous send ended: exactly once, and in the order of its session's sends. */
public interface Completion {
    /** May run under the connection's lock, so it must only queue work. */
    void completed(@Nullable JMSException failure);
}
