package dev.detent.bench.client;

import jakarta.jms.JMSException;

/** One producer's way of sending. */
interface Sender {
    void send(byte[] body) throws JMSException;

    /** Completes whatever the last sends left open. */
    default void finish() throws JMSException {}

    /** Prepares a sender, before the clock starts. */
    interface Factory {
        Sender open(Round round, Route route) throws JMSException;
    }
}
