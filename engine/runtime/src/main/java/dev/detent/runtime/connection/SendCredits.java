package dev.detent.runtime.connection;

import dev.detent.wire.Refusal;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntLinkedOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;

/** The send credit that each session of a connection has used, and not yet been given back. */
final class SendCredits {
    interface Refund {
        void give(int session, int bytes);
    }

    private final int window;
    private final Int2IntOpenHashMap used = new Int2IntOpenHashMap(2);
    /** The sessions that have used half their window. */
    private final IntSet owed = new IntLinkedOpenHashSet(2);

    SendCredits(int window) {
        this.window = window;
    }

    void take(int session, int bytes) {
        int before = used.addTo(session, bytes);
        if (before >= window) {
            throw new Refusal(Refusal.Code.PROTOCOL, "session " + session + " sent without credit");
        }
        if (before + bytes >= window / 2) {
            owed.add(session);
        }
    }

    boolean isOwing() {
        return !owed.isEmpty();
    }

    void settle(Refund refund) {
        owed.forEach(session -> refund.give(session, used.remove(session)));
        owed.clear();
    }

    void forget(int session) {
        used.remove(session);
        owed.remove(session);
    }
}
