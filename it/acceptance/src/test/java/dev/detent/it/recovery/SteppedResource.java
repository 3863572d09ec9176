package dev.detent.it.recovery;

import java.util.function.Consumer;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;

/** Announces each {@link Transfer.Step} of the transaction's {@code place}th resource. */
record SteppedResource(XAResource real, int place, Consumer<String> steps) implements XAResource {
    @Override
    public void end(Xid xid, int flags) throws XAException {
        steps.accept("BEFORE_END_" + place);
        real.end(xid, flags);
    }

    @Override
    public int prepare(Xid xid) throws XAException {
        steps.accept("BEFORE_PREPARE_" + place);
        int vote = real.prepare(xid);
        steps.accept("AFTER_PREPARE_" + place);
        return vote;
    }

    @Override
    public void commit(Xid xid, boolean onePhase) throws XAException {
        steps.accept("BEFORE_COMMIT_" + place);
        real.commit(xid, onePhase);
        steps.accept("AFTER_COMMIT_" + place);
    }

    @Override
    public void start(Xid xid, int flags) throws XAException {
        real.start(xid, flags);
    }

    @Override
    public void rollback(Xid xid) throws XAException {
        real.rollback(xid);
    }

    @Override
    public void forget(Xid xid) throws XAException {
        real.forget(xid);
    }

    @Override
    public Xid[] recover(int flags) throws XAException {
        return real.recover(flags);
    }

    @Override
    public boolean isSameRM(XAResource other) throws XAException {
        return other instanceof SteppedResource stepped && real.isSameRM(stepped.real);
    }

    @Override
    public int getTransactionTimeout() throws XAException {
        return real.getTransactionTimeout();
    }

    @Override
    public boolean setTransactionTimeout(int seconds) throws XAException {
        return real.setTransactionTimeout(seconds);
    }
}
