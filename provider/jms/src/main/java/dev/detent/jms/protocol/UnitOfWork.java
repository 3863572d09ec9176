package dev.detent.jms.protocol;

import dev.detent.jms.error.Failures;
import dev.detent.wire.BranchId;
import dev.detent.wire.Mark;
import dev.detent.wire.Refusal;
import dev.detent.wire.frame.Frame;
import dev.detent.wire.frame.Request;
import jakarta.jms.JMSException;
import jakarta.jms.TransactionRolledBackException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A session's unit of work: a local transaction, its part of an XA branch, or what awaits an acknowledgement. */
final class UnitOfWork {
    /** How far a consumer had got, in the client's own numbering. */
    private record Reach(ClientConsumer consumer, long delivery) {}

    private final ClientConnection connection;
    private final ClientSession session;

    /** Not 0 while the engine may hold a send of this transaction. It grows as each is begun, and written late. */
    private long sends;

    /** Why it can only be undone. */
    private @Nullable String doom;

    UnitOfWork(ClientConnection connection, ClientSession session) {
        this.connection = connection;
        this.session = session;
    }

    /** Returns whether the send is part of a transaction. */
    boolean noteSend() {
        boolean transactional = session.isInTransaction();
        if (transactional) {
            sends++;
        }
        return transactional;
    }

    void doom(String reason) {
        if (doom == null) {
            doom = reason;
            session.sender().wakeSenders();
        }
    }

    @Nullable
    String doom() {
        return doom;
    }

    boolean dropsSends() {
        return doom != null && session.isInTransaction();
    }

    /** The connection is lost. Deliveries can be reclaimed, but not sends. */
    void detach() {
        if (sends != 0) {
            doom("The connection was lost after this transaction had sent messages");
        }
    }

    JMSException rolledBack() {
        return Failures.refused(Refusal.Code.ROLLED_BACK, String.valueOf(doom));
    }

    void commit() throws JMSException {
        List<Reach> seen = reaches();
        if (isEmptyTransaction(seen)) {
            return;
        }
        long sent = sends;
        Call call = Call.once(number -> commitFrame(number, seen)).whenOver(over -> conclude(over, seen, sent));
        try {
            checkNotDoomed();
            connection.calls().make(call);
        } catch (JMSException e) {
            boolean lost = e instanceof TransactionRolledBackException;
            if (!lost && !(session.isTransacted() && call.over && !call.written && connection.isAlive())) {
                throw e;
            }
            connection.sessions().forgetDestinations();
            undoQuietly();
            throw undone(e, lost);
        }
    }

    /**
     * The engine need not hear of it. Spring commits after each empty poll, and pools roll back each session that
     * returns.
     */
    private boolean isEmptyTransaction(List<Reach> seen) {
        return seen.isEmpty() && session.isTransacted() && sends == 0 && doom == null;
    }

    private JMSException undone(JMSException cause, boolean lost) {
        if (!session.isTransacted()) {
            return Failures.illegalState(
                    cause.getMessage() + ". Nothing was acknowledged, and the session is recovered");
        }
        return lost ? cause : Failures.refused(Refusal.Code.ROLLED_BACK, cause.getMessage() + ". It is rolled back");
    }

    private void checkNotDoomed() throws JMSException {
        if (doom != null) {
            throw rolledBack();
        }
    }

    private Request commitFrame(long call, List<Reach> seen) throws JMSException {
        session.checkAttached();
        checkNotDoomed();
        return new Request.Commit(call, session.number(), marks(seen));
    }

    /** Work that may have committed is left to the engine: it is gone, or it comes back flagged. */
    private void conclude(Call commit, List<Reach> seen, long sent) {
        if (commit.isDone()) {
            seen.forEach(reach -> reach.consumer.settleDurably(reach.delivery));
            if (sends == sent) { // Otherwise another thread has begun the next transaction, which is not empty.
                reset();
            }
        } else if (commit.isInDoubt()) {
            disown(seen);
        }
    }

    /** Its branch is ending. A send that another thread is still writing would land outside it. */
    void cutOffSends() {
        String reason = "The XA branch was ended in the middle of a send";
        if (session.sender().failUnwritten(() -> Failures.refused(Refusal.Code.ROLLED_BACK, reason))) {
            doom(reason);
            postRollback(List.of()); // The engine drops the pieces that it has.
        }
    }

    /** Passes all that was handed over to the engine, and returns the marks that tell it so. */
    List<Mark> surrender() {
        List<Reach> seen = reaches();
        List<Mark> marks = marks(seen);
        BranchId branch = session.branch();
        seen.forEach(reach -> reach.consumer.bookmark().letGo(reach.delivery, branch));
        disown(seen);
        return marks;
    }

    private void disown(List<Reach> seen) {
        seen.forEach(reach -> reach.consumer.disown(reach.delivery));
        reset();
    }

    /** Needs no live wire: the engine rolls back what a lost one leaves, and nothing of it is reclaimed. */
    void rollBack() throws JMSException {
        if (isEmptyTransaction(reaches())) {
            return;
        }
        List<Mark> marks = rewind();
        if (session.isAttached()) {
            connection.calls().make(Call.moot(call -> rollbackFrame(call, marks)));
        }
    }

    private void undoQuietly() {
        try {
            rollBack();
        } catch (JMSException e) {
            // The connection is gone, which rolls back too.
        }
    }

    /** Rolls back without waiting. */
    void undo() {
        postRollback(rewind());
    }

    /** Has one consumer's deliveries delivered again, outside any transaction. */
    void redeliver(ClientConsumer consumer) {
        List<Mark> marks = new ArrayList<>();
        consumer.rewind(marks);
        postRollback(marks);
    }

    private void postRollback(List<Mark> marks) {
        if (session.isAttached()) {
            connection.outbox().post(rollbackFrame(Frame.NO_CALL, marks));
        }
    }

    private Request rollbackFrame(long call, List<Mark> marks) {
        session.sender().restartPieces();
        return new Request.Rollback(call, session.number(), marks);
    }

    private List<Mark> rewind() {
        List<Mark> marks = new ArrayList<>();
        reaches().forEach(reach -> reach.consumer.rewind(marks));
        reset();
        return marks;
    }

    private void reset() {
        sends = 0;
        doom = null;
    }

    private List<Reach> reaches() {
        List<Reach> reaches = new ArrayList<>();
        for (ClientConsumer consumer : session.consumers()) {
            if (consumer.deliveries().isUnsettled()) {
                reaches.add(new Reach(consumer, consumer.taken()));
            }
        }
        return reaches;
    }

    private static List<Mark> marks(List<Reach> seen) {
        return seen.stream()
                .filter(reach -> reach.consumer.deliveries().isAttached())
                .map(reach -> reach.consumer.deliveries().mark(reach.delivery))
                .toList();
    }
}
