package dev.detent.bridge.xa;

import dev.detent.wire.BranchId;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;
import org.jboss.tm.XAResourceWrapper;
import org.jspecify.annotations.Nullable;

/**
 * A resource as Narayana sees it, for one transaction or one recovery. Every failure becomes {@code XAER_RMFAIL}, and is
 * kept for the route. Providers report a lost connection with all sorts of codes, some of which Narayana would take for a
 * heuristic rollback and follow, against its own decision. This way the decision stands until recovery carries it out.
 */
public final class Participant implements XAResourceWrapper {
    private interface Step<T> {
        T run() throws XAException;
    }

    private interface Action {
        void run() throws XAException;
    }

    private final String name;
    private final XAResource real;
    private @Nullable Xid branch;
    private @Nullable TransactionFailure failure;

    /** The name is kept in the log, so it must be the same after a restart. */
    public Participant(String name, XAResource real) {
        this.name = name;
        this.real = real;
    }

    @Nullable
    Xid branch() {
        return branch;
    }

    /** Throws the first failure, if there was one. */
    void check() throws TransactionFailure {
        if (failure != null) {
            throw failure;
        }
    }

    @Override
    public void start(Xid xid, int flags) throws XAException {
        branch = xid;
        act("start", () -> real.start(xid, flags));
    }

    @Override
    public void end(Xid xid, int flags) throws XAException {
        act("end", () -> real.end(xid, flags));
    }

    @Override
    public int prepare(Xid xid) throws XAException {
        return call("prepare", () -> real.prepare(xid));
    }

    @Override
    public void commit(Xid xid, boolean onePhase) throws XAException {
        act("commit", () -> {
            try {
                real.commit(xid, onePhase);
            } catch (XAException e) {
                acceptIfAgreed(xid, e, XAException.XA_HEURCOM);
            }
        });
    }

    @Override
    public void rollback(Xid xid) throws XAException {
        act("rollback", () -> {
            try {
                real.rollback(xid);
            } catch (XAException e) {
                boolean isGone = e.errorCode == XAException.XAER_NOTA
                        || (e.errorCode >= XAException.XA_RBBASE && e.errorCode <= XAException.XA_RBEND);
                if (!isGone) {
                    acceptIfAgreed(xid, e, XAException.XA_HEURRB);
                }
            }
        });
    }

    /** A branch that an administrator decided the other way is not forgotten, so it holds up the bridge until it is. */
    private void acceptIfAgreed(Xid xid, XAException outcome, int agreed) throws XAException {
        if (outcome.errorCode == agreed) {
            real.forget(xid);
        } else if (outcome.errorCode >= XAException.XA_HEURMIX && outcome.errorCode <= XAException.XA_HEURHAZ) {
            XAException conflict = new XAException("The branch " + BranchId.of(xid)
                    + " was decided there against the bridge's log, so its batch is lost or repeated."
                    + " Reconcile it, then have that broker forget the branch");
            conflict.errorCode = outcome.errorCode;
            throw conflict;
        } else {
            throw outcome;
        }
    }

    @Override
    public void forget(Xid xid) throws XAException {
        act("forget", () -> real.forget(xid));
    }

    @Override
    public Xid[] recover(int flags) throws XAException {
        Xid[] found = call("recover", () -> real.recover(flags));
        return found == null ? new Xid[0] : found;
    }

    /** Never, so that each resource gets a branch of its own, even if both sides are one broker. */
    @Override
    public boolean isSameRM(XAResource other) {
        return false;
    }

    @Override
    public int getTransactionTimeout() {
        return 0;
    }

    @Override
    public boolean setTransactionTimeout(int seconds) {
        return false;
    }

    @Override
    public XAResource getResource() {
        return real;
    }

    @Override
    public String getJndiName() {
        return name;
    }

    @Override
    public String getProductName() {
        return name;
    }

    @Override
    public String getProductVersion() {
        return "";
    }

    private void act(String step, Action action) throws XAException {
        call(step, () -> {
            action.run();
            return true;
        });
    }

    private <T> T call(String step, Step<T> call) throws XAException {
        try {
            return call.run();
        } catch (XAException | RuntimeException e) {
            if (failure == null) {
                String code = e instanceof XAException xa ? " with the code " + xa.errorCode : "";
                failure = new TransactionFailure("XA " + step + " failed at " + name + code, e);
            }
            throw (XAException) new XAException(XAException.XAER_RMFAIL).initCause(e);
        }
    }
}
