package dev.detent.bench.client.message;

import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.Session;

/** Puts one of the {@link Bodies} into a message, and takes it out again. Each thread has its own. */
public interface Content {
    Message write(Session session, byte[] body) throws JMSException;

    /** The body, in an array that the next call may reuse. Throws if anything else that was written differs. */
    byte[] read(Message message) throws JMSException;
}
