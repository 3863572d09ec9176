package dev.detent.runtime.link;

import dev.detent.runtime.ByteSink;
import dev.detent.wire.link.ChannelTls;
import dev.detent.wire.link.ConnectionName;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** How an engine connects to another. */
public interface LinkDialer {
    /** It is called on the engine's loop, and never from within a call of the engine's own. */
    interface Listener {
        /** Takes all the remaining bytes. */
        void received(ByteBuffer bytes);

        /** Says that the unsent bytes, having been above {@link ByteSink#HIGH_WATER_BYTES}, have left. */
        void drained();

        /** Says that the connection has ended, or could not be made. */
        void closed(String cause);
    }

    /** Returns at once. What is sent meanwhile waits for the connection, and for its TLS to meet any demands. */
    ByteSink dial(ConnectionName address, @Nullable ChannelTls demands, Listener listener);
}
