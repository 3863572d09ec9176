package dev.detent.jms.protocol;

import static javax.transaction.xa.XAException.XAER_DUPID;
import static javax.transaction.xa.XAException.XAER_INVAL;
import static javax.transaction.xa.XAException.XAER_NOTA;
import static javax.transaction.xa.XAException.XAER_PROTO;
import static javax.transaction.xa.XAException.XAER_RMFAIL;
import static javax.transaction.xa.XAException.XA_RBCOMMFAIL;
import static javax.transaction.xa.XAResource.XA_OK;
import static javax.transaction.xa.XAResource.XA_RDONLY;

import dev.detent.jms.error.Failures;
import dev.detent.wire.BranchId;
import dev.detent.wire.Refusal;
import dev.detent.wire.XaStep;
import dev.detent.wire.frame.Response;
import jakarta.jms.JMSException;
import java.util.Objects;
import java.util.function.IntConsumer;
import javax.transaction.xa.XAException;
import javax.transaction.xa.Xid;
import org.jspecify.annotations.Nullable;

/** Takes XA steps, and says in XA's terms what became of them, also when a connection was lost on the way. */
final class XaSteps {
    static final String LOST = "The connection was lost before the branch was prepared, so it is rolled back";

    private final ClientConnection connection;

    XaSteps(ClientConnection connection) {
        this.connection = connection;
    }

    /**
     * Returns {@code XA_OK} or {@code XA_RDONLY}, or throws.
     *
     * @param whenAnswered given the engine's own code, at the moment that it comes
     */
    int take(XaStep step, BranchId branch, Call.Maker request, IntConsumer whenAnswered) throws XAException {
        KnownBranches branches = connection.branches();
        KnownBranches.State before = branches.stateOf(branch);
        Call call = new Call(recoveryOf(step), Response.XaResult.class, request).whenOver(over -> {
            if (over.answer instanceof Response.XaResult result) {
                whenAnswered.accept(result.code());
            }
        });
        connection.calls().await(connection.calls().start(call));
        JMSException failure = call.exception();
        if (failure != null) {
            if (call.isInDoubt() && step == XaStep.COMMIT_ONE_PHASE) {
                branches.note(branch, KnownBranches.State.IN_DOUBT);
            }
            throw unreachable(failure);
        }
        if (!(call.answer instanceof Response.XaResult result)) {
            throw error(XA_RBCOMMFAIL, LOST);
        }
        // A branch that this connection never worked in may be gone because another connection has committed it.
        boolean reportsOutcome = step == XaStep.ROLLBACK || step == XaStep.COMMIT_ONE_PHASE;
        boolean lost = before != KnownBranches.State.IN_DOUBT
                && ((call.interrupted && !reportsOutcome) || branches.stateOf(branch) == KnownBranches.State.LOST);
        if (call.recovery == Call.Recovery.ONCE && result.code() != XAER_PROTO) {
            branches.forget(branch);
        }
        return interpret(step, branch, result, lost);
    }

    private static Call.Recovery recoveryOf(XaStep step) {
        return switch (step) {
            case START, JOIN, RESUME -> Call.Recovery.REPEAT;
            case SUSPEND, END, FAIL -> Call.Recovery.MOOT;
            case PREPARE, COMMIT, COMMIT_ONE_PHASE, ROLLBACK, FORGET -> Call.Recovery.ONCE;
        };
    }

    private int interpret(XaStep step, BranchId branch, Response.XaResult result, boolean lost) throws XAException {
        int code = result.code();
        if (code == XA_OK || code == XA_RDONLY) {
            return code;
        }
        if (code == XAER_NOTA && step == XaStep.COMMIT && connection.branches().hasStoreChanged()) {
            throw error(XAER_RMFAIL, "The client has reconnected to another store, which does not have the branch");
        }
        if (lost && code == XAER_NOTA && step == XaStep.ROLLBACK) {
            return XA_OK;
        }
        // A start that is made again finds the branch that its first try left rolled back.
        if (lost && (code == XAER_DUPID || (code == XAER_NOTA && step != XaStep.COMMIT && step != XaStep.FORGET))) {
            connection.branches().note(branch, KnownBranches.State.LOST);
            throw error(XA_RBCOMMFAIL, LOST);
        }
        throw error(code, result.reason());
    }

    static BranchId identify(@Nullable Xid xid) throws XAException {
        if (xid == null
                || xid.getFormatId() == -1
                || Objects.requireNonNullElse(xid.getGlobalTransactionId(), new byte[0]).length == 0
                || xid.getBranchQualifier() == null) {
            throw error(XAER_INVAL, "An XID needs a format, a global transaction ID and a branch qualifier");
        }
        try {
            return BranchId.of(xid);
        } catch (Refusal e) {
            throw error(XAER_INVAL, e.reason());
        }
    }

    static XAException unreachable(JMSException cause) {
        XAException error = error(XAER_RMFAIL, Failures.describe(cause));
        error.initCause(cause);
        return error;
    }

    static XAException error(int code, String reason) {
        XAException error = new XAException(reason);
        error.errorCode = code;
        return error;
    }
}
