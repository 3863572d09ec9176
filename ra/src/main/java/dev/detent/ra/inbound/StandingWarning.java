package dev.detent.ra.inbound;

import dev.detent.wire.Logbook;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** A warning of a lasting problem. It is logged when it begins or changes, and not each time that it is met. */
final class StandingWarning {
    private static final Logbook LOG = Logbook.of(StandingWarning.class);

    private final AtomicReference<@Nullable String> standing = new AtomicReference<>();

    void raise(String text, @Nullable Throwable cause) {
        if (!text.equals(standing.getAndSet(text))) {
            LOG.write("DET6102W", text, cause);
        }
    }

    /** Returns whether there was one. */
    boolean clear() {
        return standing.get() != null && standing.getAndSet(null) != null;
    }

    @Nullable
    String text() {
        return standing.get();
    }
}
