package dev.detent.jms.transport;

import dev.detent.wire.EmbeddedEngines;
import dev.detent.wire.Transport;
import dev.detent.wire.tls.Tls;
import java.io.IOException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Where an engine may be. It prints as people know it. */
public interface Place {
    /** Connects. If it may have to wait, it first hands out the transport, whose closing ends the wait. */
    Transport connect(@Nullable Tls tls, long timeoutNanos, Consumer<Transport> started) throws IOException;

    /** An engine in this JVM. */
    record Embedded(String location, EmbeddedEngines.Lease lease) implements Place {
        @Override
        public Transport connect(@Nullable Tls tls, long timeoutNanos, Consumer<Transport> started) throws IOException {
            return lease.connect();
        }

        @Override
        public String toString() {
            return "the embedded engine at " + location;
        }
    }
}
