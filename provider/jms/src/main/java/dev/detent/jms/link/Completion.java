package dev.detent.jms.link;

import jakarta.jms.JMSException;
import org.jspecify.annotations.Nullable;

/** Hears how an asynchronous send ended: exactly once, and in the order of its channel's sends. */
public interface Completion {
    /** May run under the link's lock, so it must only queue work. */
    void completed(@Nullable JMSException failure);
}
