package dev.detent.runtime;

import dev.detent.wire.settings.Registry;
import dev.detent.wire.settings.Settings;
import dev.detent.wire.tls.Encryption;

/** The transport of one client's connection. The engine calls it on its loop. */
public interface Peer extends ByteSink {
    /** Who is there, for logs. */
    String name();

    /** It is known once the first bytes have been received. */
    default Encryption encryption() {
        return Encryption.NONE;
    }

    /** Whether {@code tls.client-auth=required} shuts it out, unless it has an admin token. */
    default boolean lacksCertificate(Settings settings) {
        return settings.get(Registry.TLS_CLIENT_AUTH).equals("required")
                && encryption().isOn()
                && encryption().subject().isEmpty();
    }

    void pauseReading(boolean paused);

    /** The memory that the transport needs for it, even while it is idle. */
    default int weight() {
        return 0;
    }

    /** After {@link #close}: gives up what is unsent, since the client does not read. */
    default void abort() {}
}
