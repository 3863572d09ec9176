package dev.detent.simulation.client;

import static dev.detent.simulation.Invariant.GOOD_REQUESTS_ARE_SERVED;
import static dev.detent.simulation.Invariant.PREPARED_WORK_WAITS;
import static javax.transaction.xa.XAException.XAER_NOTA;
import static javax.transaction.xa.XAException.XAER_PROTO;
import static javax.transaction.xa.XAException.XAER_RMFAIL;
import static javax.transaction.xa.XAException.XA_RBBASE;
import static javax.transaction.xa.XAException.XA_RBEND;

import dev.detent.runtime.Machine;
import dev.detent.simulation.Event;
import dev.detent.simulation.Work;
import dev.detent.wire.BranchId;
import jakarta.jms.JMSException;
import jakarta.jms.XAConnection;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;

/** A transaction manager. What an application's own resource leaves open, it recovers on a connection of its own. */
final class Manager {
    private enum Doubt {
        /** It is prepared, and nothing has been tried since. */
        TO_COMMIT,
        COMMIT_UNANSWERED,
        ONE_PHASE_UNANSWERED,
        TO_ROLL_BACK
    }

    private record Leftover(Xid xid, Work work, Doubt doubt) {}

    private final Office office;
    private final Machine machine;
    private final Queue<Leftover> leftovers = new ArrayDeque<>();

    private int branches;
    private boolean recovering;

    Manager(Office office) {
        this.office = office;
        this.machine = office.machine;
    }

    /** Returns null if the branch could not be started. */
    Xid start(XAResource resource) {
        Xid xid = new BranchId(++branches, "0a", "01");
        try {
            resource.start(xid, XAResource.TMNOFLAGS);
            return xid;
        } catch (XAException e) {
            checkExcused(e);
            return null;
        }
    }

    void fail(XAResource resource, Xid xid, Work work) {
        try {
            resource.end(xid, XAResource.TMFAIL);
            resource.rollback(xid);
        } catch (XAException e) {
            giveUp(xid, work, e);
        }
    }

    void complete(XAResource resource, Xid xid, Work work) {
        try {
            resource.end(xid, XAResource.TMSUCCESS);
            office.beforeDecision();
            if (office.random.nextInt(3) == 0) {
                commitInOnePhase(resource, xid, work);
            } else if (resource.prepare(xid) == XAResource.XA_RDONLY) {
                work.request().proveDone(machine.now(), xid);
            } else {
                work.provePrepared(xid);
                decide(resource, xid, work);
            }
        } catch (XAException e) {
            giveUp(xid, work, e);
        }
    }

    boolean isIdle() {
        return !recovering;
    }

    private void commitInOnePhase(XAResource resource, Xid xid, Work work) throws XAException {
        work.request();
        try {
            resource.commit(xid, true);
            work.proveDone(machine.now(), xid);
        } catch (XAException e) {
            if (e.errorCode != XAER_RMFAIL) {
                throw e;
            }
            work.orphan();
            leave(new Leftover(xid, work, Doubt.ONE_PHASE_UNANSWERED));
        }
    }

    private void decide(XAResource resource, Xid xid, Work work) throws XAException {
        switch (office.random.nextInt(6)) {
            case 0 -> {
                work.revoke();
                work.proveUndone(xid);
                resource.rollback(xid);
            }
            case 1, 2 -> leave(new Leftover(xid, work, Doubt.TO_COMMIT));
            default -> commit(resource, new Leftover(xid, work, Doubt.TO_COMMIT));
        }
    }

    private void commit(XAResource resource, Leftover branch) {
        branch.work.request();
        office.beforeDecision();
        try {
            resource.commit(branch.xid, false);
        } catch (XAException e) {
            if (e.errorCode == XAER_RMFAIL) {
                leave(new Leftover(branch.xid, branch.work, Doubt.COMMIT_UNANSWERED));
                return;
            }
            PREPARED_WORK_WAITS.check(e.errorCode == XAER_NOTA && branch.doubt == Doubt.COMMIT_UNANSWERED, branch, e);
        }
        branch.work.proveDone(machine.now(), branch);
    }

    private void giveUp(Xid xid, Work work, XAException failure) {
        checkExcused(failure);
        work.proveUndone(failure);
        leave(new Leftover(xid, work, Doubt.TO_ROLL_BACK));
    }

    private void leave(Leftover branch) {
        leftovers.add(branch);
        if (!recovering) {
            recovering = true;
            office.strands.start(new Host(office.network), this::recover);
        }
    }

    private void recover() {
        while (!leftovers.isEmpty()) {
            office.strands.sleep(office.random.nextInt(1000));
            try (XAConnection connection = office.connect()) {
                XAResource resource = connection.createXASession().getXAResource();
                for (int left = leftovers.size(); left > 0; left--) {
                    recover(resource, leftovers.remove());
                }
            } catch (JMSException e) {
                GOOD_REQUESTS_ARE_SERVED.check("CONNECTION_LOST".equals(e.getErrorCode()), e);
            }
        }
        recovering = false;
    }

    private void recover(XAResource resource, Leftover branch) {
        machine.census.count(Event.BRANCH_RECOVERY);
        try {
            if (branch.doubt == Doubt.TO_COMMIT) {
                PREPARED_WORK_WAITS.check(
                        List.of(resource.recover(XAResource.TMSTARTRSCAN)).contains(branch.xid), branch);
            }
            if (branch.doubt == Doubt.TO_COMMIT || branch.doubt == Doubt.COMMIT_UNANSWERED) {
                commit(resource, branch);
            } else {
                resource.rollback(branch.xid);
                branch.work.proveUndone(branch);
            }
        } catch (XAException e) {
            if (e.errorCode == XAER_RMFAIL || e.errorCode == XAER_PROTO) {
                leftovers.add(branch);
            } else {
                checkExcused(e);
            }
        }
    }

    private static void checkExcused(XAException failure) {
        int code = failure.errorCode;
        GOOD_REQUESTS_ARE_SERVED.check(
                code == XAER_RMFAIL || code == XAER_NOTA || (code >= XA_RBBASE && code <= XA_RBEND), code, failure);
    }
}
