package dev.detent.runtime;

import java.nio.ByteBuffer;

/** What a transport tells the engine about one connection. It does so on the engine's loop. */
public interface Inlet {
    /** Takes all the remaining bytes. */
    void received(ByteBuffer bytes);

    /** Says that the unsent bytes, having been above {@link Peer#HIGH_WATER_BYTES}, have left. */
    void drained();

    /** Says that the connection has ended, in whatever way. */
    void closed();
}
