package dev.detent.jms.message;

import dev.detent.jms.destination.Deleter;
import jakarta.jms.JMSException;

/** The session behind a received message. It also deletes the temporary destinations that the message names. */
public interface Receiver extends Deleter {
    void acknowledge() throws JMSException;
}
