package dev.detent.simulation;

import static dev.detent.simulation.Invariant.CONFIRMED_IS_FINAL;
import static dev.detent.simulation.Invariant.ONLY_COMMITTED_IS_SEEN;
import static dev.detent.simulation.Invariant.PREPARED_WORK_WAITS;
import static dev.detent.simulation.Invariant.WHOLE_OR_ABSENT;

import dev.detent.runtime.Census;

/** Sends and acknowledgements that happen together or not at all: a transaction, or one of them on its own. */
public final class Work {
    private enum Fate {
        OPEN,
        PREPARED,
        IN_DOUBT,
        DONE,
        UNDONE
    }

    private final Census census;
    private Fate fate = Fate.OPEN;
    private Object firstProof;
    private boolean orphaned;
    private long doneBy = Long.MAX_VALUE;

    public Work(Census census) {
        this.census = census;
    }

    /** The engine has been asked to do it, maybe not for the first time. */
    public Work request() {
        if (fate == Fate.OPEN || fate == Fate.PREPARED) {
            fate = Fate.IN_DOUBT;
        }
        return this;
    }

    /** The engine has promised to do neither this nor its opposite until it is told. */
    public void provePrepared(Object evidence) {
        PREPARED_WORK_WAITS.check(fate == Fate.OPEN, fate, evidence);
        fate = Fate.PREPARED;
    }

    /** The engine has been asked to undo it. */
    public void revoke() {
        if (fate == Fate.PREPARED) {
            fate = Fate.OPEN;
        }
    }

    /** No answer will come, so only its effects can tell its fate. */
    public void orphan() {
        orphaned = true;
    }

    public void proveDone(long now, Object evidence) {
        ONLY_COMMITTED_IS_SEEN.check(fate != Fate.OPEN && fate != Fate.PREPARED, evidence);
        WHOLE_OR_ABSENT.check(fate != Fate.UNDONE, evidence, firstProof);
        end(Fate.DONE, Event.DOUBT_ENDED_IN_COMMIT, evidence);
        doneBy = Math.min(doneBy, now);
    }

    public void proveUndone(Object evidence) {
        CONFIRMED_IS_FINAL.check(fate != Fate.DONE, evidence, firstProof);
        PREPARED_WORK_WAITS.check(fate != Fate.PREPARED, evidence);
        end(Fate.UNDONE, Event.DOUBT_ENDED_IN_ROLLBACK, evidence);
    }

    public boolean isDone() {
        return fate == Fate.DONE;
    }

    public boolean isUndone() {
        return fate == Fate.UNDONE;
    }

    /** When it was first known to be done. */
    public long doneBy() {
        return doneBy;
    }

    private void end(Fate outcome, Event ifOrphaned, Object evidence) {
        if (firstProof == null) {
            firstProof = evidence;
        }
        if (orphaned && fate == Fate.IN_DOUBT) {
            census.count(ifOrphaned);
        }
        fate = outcome;
    }
}
