package dev.detent.jms;

import static javax.transaction.xa.XAResource.TMFAIL;
import static javax.transaction.xa.XAResource.TMNOFLAGS;
import static javax.transaction.xa.XAResource.TMSUCCESS;

import dev.detent.jms.error.Failures;
import dev.detent.wire.BranchId;
import dev.detent.wire.Id;
import dev.detent.wire.Refusal;
import jakarta.jms.JMSException;
import java.lang.System.Logger.Level;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;

/**
 * A local transaction on a client session that can also work in global ones: an XA branch that is committed in one
 * phase. So a pooled connection needs only one client session, and its consumers serve transactions of both kinds.
 */
final class LocalBranch {
    private static final System.Logger LOG = System.getLogger(LocalBranch.class.getName());

    /** "DTNT" in ASCII. */
    private static final int FORMAT = 0x44544E54;

    private final XAResource resource;
    private final BranchId id;

    /** Begins it. Like any local transaction it has no timeout, and ends with its connection. */
    LocalBranch(XAResource resource, Id unique) throws JMSException {
        this.resource = resource;
        id = new BranchId(FORMAT, unique.digits(), "");
        try {
            int usual = resource.getTransactionTimeout();
            resource.setTransactionTimeout(Integer.MAX_VALUE);
            try {
                resource.start(id, TMNOFLAGS);
            } finally {
                resource.setTransactionTimeout(usual);
            }
        } catch (XAException e) {
            throw Failures.of(Failures.CONNECTION_LOST, "The transaction did not begin: " + e.getMessage(), e);
        }
    }

    void commit() throws JMSException {
        try {
            resource.end(id, TMSUCCESS);
        } catch (XAException e) {
            discard();
            throw rolledBack(e);
        }
        try {
            resource.commit(id, true);
        } catch (XAException e) {
            throw e.errorCode >= XAException.XA_RBBASE && e.errorCode <= XAException.XA_RBEND
                    ? rolledBack(e)
                    : Failures.of(Failures.OUTCOME_UNKNOWN, "The commit's outcome is unknown: " + e.getMessage(), e);
        }
    }

    /** It cannot fail: whatever keeps the engine from hearing it also rolls the branch back. */
    void rollBack() {
        try {
            resource.end(id, TMFAIL);
        } catch (XAException e) {
            LOG.log(Level.DEBUG, "A local transaction had already failed", e);
        }
        discard();
    }

    private void discard() {
        try {
            resource.rollback(id);
        } catch (XAException e) {
            LOG.log(Level.DEBUG, "A local transaction was already rolled back", e);
        }
    }

    private static JMSException rolledBack(XAException cause) {
        return Failures.refused(Refusal.Code.ROLLED_BACK, String.valueOf(cause.getMessage()));
    }
}
