package dev.detent.jms.protocol;

import dev.detent.wire.BranchId;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a connection knows of the XA branches that it worked in, for when a restarted engine no longer knows them. */
final class KnownBranches {
    /** A branch that another connection completes is never heard of again, so the oldest make way. */
    private static final int MAX_KEPT = 4096;

    enum State {
        UNPREPARED,
        /** Rolled back by the loss of a connection. */
        LOST,
        /** Its one-phase commit went unanswered. */
        IN_DOUBT
    }

    private final Map<BranchId, State> states = new LinkedHashMap<>();
    private boolean storeChanged;

    void note(BranchId branch, State state) {
        states.put(branch, state);
        if (states.size() > MAX_KEPT) {
            states.remove(states.keySet().iterator().next());
        }
    }

    void forget(BranchId branch) {
        states.remove(branch);
    }

    @Nullable
    State stateOf(BranchId branch) {
        return states.get(branch);
    }

    void loseUnprepared() {
        states.replaceAll((branch, state) -> state == State.UNPREPARED ? State.LOST : state);
    }

    void reconcile(ReconnectOutcome outcome) {
        storeChanged |= !outcome.sameStore();
    }

    /** Whether a prepared branch may be in a store other than the present engine's. */
    boolean hasStoreChanged() {
        return storeChanged;
    }
}
