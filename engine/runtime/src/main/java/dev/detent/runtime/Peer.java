package dev.detent.runtime;

import dev.detent.wire.tls.Encryption;

/** The transport of one client's connection. The engine calls it on its loop. */
public interface Peer extends ByteSink {
    /** Who is there, for logs. */
    String name();

    /** It is known once the first bytes have been received. */
    default Encryption encryption() {
        return Encryption.NONE;
    }

    void pauseReading(boolean paused);
}
