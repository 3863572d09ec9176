package dev.detent.bridge.xa;

import com.arjuna.ats.arjuna.common.CoreEnvironmentBeanException;
import com.arjuna.ats.arjuna.common.Uid;
import com.arjuna.ats.arjuna.recovery.RecoveryManager;
import com.arjuna.ats.arjuna.recovery.RecoveryModule;
import com.arjuna.ats.internal.arjuna.recovery.AtomicActionRecoveryModule;
import com.arjuna.ats.internal.jta.recovery.arjunacore.XARecoveryModule;
import com.arjuna.ats.jta.recovery.XAResourceOrphanFilter.Vote;
import com.arjuna.ats.jta.recovery.XAResourceRecoveryHelper;
import com.arjuna.ats.jta.xa.XATxConverter;
import com.arjuna.ats.jta.xa.XidImple;
import dev.detent.bridge.state.StateFile;
import dev.detent.wire.BranchId;
import jakarta.jms.JMSException;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;
import org.jspecify.annotations.Nullable;

/** Begins transactions, and finishes those that were cut short. A JVM can have only one. */
public final class Coordinator {
    private static final int RECOVERY_ROUNDS = 3;

    /** Work in a branch. */
    public interface Work {
        void run() throws JMSException;
    }

    private final StateFile state;
    private final String node;
    private final RecoveryManager recovery;
    private final Set<Uid> running = ConcurrentHashMap.newKeySet();

    public Coordinator(StateFile state) throws CoreEnvironmentBeanException {
        this.state = state;
        node = state.node();
        Narayana.configure(state, xid -> isAbandoned(xid) ? Vote.ROLLBACK : Vote.LEAVE_ALONE);
        recovery = RecoveryManager.manager(RecoveryManager.DIRECT_MANAGEMENT);
    }

    /** Begins a transaction of this thread, in which the route is about to receive from {@code source}. */
    public BatchTransaction begin(String route, Participant source) throws TransactionFailure {
        BatchTransaction transaction = new BatchTransaction(running);
        try {
            state.setNote(
                    lastBranchOf(route), BranchId.of(transaction.enlist(source)).toString());
            state.sync();
            return transaction;
        } catch (TransactionFailure e) {
            transaction.close();
            throw e;
        }
    }

    /** Takes work as far as its prepare, and rolls it back. Returns what the resource had against it, or null. */
    public @Nullable Exception dryRun(Participant resource, Work work) {
        Uid uid = new Uid();
        Xid xid = new XidImple(uid, true, 0);
        running.add(uid);
        Exception objection = null;
        boolean isPending = true;
        try {
            resource.start(xid, XAResource.TMNOFLAGS);
            try {
                work.run();
            } catch (JMSException | RuntimeException e) {
                objection = e;
            }
            resource.end(xid, XAResource.TMSUCCESS);
            isPending = objection != null || resource.prepare(xid) != XAResource.XA_RDONLY;
        } catch (XAException e) {
            objection = objection == null ? e : objection;
        }
        try {
            if (isPending) {
                resource.rollback(xid);
            }
        } catch (XAException e) {
            objection = objection == null ? e : objection;
        } finally {
            running.remove(uid);
        }
        return objection;
    }

    /**
     * Returns once nothing that an ended transaction left is still open at these resources, the first of which is the
     * route's source. Until then the route must not receive, or later messages would pass those of the open batch.
     */
    public synchronized void recover(String route, List<Participant> resources) throws TransactionFailure {
        try {
            int rounds = 0;
            do {
                if (++rounds > RECOVERY_ROUNDS) {
                    throw new TransactionFailure("Branches of earlier batches are still in doubt", null);
                }
                scan(resources);
            } while (hasAbandoned(resources));
            // No scan lists a branch that was never prepared, yet Artemis holds its messages until it times out.
            String last = state.note(lastBranchOf(route));
            if (last != null) {
                resources.get(0).rollback(new XidImple(BranchId.parse(last)));
            }
        } catch (XAException | TransactionFailure e) {
            for (Participant resource : resources) {
                resource.check();
            }
            throw new TransactionFailure("Recovery is not finished", e);
        }
    }

    /** Has Narayana commit what its log says, and roll back the rest. New modules remember no dead connection. */
    private void scan(List<Participant> resources) {
        XARecoveryModule branches = new XARecoveryModule();
        branches.addXAResourceRecoveryHelper(new XAResourceRecoveryHelper() {
            @Override
            public boolean initialise(String parameter) {
                return true;
            }

            @Override
            public XAResource[] getXAResources() {
                return resources.toArray(XAResource[]::new);
            }
        });
        List<RecoveryModule> modules = List.of(new AtomicActionRecoveryModule(), branches);
        recovery.removeAllModules(false);
        modules.forEach(recovery::addModule);
        modules.forEach(RecoveryModule::periodicWorkFirstPass);
        modules.forEach(RecoveryModule::periodicWorkSecondPass);
    }

    private boolean hasAbandoned(List<Participant> resources) throws XAException {
        for (Participant resource : resources) {
            // Twice, since another route's batch can be listed and then finish before it is looked at.
            List<BranchId> suspects = abandonedAt(resource);
            if (!suspects.isEmpty() && abandonedAt(resource).stream().anyMatch(suspects::contains)) {
                return true;
            }
        }
        return false;
    }

    private List<BranchId> abandonedAt(Participant resource) throws XAException {
        Xid[] listed = resource.recover(XAResource.TMSTARTRSCAN | XAResource.TMENDRSCAN);
        return Stream.of(listed).filter(this::isAbandoned).map(BranchId::of).toList();
    }

    /** Whether a branch is this bridge's, and no thread is going to finish it. */
    private boolean isAbandoned(Xid xid) {
        if (xid.getFormatId() != XATxConverter.FORMAT_ID) {
            return false;
        }
        XidImple parsed = new XidImple(xid);
        return node.equals(XATxConverter.getNodeName(parsed.getXID())) && !running.contains(parsed.getTransactionUid());
    }

    private static String lastBranchOf(String route) {
        return "branch " + route;
    }
}
