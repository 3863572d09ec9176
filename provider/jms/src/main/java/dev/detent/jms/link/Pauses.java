package dev.detent.jms.link;

import dev.detent.wire.Names;
import dev.detent.wire.frame.Request;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Tells the engine which of a container's endpoints are paused, and tells it again after a reconnection. */
public final class Pauses {
    private final Link link;
    private final Map<String, Request.Paused> paused = new HashMap<>();

    Pauses(Link link) {
        this.link = link;
    }

    /** The reason is null unless it is paused. It is read under the link's lock, so the last report is the true one. */
    public void report(String endpoint, String destination, Supplier<@Nullable String> reason) {
        link.lock();
        try {
            String why = reason.get();
            Request.Paused frame = new Request.Paused(cut(endpoint), cut(destination), why == null ? null : cut(why));
            boolean wasPaused = (why == null ? paused.remove(endpoint) : paused.put(endpoint, frame)) != null;
            if ((wasPaused || why != null) && link.isUp()) {
                link.outbox().post(frame);
                link.outbox().flushSoon();
            }
        } finally {
            link.unlock();
        }
    }

    void repeat(Outbox outbox) {
        paused.values().forEach(outbox::post);
    }

    private static String cut(String text) {
        return Names.cut(text, Names.MAX_LENGTH);
    }
}
