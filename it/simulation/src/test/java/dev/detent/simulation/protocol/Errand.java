package dev.detent.simulation.protocol;

import dev.detent.runtime.Machine;
import dev.detent.simulation.Work;
import dev.detent.wire.BranchId;
import dev.detent.wire.Mark;
import dev.detent.wire.XaStep;
import dev.detent.wire.frame.Request;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;

/** One XA branch, and the steps by which its transaction manager will complete it. */
final class Errand {
    enum Step {
        PREPARE,
        COMMIT,
        COMMIT_ONE_PHASE,
        ROLLBACK,
        FORCE_COMMIT,
        FORCE_ROLLBACK,
        /** A commit that comes after the administrator's. */
        HEAR_OF_IT,
        FORGET
    }

    final Work work;
    final BranchId id;
    final Queue<Step> plan;
    final long timeout;
    final long startedAt;

    /** The run of the engine in which it was prepared, or 0. */
    int preparedIn;

    /** Whether its next step may have been taken already, on a connection that is gone. */
    boolean inDoubt;

    boolean busy;

    Errand(BranchId id, List<Step> plan, long timeout, Machine machine) {
        this.id = id;
        this.plan = new ArrayDeque<>(plan);
        this.timeout = timeout;
        this.startedAt = machine.now();
        this.work = new Work(machine.census);
    }

    Request step(long call, XaStep step, int session, List<Mark> seen) {
        return new Request.Xa(call, step, id, session, timeout, seen);
    }

    @Override
    public String toString() {
        return "branch " + id + " before " + plan + (inDoubt ? ", in doubt" : "");
    }
}
