package dev.detent.bench.client;

import java.io.Serializable;

/** What the client JVM says to an {@link Order}. */
public sealed interface Answer extends Serializable permits Measurement, Answer.Done, Answer.Failure {
    record Done() implements Answer {}

    /** It is {@code unsupported} if the provider said so, as opposed to losing a message or breaking. */
    record Failure(String cause, boolean unsupported) implements Answer {}
}
