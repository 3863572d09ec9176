package dev.detent.bench.client.flow;

import dev.detent.bench.client.round.Round;
import jakarta.jms.JMSException;

/** One consumer, which passes what it receives to an {@link ConsumerCheck}. */
public interface Receiver {
    /** For one that never has anything left open. */
    Receiver SETTLED = () -> {};

    /** Completes whatever the last messages left open. */
    void finish() throws JMSException;

    /** Starts a receiver, before the clock starts. */
    interface Factory {
        Receiver open(Round round, ConsumerCheck check) throws JMSException;
    }
}
