package dev.detent.bench.client.flow;

import dev.detent.bench.client.round.Round;
import jakarta.jms.JMSException;

/** One producer's way of sending. */
public interface Sender {
    void send(byte[] body) throws JMSException;

    /** Completes whatever the last sends left open. */
    default void finish() throws JMSException {}

    /** Prepares a sender, before the clock starts. */
    interface Factory {
        Sender open(Round round, Route route) throws JMSException;
    }
}
