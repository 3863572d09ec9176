package dev.detent.runtime;

import java.nio.ByteBuffer;

/** What a transport tells the engine about one connection. It does so on the engine's loop. */
public interface PeerListener {
    /** Ignores all that it is told. */
    PeerListener NONE = new PeerListener() {
        @Override
        public void received(ByteBuffer bytes) {}

        @Override
        public void drained() {}

        @Override
        public void closed() {}
    };
    /** The most bytes that the transport should read next, if it can choose. */
    default int appetite() {
        return Integer.MAX_VALUE;
    }

    /** Takes all the remaining bytes. */
    void received(ByteBuffer bytes);

    /** Says that the unsent bytes, having been above {@link Peer#HIGH_WATER_BYTES}, have left. */
    void drained();

    /** Says that the connection has ended, in whatever way. */
    void closed();
}
