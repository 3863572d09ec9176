package dev.detent.bridge.state;

import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;

/** A broker that has one branch in doubt. Without one, it is out of reach by the time of each commit. */
final class Broker implements XAResource {
    String outcome = "in doubt";

    private Xid inDoubt;

    Broker(Xid inDoubt) {
        this.inDoubt = inDoubt;
    }

    @Override
    public void commit(Xid xid, boolean onePhase) throws XAException {
        finish("committed", XAException.XAER_RMFAIL);
    }

    @Override
    public void rollback(Xid xid) throws XAException {
        finish("rolled back", XAException.XAER_NOTA);
    }

    private void finish(String how, int otherwise) throws XAException {
        if (inDoubt == null) {
            throw new XAException(otherwise);
        }
        inDoubt = null;
        outcome = how;
    }

    @Override
    public Xid[] recover(int flags) {
        return inDoubt == null ? new Xid[0] : new Xid[] {inDoubt};
    }

    @Override
    public int prepare(Xid xid) {
        return XA_OK;
    }

    @Override
    public void start(Xid xid, int flags) {}

    @Override
    public void end(Xid xid, int flags) {}

    @Override
    public void forget(Xid xid) {}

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
}
