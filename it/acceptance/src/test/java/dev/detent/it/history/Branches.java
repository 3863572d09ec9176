package dev.detent.it.history;

import static dev.detent.it.history.Ledger.Outcome.CONFIRMED;
import static dev.detent.it.history.Ledger.Outcome.IN_DOUBT;
import static dev.detent.it.history.Ledger.Outcome.UNDONE;

import dev.detent.it.history.Ledger.Unit;
import dev.detent.it.jms.Xids;
import jakarta.jms.Connection;
import jakarta.jms.JMSException;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.TransactionRolledBackException;
import jakarta.jms.XAConnection;
import jakarta.jms.XASession;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Random;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;

/** Receives and sends in two phases. It always leaves a few branches prepared, so that every fault meets some. */
public final class Branches {
    private static final int LEFT_PREPARED = 3;

    private record Branch(Xid xid, Unit unit) {}

    private final Workload workload;
    private final Random random;
    private final XASession session;
    private final XAResource resource;
    private final Deque<Branch> prepared = new ArrayDeque<>();

    private Branches(Workload workload, Connection connection, Random random) throws JMSException {
        this.workload = workload;
        this.random = random;
        session = ((XAConnection) connection).createXASession();
        resource = session.getXAResource();
    }

    /** Needs an {@link XAConnection}. */
    public static void forward(Workload workload, Connection connection, Random random) throws JMSException {
        try {
            new Branches(workload, connection, random).forwardAll();
        } catch (XAException e) {
            throw (JMSException) new JMSException("The XA error " + e.errorCode).initCause(e);
        }
    }

    /** Commits those that were left prepared, as recovery would. Returns their number. */
    public static int recover(XAConnection connection) throws JMSException, XAException {
        XAResource resource = connection.createXASession().getXAResource();
        Xid[] found = resource.recover(XAResource.TMSTARTRSCAN | XAResource.TMENDRSCAN);
        for (Xid xid : found) {
            resource.commit(xid, false);
        }
        return found.length;
    }

    private void forwardAll() throws JMSException, XAException {
        MessageConsumer consumer = session.createConsumer(session.createQueue(Workload.BUSY));
        MessageProducer producer = session.createProducer(null);
        while (true) {
            Branch branch = new Branch(Xids.next(), workload.begin());
            try {
                prepare(branch, consumer, producer);
                prepared.add(branch);
            } catch (XAException e) {
                if (e.errorCode < XAException.XA_RBBASE || e.errorCode > XAException.XA_RBEND) {
                    throw e;
                }
                branch.unit.becomes(UNDONE);
            }
            if (prepared.size() > LEFT_PREPARED) {
                complete(prepared.remove());
            }
        }
    }

    private void prepare(Branch branch, MessageConsumer consumer, MessageProducer producer)
            throws JMSException, XAException {
        resource.start(branch.xid, XAResource.TMNOFLAGS);
        try {
            workload.receive(consumer, branch.unit);
            workload.send(session, producer, branch.unit, random);
        } catch (TransactionRolledBackException e) {
            // The end says so too.
        }
        resource.end(branch.xid, XAResource.TMSUCCESS);
        branch.unit.becomes(IN_DOUBT);
        resource.prepare(branch.xid);
        // It will be committed unless it is rolled back, so it must not be lost.
        branch.unit.becomes(CONFIRMED);
    }

    private void complete(Branch branch) throws XAException {
        if (random.nextInt(20) == 0) {
            branch.unit.becomes(IN_DOUBT);
            resource.rollback(branch.xid);
            branch.unit.becomes(UNDONE);
        } else {
            resource.commit(branch.xid, false);
            workload.countOne();
        }
    }
}
