package dev.detent.runtime;

import java.nio.ByteBuffer;

/** The writing half of a connection. The engine calls it on its loop. */
public interface ByteSink {
    /** Above this many unsent bytes, the transport owes a call of {@code drained}. */
    int HIGH_WATER_BYTES = 256 * 1024;

    /** Copies the bytes and starts them on their way. */
    void send(ByteBuffer bytes);

    /** The bytes that {@link #send} took and could not yet pass on. */
    long unsentBytes();

    /** Ends the connection. One that a client made first gives what was sent a bounded chance to leave. */
    void close();
}
