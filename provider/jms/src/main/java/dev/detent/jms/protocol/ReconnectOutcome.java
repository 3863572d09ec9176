package dev.detent.jms.protocol;

import dev.detent.wire.frame.Response.Welcome;
import java.util.Set;

/**
 * What a new wire's greeting says about the one before.
 *
 * @param isKnown whether the engine can say what became of the open calls
 * @param lastPipelined no pipelined send with a higher number can have been taken
 */
record ReconnectOutcome(
        boolean sameStore, boolean sameIncarnation, boolean isKnown, Set<Long> completed, long lastPipelined) {
    static ReconnectOutcome between(Welcome before, Welcome now) {
        boolean sameStore = before.store().equals(now.store());
        boolean sameIncarnation = sameStore && before.incarnation() == now.incarnation();
        Welcome.Past past = now.past();
        if (past == null || !sameStore || before.accountOpenedAt() != now.accountOpenedAt()) {
            return new ReconnectOutcome(sameStore, sameIncarnation, false, Set.of(), Long.MAX_VALUE);
        }
        long lastPipelined = sameIncarnation ? past.lastPipelined() : Long.MAX_VALUE;
        return new ReconnectOutcome(true, sameIncarnation, true, Set.copyOf(past.completed()), lastPipelined);
    }

    /** Whether the key of an entry still means what it did. */
    boolean keeps(boolean durable) {
        return durable ? sameStore : sameIncarnation;
    }
}
