package dev.detent.bench.client.round;

import dev.detent.bench.client.message.Bodies;
import java.util.Locale;

/** A size or a count that a workload takes. */
public enum Parameter {
    /** A body's bytes. A body starts with its stamp. */
    SIZE(Bodies.LEAST_SIZE),
    PRODUCERS(1),
    CONSUMERS(1),
    /** Messages that wait on the queue, or that one command handles; in administration, queues. */
    DEPTH(1),
    /** Typed values in a message, beside its body. */
    FIELDS(0),
    /** Messages for each commit or acknowledgement. */
    BATCH(1),
    /** The most messages by which producers may lead consumers. */
    WINDOW(1),
    /** Sends a second. */
    RATE(1);

    final int least;

    Parameter(int least) {
        this.least = least;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
