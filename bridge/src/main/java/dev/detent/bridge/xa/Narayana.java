package dev.detent.bridge.xa;

import com.arjuna.ats.arjuna.AtomicAction;
import com.arjuna.ats.arjuna.common.CoordinatorEnvironmentBean;
import com.arjuna.ats.arjuna.common.CoreEnvironmentBeanException;
import com.arjuna.ats.arjuna.common.ObjectStoreEnvironmentBean;
import com.arjuna.ats.arjuna.common.RecoveryEnvironmentBean;
import com.arjuna.ats.arjuna.common.Uid;
import com.arjuna.ats.arjuna.common.arjPropertyManager;
import com.arjuna.ats.arjuna.common.recoveryPropertyManager;
import com.arjuna.ats.arjuna.exceptions.ObjectStoreException;
import com.arjuna.ats.arjuna.objectstore.StateStatus;
import com.arjuna.ats.arjuna.objectstore.StoreManager;
import com.arjuna.ats.internal.arjuna.objectstore.VolatileStore;
import com.arjuna.ats.internal.arjuna.objectstore.slot.SlotStoreAdaptor;
import com.arjuna.ats.internal.arjuna.objectstore.slot.SlotStoreEnvironmentBean;
import com.arjuna.ats.internal.arjuna.utils.UuidProcessId;
import com.arjuna.ats.internal.jta.resources.arjunacore.XAResourceRecord;
import com.arjuna.ats.internal.jta.resources.arjunacore.XAResourceRecordWrappingPlugin;
import com.arjuna.ats.jta.common.JTAEnvironmentBean;
import com.arjuna.ats.jta.common.jtaPropertyManager;
import com.arjuna.ats.jta.recovery.XAResourceOrphanFilter;
import com.arjuna.ats.jta.recovery.XAResourceOrphanFilter.Vote;
import com.arjuna.ats.jta.xa.XidImple;
import com.arjuna.common.internal.util.propertyservice.BeanPopulator;
import dev.detent.bridge.state.StateFile;
import java.util.List;
import java.util.logging.Level;
import java.util.logging.Logger;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;

/** Narayana's settings, which hold for the whole JVM. It gets no socket, no file of its own and no timer. */
final class Narayana {
    /** A route has at most one record, and another while that is rewritten. */
    private static final int LOG_SLOTS = 8192;

    /** Held here, since the level would be collected with it. The routes report failures in their own words. */
    private static final Logger LOG = Logger.getLogger("com.arjuna");

    private Narayana() {}

    static void configure(StateFile state, XAResourceOrphanFilter abandoned) throws CoreEnvironmentBeanException {
        if (LOG.getLevel() == null) {
            LOG.setLevel(Level.SEVERE);
        }
        arjPropertyManager.getCoreEnvironmentBean().setNodeIdentifier(state.node());
        arjPropertyManager.getCoreEnvironmentBean().setProcessImplementation(new UuidProcessId());

        CoordinatorEnvironmentBean coordinator = arjPropertyManager.getCoordinatorEnvironmentBean();
        coordinator.setTransactionStatusManagerEnable(false);
        coordinator.setDefaultTimeout(0); // The brokers time their branches.
        coordinator.setCommitOnePhase(false);
        coordinator.setDynamic1PC(false);

        SlotStoreEnvironmentBean slots = BeanPopulator.getDefaultInstance(SlotStoreEnvironmentBean.class);
        slots.setBackingSlots(new LogSlots(state));
        slots.setNumberOfSlots(LOG_SLOTS);
        arjPropertyManager.getObjectStoreEnvironmentBean().setObjectStoreType(SlotStoreAdaptor.class.getName());
        for (String unused : List.of("communicationStore", "stateStore")) {
            BeanPopulator.getNamedInstance(ObjectStoreEnvironmentBean.class, unused)
                    .setObjectStoreType(VolatileStore.class.getName());
        }

        RecoveryEnvironmentBean recovery = recoveryPropertyManager.getRecoveryEnvironmentBean();
        recovery.setRecoveryListener(false);
        recovery.setRecoveryModuleClassNames(List.of());
        recovery.setExpiryScannerClassNames(List.of());

        JTAEnvironmentBean jta = jtaPropertyManager.getJTAEnvironmentBean();
        jta.setOrphanSafetyInterval(0);
        // In this order: once a transaction is known to have ended, it can no longer gain a record in the log.
        jta.setXaResourceOrphanFilters(List.of(abandoned, Narayana::unlessDecided));
        jta.setXAResourceRecordWrappingPlugin(new Names());
    }

    /** Narayana's own filter reads a record that may be missing, which a store of slots takes for a failure. */
    private static Vote unlessDecided(Xid xid) {
        Uid transaction = new XidImple(xid).getTransactionUid();
        try {
            int record = StoreManager.getRecoveryStore().currentState(transaction, new AtomicAction().type());
            return record == StateStatus.OS_UNKNOWN ? Vote.ABSTAIN : Vote.LEAVE_ALONE;
        } catch (ObjectStoreException e) {
            return Vote.LEAVE_ALONE;
        }
    }

    /** With its resource's name in the log, recovery can tell that a branch which is no longer there has committed. */
    private static final class Names implements XAResourceRecordWrappingPlugin {
        @Override
        public void transcribeWrapperData(XAResourceRecord record) {
            record.setJndiName(((Participant) record.value()).getJndiName());
        }

        @Override
        public Integer getEISName(XAResource resource) {
            return 0;
        }

        @Override
        public String getEISName(Integer number) {
            return "";
        }
    }
}
