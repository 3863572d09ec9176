package dev.detent.jms.protocol;

import dev.detent.wire.Names;
import dev.detent.wire.frame.Request;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Tells the engine which of a container's endpoints are paused, and tells it again after a reconnection. */
public final class PausedEndpoints {
    private final ClientConnection connection;
    private final Map<String, Request.Paused> paused = new HashMap<>();

    PausedEndpoints(ClientConnection connection) {
        this.connection = connection;
    }

    /**
     * The reason is null unless it is paused. It is read under the connection's lock, so the last report is the true
     * one.
     */
    public void report(String endpoint, String destination, Supplier<@Nullable String> reason) {
        connection.lock();
        try {
            String why = reason.get();
            Request.Paused frame = new Request.Paused(cut(endpoint), cut(destination), why == null ? null : cut(why));
            boolean wasPaused = (why == null ? paused.remove(endpoint) : paused.put(endpoint, frame)) != null;
            if ((wasPaused || why != null) && connection.isUp()) {
                connection.outbox().post(frame);
                connection.outbox().flushSoon();
            }
        } finally {
            connection.unlock();
        }
    }

    void repeat(Outbox outbox) {
        paused.values().forEach(outbox::post);
    }

    private static String cut(String text) {
        return Names.cut(text, Names.MAX_LENGTH);
    }
}
