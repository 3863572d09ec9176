package dev.detent.ra.inbound;

import java.lang.System.Logger.Level;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** A trouble that lasts. It is logged when it begins or changes, and not each time that it is met. */
final class Complaint {
    private static final System.Logger LOG = System.getLogger(Complaint.class.getPackageName());

    private final AtomicReference<@Nullable String> standing = new AtomicReference<>();

    void raise(String text, @Nullable Throwable cause) {
        if (!text.equals(standing.getAndSet(text))) {
            LOG.log(Level.WARNING, text, cause);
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
