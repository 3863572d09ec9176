package dev.detent.ra.inbound;

import dev.detent.ra.engine.Client;
import jakarta.jms.JMSException;
import jakarta.jms.XAConnection;
import jakarta.resource.ResourceException;
import java.util.Objects;
import javax.naming.NamingException;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;
import org.jspecify.annotations.Nullable;

/**
 * What a transaction manager recovers through. No server says when it is done with one, and the engine may be down when
 * it is made, so it has a connection only during a call.
 */
final class RecoveryResource implements XAResource {
    private interface Step<T> {
        T on(XAResource resource) throws XAException;
    }

    private interface Completion {
        void on(XAResource resource) throws XAException;
    }

    private final ClientLookup clientLookup;

    RecoveryResource(ClientLookup clientLookup) {
        this.clientLookup = clientLookup;
    }

    /** The start of a scan lists every branch, so the rest of it needs no engine. */
    @Override
    public Xid[] recover(int flags) throws XAException {
        return flags == TMNOFLAGS || flags == TMENDRSCAN ? new Xid[0] : ask(resource -> resource.recover(flags));
    }

    @Override
    public void commit(Xid xid, boolean onePhase) throws XAException {
        complete(resource -> resource.commit(xid, onePhase));
    }

    @Override
    public void rollback(Xid xid) throws XAException {
        complete(resource -> resource.rollback(xid));
    }

    @Override
    public void forget(Xid xid) throws XAException {
        complete(resource -> resource.forget(xid));
    }

    @Override
    public int prepare(Xid xid) throws XAException {
        throw onlyForRecovery();
    }

    @Override
    public void start(Xid xid, int flags) throws XAException {
        throw onlyForRecovery();
    }

    @Override
    public void end(Xid xid, int flags) throws XAException {
        throw onlyForRecovery();
    }

    /** Judges by the configuration. A wrong no costs only a second scan. */
    @Override
    public boolean isSameRM(@Nullable XAResource other) {
        if (!(other instanceof RecoveryResource that)) {
            return false;
        }
        try {
            Client ours = clientLookup.client();
            Client theirs = that.clientLookup.client();
            return ours.address().equals(theirs.address()) && Objects.equals(ours.userName(), theirs.userName());
        } catch (NamingException | ResourceException unknown) {
            return equals(other);
        }
    }

    @Override
    public int getTransactionTimeout() {
        return 0;
    }

    @Override
    public boolean setTransactionTimeout(int seconds) {
        return false;
    }

    private void complete(Completion completion) throws XAException {
        ask(resource -> {
            completion.on(resource);
            return XA_OK;
        });
    }

    private <T> T ask(Step<T> step) throws XAException {
        try (XAConnection connection = clientLookup.client().connect()) {
            return step.on(connection.createXASession().getXAResource());
        } catch (JMSException | NamingException | ResourceException e) {
            XAException failure = error(XAException.XAER_RMFAIL, "Recovery cannot reach the engine: " + e.getMessage());
            failure.initCause(e);
            throw failure;
        }
    }

    private static XAException onlyForRecovery() {
        return error(XAException.XAER_PROTO, "This XA resource is only for recovery");
    }

    private static XAException error(int code, String reason) {
        XAException error = new XAException(reason);
        error.errorCode = code;
        return error;
    }
}
