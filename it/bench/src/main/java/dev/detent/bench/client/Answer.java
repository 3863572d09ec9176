package dev.detent.bench.client;

import dev.detent.bench.client.round.Measurement;
import java.io.Serializable;

/** What the client JVM says to an {@link Order}. */
public sealed interface Answer extends Serializable {
    record Done() implements Answer {}

    public record Measured(Measurement measurement) implements Answer {}

    /** It is {@code unsupported} if the provider said so, as opposed to losing a message or breaking. */
    record Failure(String cause, boolean unsupported) implements Answer {}
}
