package dev.detent.core;

import dev.detent.wire.Names;
import dev.detent.wire.Refusal;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Who is connected, and which client IDs are taken. */
final class Roster {
    private final Set<String> clientIds = new HashSet<>();
    private long lastNumber;
    private int size;

    /** Returns the new connection's number. */
    long join() {
        size++;
        return ++lastNumber;
    }

    void claim(String clientId) {
        Names.check(clientId, "client ID", Refusal.Code.INVALID_CLIENT_ID);
        if (!clientIds.add(clientId)) {
            throw new Refusal(Refusal.Code.INVALID_CLIENT_ID, "Another connection has the client ID " + clientId);
        }
    }

    void leave(@Nullable String clientId) {
        size--;
        clientIds.remove(clientId);
    }

    int size() {
        return size;
    }
}
