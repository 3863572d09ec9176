package dev.detent.bridge.xa;

import com.arjuna.ats.arjuna.common.Uid;
import com.arjuna.ats.jta.transaction.Transaction;
import jakarta.transaction.HeuristicMixedException;
import jakarta.transaction.HeuristicRollbackException;
import jakarta.transaction.NotSupportedException;
import jakarta.transaction.RollbackException;
import jakarta.transaction.SystemException;
import jakarta.transaction.TransactionManager;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import javax.transaction.xa.Xid;

/** One transaction of the current thread. Closing it rolls it back, unless it has been committed. */
public final class BatchTransaction implements AutoCloseable {
    private final TransactionManager manager = com.arjuna.ats.jta.TransactionManager.transactionManager();
    private final List<Participant> participants = new ArrayList<>();
    private final Set<Uid> running;
    private final Transaction transaction;
    private boolean decided;

    BatchTransaction(Set<Uid> running) throws TransactionFailure {
        this.running = running;
        try {
            manager.begin();
            transaction = (Transaction) manager.getTransaction();
        } catch (NotSupportedException | SystemException e) {
            throw new TransactionFailure("Cannot begin a transaction", e);
        }
        running.add(transaction.get_uid());
    }

    /** Returns the branch that it starts. */
    public Xid enlist(Participant participant) throws TransactionFailure {
        participants.add(participant);
        try {
            if (!transaction.enlistResource(participant)) {
                throw new SystemException("The resource was not enlisted");
            }
        } catch (RollbackException | SystemException e) {
            throw failure(e);
        }
        return Objects.requireNonNull(participant.branch());
    }

    /** Returns only if every participant has committed. Narayana itself is content with having decided. */
    public void commit() throws TransactionFailure {
        decided = true;
        try {
            manager.commit();
        } catch (RollbackException | HeuristicMixedException | HeuristicRollbackException | SystemException e) {
            throw failure(e);
        }
        checkParticipants();
    }

    @Override
    public void close() throws TransactionFailure {
        try {
            if (!decided) {
                manager.rollback();
                checkParticipants();
            }
        } catch (SystemException e) {
            throw failure(e);
        } finally {
            running.remove(transaction.get_uid());
        }
    }

    private TransactionFailure failure(Exception vague) throws TransactionFailure {
        checkParticipants();
        return new TransactionFailure("The transaction failed", vague);
    }

    private void checkParticipants() throws TransactionFailure {
        for (Participant participant : participants) {
            participant.check();
        }
    }
}
