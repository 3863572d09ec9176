package dev.detent.runtime;

import java.nio.ByteBuffer;

/** The transport of one connection. The engine calls it on its loop. */
public interface Peer {
    /** Above this many unsent bytes, the transport owes a call of {@link Inlet#drained}. */
    int HIGH_WATER_BYTES = 256 * 1024;

    /** Who is there, for logs. */
    String name();

    /** Copies the bytes and starts them on their way. */
    void send(ByteBuffer bytes);

    /** The bytes that {@link #send} took and could not yet pass on. */
    long unsentBytes();

    void pauseReading(boolean paused);

    /** Ends the connection, once what was sent has had a bounded chance to leave. */
    void close();
}
