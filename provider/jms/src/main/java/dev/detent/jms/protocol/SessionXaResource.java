package dev.detent.jms.protocol;

import static dev.detent.jms.protocol.XaSteps.error;
import static dev.detent.jms.protocol.XaSteps.identify;
import static javax.transaction.xa.XAException.XAER_INVAL;
import static javax.transaction.xa.XAException.XAER_PROTO;
import static javax.transaction.xa.XAException.XA_RBCOMMFAIL;
import static javax.transaction.xa.XAException.XA_RBOTHER;

import dev.detent.jms.error.Failures;
import dev.detent.wire.BranchId;
import dev.detent.wire.Mark;
import dev.detent.wire.Refusal;
import dev.detent.wire.XaStep;
import dev.detent.wire.frame.Frame;
import dev.detent.wire.frame.Request;
import dev.detent.wire.frame.Response;
import jakarta.jms.JMSException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;
import org.jspecify.annotations.Nullable;

/** A session's XA resource: it ties the session's work to branches, and completes any branch of the engine's store. */
final class SessionXaResource implements XAResource {
    private enum Association {
        LIVE,
        /** Rolled back by the loss of a connection. */
        LOST,
        /** Rolled back by the engine while it was suspended. */
        ROLLED_BACK
    }

    private final ClientConnection connection;
    private final ClientSession session;
    private final XaSteps steps;
    private final PipelinedJoins joins = new PipelinedJoins();

    /** Taken before the connection's lock. Completing a branch never waits for it. */
    private final Object associating = new Object();

    /** The branches that the session is working in or has suspended. */
    private final Map<BranchId, Association> associations = new HashMap<>();

    private volatile @Nullable BranchId active;
    private volatile int timeoutSeconds;
    private volatile boolean scansHurry;
    private boolean closeWanted;

    /** The thread that last started work in a branch. */
    private @Nullable Thread worker;

    /** Why the work in the present branch, or the worker's in the last, can no longer go on. */
    private @Nullable String aborted;

    private @Nullable BranchId latest;
    private boolean joinedLatest;

    /** The resource that a transaction manager last compared with this one, as it does before a join. */
    private volatile @Nullable SessionXaResource compared;

    /** Set while the session works in a branch that it joined without waiting. */
    private PipelinedJoins.@Nullable Join ownJoin;

    /**
     * Whether the branch before the latest was completed through this connection, as the latest then probably will be.
     */
    private boolean completesHere;

    SessionXaResource(ClientConnection connection, ClientSession session) {
        this.connection = connection;
        this.session = session;
        steps = new XaSteps(connection);
    }

    @Override
    public void start(Xid xid, int flags) throws XAException {
        BranchId branch = identify(xid);
        XaStep step = switch (flags) {
            case TMNOFLAGS -> XaStep.START;
            case TMJOIN -> XaStep.JOIN;
            case TMRESUME -> XaStep.RESUME;
            default -> throw badFlags("start", flags);
        };
        synchronized (associating) {
            connection.lock();
            try {
                attach(step, branch);
            } finally {
                connection.unlockAndFlush();
            }
        }
    }

    private void attach(XaStep step, BranchId branch) throws XAException {
        session.sender().awaitAllReports();
        if (active != null) {
            throw error(XAER_PROTO, "The session is already working in a branch");
        }
        if (session.isClosed() && !associations.containsKey(branch)) {
            throw error(XAER_PROTO, "The session is closed");
        }
        checkNotClosedByRollback(branch);
        if (step != XaStep.START && isLost(branch)) {
            dissociate(branch);
            throw error(XA_RBCOMMFAIL, XaSteps.LOST);
        }
        Thread starter = Thread.currentThread();
        ownJoin = step == XaStep.JOIN ? findHost(branch) : null;
        compared = null;
        if (ownJoin != null) {
            connection.outbox().gather(new Request.Xa(Frame.NO_CALL, step, branch, session.number(), 0, List.of()));
            enter(branch, step, starter);
            return;
        }
        long timeout = TimeUnit.SECONDS.toMillis(timeoutSeconds);
        Call.Maker request = call -> {
            session.checkAttached();
            return new Request.Xa(call, step, branch, session.number(), timeout, List.of());
        };
        steps.take(step, branch, request, code -> {
            if (code == XA_OK) {
                enter(branch, step, starter);
                joins.open(branch);
            }
        });
    }

    private PipelinedJoins.@Nullable Join findHost(BranchId branch) {
        SessionXaResource host = compared;
        if (host == null || !connection.isUp() || !session.isAttached() || !canShareBranchWith(host)) {
            return null;
        }
        PipelinedJoins.Join join = new PipelinedJoins.Join(connection, session);
        return host.joins.admit(branch, join) ? join : null;
    }

    private void enter(BranchId branch, XaStep step, Thread starter) {
        active = branch;
        worker = starter;
        aborted = null;
        associations.put(branch, Association.LIVE);
        if (!branch.equals(latest)) {
            completesHere = latest != null && connection.branches().stateOf(latest) == null;
            latest = branch;
            joinedLatest = step == XaStep.JOIN;
        }
        connection.branches().note(branch, KnownBranches.State.UNPREPARED);
    }

    @Override
    public void end(Xid xid, int flags) throws XAException {
        BranchId branch = identify(xid);
        XaStep step = switch (flags) {
            case TMSUCCESS -> XaStep.END;
            case TMFAIL -> XaStep.FAIL;
            case TMSUSPEND -> XaStep.SUSPEND;
            default -> throw badFlags("end", flags);
        };
        synchronized (associating) {
            boolean isWhole = joins.close(branch);
            connection.lock();
            try {
                if (!isWhole && branch.equals(active)) {
                    session.work().doom("A connection that had joined the branch was lost");
                }
                if (step == XaStep.SUSPEND || !hasJoinedAndLeft(branch)) {
                    detach(step, branch);
                } else if (step == XaStep.FAIL) {
                    attach(XaStep.JOIN, branch);
                    detach(step, branch);
                }
            } finally {
                closeIfFree();
                connection.unlockAndFlush();
            }
        }
    }

    /** Narayana ends each joined resource as it completes the branch, even one that has been delisted. */
    private boolean hasJoinedAndLeft(BranchId branch) {
        return joinedLatest && branch.equals(latest) && !associations.containsKey(branch);
    }

    private void detach(XaStep step, BranchId branch) throws XAException {
        session.sender().awaitAllReports();
        boolean isActive = branch.equals(active);
        boolean isSound = isActive && aborted == null;
        boolean byWorker = Thread.currentThread().equals(worker);
        if (isActive || byWorker) {
            // A transaction manager's timeout ends a branch behind its worker's back.
            aborted = !byWorker && step == XaStep.FAIL
                    ? "Another thread has ended this thread's XA branch as failed"
                    : null;
        }
        if (isLost(branch)) {
            if (isActive) {
                session.work().undo();
            }
            dissociate(branch);
            throw error(XA_RBCOMMFAIL, XaSteps.LOST);
        }
        checkNotClosedByRollback(branch);
        if (!session.isAttached() || (!isActive && step == XaStep.SUSPEND && associations.containsKey(branch))) {
            throw error(XAER_PROTO, "The session is not working in this branch");
        }
        if (isActive) {
            session.work().cutOffSends();
        }
        String doom = isActive ? session.work().doom() : null;
        XaStep taken = doom == null ? step : XaStep.FAIL;
        List<Mark> seen = isActive ? session.work().surrender() : List.of();
        if (taken != XaStep.SUSPEND) {
            associations.remove(branch);
        }
        if (isActive) {
            active = null;
        }
        if (taken == XaStep.END && isSound && completesHere) {
            // It leaves with the step that completes the branch, which would also report a rollback.
            connection.outbox().gather(new Request.Xa(Frame.NO_CALL, taken, branch, session.number(), 0, seen));
            return;
        }
        Call.Maker request = call -> {
            makeWayIf(taken == XaStep.FAIL);
            return new Request.Xa(call, taken, branch, session.number(), 0, seen);
        };
        PipelinedJoins.Join join = isActive ? ownJoin : null;
        steps.take(taken, branch, request, code -> {
            if (join != null) {
                join.noteHeardOf();
            }
            if (code != XA_OK) {
                associations.remove(branch);
            }
        });
        if (doom != null) {
            throw error(XA_RBOTHER, doom);
        }
    }

    @Override
    public int prepare(Xid xid) throws XAException {
        return complete(XaStep.PREPARE, xid);
    }

    @Override
    public void commit(Xid xid, boolean onePhase) throws XAException {
        complete(onePhase ? XaStep.COMMIT_ONE_PHASE : XaStep.COMMIT, xid);
    }

    @Override
    public void rollback(Xid xid) throws XAException {
        complete(XaStep.ROLLBACK, xid);
    }

    @Override
    public void forget(Xid xid) throws XAException {
        complete(XaStep.FORGET, xid);
    }

    private int complete(XaStep step, Xid xid) throws XAException {
        BranchId branch = identify(xid);
        Call.Maker request = call -> {
            makeWayIf(step == XaStep.ROLLBACK);
            return new Request.Xa(call, step, branch, session.number(), 0, List.of());
        };
        connection.lock();
        try {
            return steps.take(step, branch, request, code -> {
                if (code == XA_OK && (step == XaStep.COMMIT || step == XaStep.COMMIT_ONE_PHASE)) {
                    connection.consumers().committed(branch);
                }
                if (step == XaStep.ROLLBACK && !branch.equals(active)) {
                    dissociate(branch);
                }
            });
        } finally {
            connection.unlockAndFlush();
        }
    }

    /** Gives back what was fetched ahead, so that the messages which a rollback returns keep their place before it. */
    private void makeWayIf(boolean rollsBack) {
        if (rollsBack) {
            session.consumers().forEach(ClientConsumer::restart);
        }
    }

    /** The start of a scan lists every branch, so the rest of it has none. */
    @Override
    public Xid[] recover(int flags) throws XAException {
        if ((flags & ~(TMSTARTRSCAN | TMENDRSCAN)) != 0) {
            throw badFlags("recover", flags);
        }
        if ((flags & TMSTARTRSCAN) == 0) {
            return new Xid[0];
        }
        if (scansHurry && !connection.isUp()) {
            throw error(XAException.XAER_RMFAIL, "Recovery cannot reach the engine: the connection is lost");
        }
        try {
            return connection
                    .call(Request.XaRecover::new, Response.Branches.class)
                    .branches()
                    .toArray(Xid[]::new);
        } catch (JMSException e) {
            throw XaSteps.unreachable(e);
        }
    }

    @Override
    public boolean isSameRM(@Nullable XAResource other) {
        if (!(other instanceof SessionXaResource ours)) {
            return false;
        }
        compared = ours;
        ours.compared = this;
        return canShareBranchWith(ours);
    }

    /** Two users in one transaction get a branch each, since neither may join the other's. */
    private boolean canShareBranchWith(SessionXaResource other) {
        return connection.terms().store().equals(other.connection.terms().store())
                && connection.terms().user().equals(other.connection.terms().user());
    }

    /** Returns 0 while the engine's default applies. */
    @Override
    public int getTransactionTimeout() {
        return timeoutSeconds;
    }

    @Override
    public boolean setTransactionTimeout(int seconds) throws XAException {
        if (seconds < 0) {
            throw error(XAER_INVAL, "A transaction timeout may not be negative");
        }
        timeoutSeconds = seconds;
        return true;
    }

    /** The branch that the session is working in. Needs no lock. */
    @Nullable
    BranchId active() {
        return active;
    }

    /** The engine has rolled a branch back, and waits for what this session received in it. */
    void aborted(BranchId branch, String reason) {
        if (branch.equals(active)) {
            aborted = reason;
            session.work().undo();
        } else if (associations.replace(branch, Association.LIVE, Association.ROLLED_BACK)) {
            closeIfFree();
        }
        connection.outbox().flushSoon(); // Otherwise the deliveries are in an end that has not left yet.
    }

    /** Refuses work that its caller takes to be in a branch, which would be held for nothing or take effect at once. */
    void checkNotAborted() throws JMSException {
        if (aborted != null && (active != null || Thread.currentThread().equals(worker))) {
            throw Failures.refused(Refusal.Code.ROLLED_BACK, aborted);
        }
    }

    /** The worker's next use of the session is new work, and no part of the branch that was ended behind its back. */
    void forgetWorker() {
        worker = null;
    }

    void hurryScans() {
        scansHurry = true;
    }

    /** Whether a branch still needs the session. Nobody may ever end a suspended one that was rolled back. */
    boolean isAssociated() {
        return active != null || associations.containsValue(Association.LIVE);
    }

    /** The connection is lost, and the engine rolls back every branch that it worked in. */
    void detach() {
        associations.replaceAll((branch, was) -> Association.LOST);
        if (active != null) {
            session.work().surrender();
            session.work().doom(XaSteps.LOST);
        }
        closeIfFree();
    }

    void closeWhenFree() {
        closeWanted = true;
    }

    private boolean isLost(BranchId branch) {
        Association known = associations.get(branch);
        return known == null
                ? connection.branches().stateOf(branch) == KnownBranches.State.LOST
                : known == Association.LOST;
    }

    /** The engine no longer has the session, and so cannot give this answer itself. */
    private void checkNotClosedByRollback(BranchId branch) throws XAException {
        if (session.isClosed() && associations.remove(branch, Association.ROLLED_BACK)) {
            throw error(XAException.XA_RBROLLBACK, "The branch was rolled back while it was suspended");
        }
    }

    private void dissociate(BranchId branch) {
        associations.remove(branch);
        if (branch.equals(active)) {
            active = null;
        }
        closeIfFree();
    }

    private void closeIfFree() {
        if (closeWanted && !isAssociated()) {
            closeWanted = false;
            session.closeUnattended();
        }
    }

    private static XAException badFlags(String operation, int flags) {
        return error(XAER_INVAL, "0x" + Integer.toHexString(flags) + " is not a flag of " + operation);
    }
}
