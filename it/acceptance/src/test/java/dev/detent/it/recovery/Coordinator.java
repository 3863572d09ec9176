package dev.detent.it.recovery;

import com.arjuna.ats.arjuna.common.arjPropertyManager;
import com.arjuna.ats.arjuna.common.recoveryPropertyManager;
import com.arjuna.ats.arjuna.recovery.RecoveryManager;
import com.arjuna.ats.internal.arjuna.utils.UuidProcessId;
import com.arjuna.ats.internal.jta.recovery.arjunacore.XARecoveryModule;
import com.arjuna.ats.jta.common.jtaPropertyManager;
import com.arjuna.ats.jta.recovery.XAResourceRecoveryHelper;
import dev.detent.jms.DetentConnectionFactory;
import jakarta.jms.XAConnection;
import jakarta.jms.XASession;
import jakarta.transaction.RollbackException;
import jakarta.transaction.TransactionManager;
import java.nio.file.Path;
import java.sql.PreparedStatement;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.function.Consumer;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;

/**
 * A process in which Narayana coordinates the engine at a URL and the databases in the working folder, where it also
 * keeps its log. It brings every {@link Transfer} to its step at the same time, so that one kill meets them all.
 */
final class Coordinator {
    static final String STANDING = "Every transfer stands at its step";
    static final String FINISHED = "Every commit has ended";
    static final int HALTED = 9;

    enum Role {
        /** Halts while the transfers stand. */
        HALT,
        /** Lets them stand until standard input ends, then finishes them and recovers. */
        CARRY_ON,
        RECOVER
    }

    private static final Path FOLDER = Path.of("").toAbsolutePath();

    private final DetentConnectionFactory factory;
    private final CountDownLatch standing = new CountDownLatch(Transfer.ALL.size());
    private final CompletableFuture<Void> released = new CompletableFuture<>();

    private Coordinator(String url) {
        factory = new DetentConnectionFactory(url);
    }

    public static void main(String[] args) throws Exception {
        Thread.setDefaultUncaughtExceptionHandler((thread, failure) -> {
            failure.printStackTrace();
            Runtime.getRuntime().halt(1);
        });
        configureWithoutSockets();
        Role role = Role.valueOf(args[0]);
        Coordinator coordinator = new Coordinator(args[1]);
        if (role != Role.RECOVER) {
            coordinator.transferAll(role);
        }
        coordinator.recover();
        System.exit(0);
    }

    private static void configureWithoutSockets() {
        arjPropertyManager.getCoreEnvironmentBean().setProcessImplementation(new UuidProcessId());
        arjPropertyManager.getCoordinatorEnvironmentBean().setTransactionStatusManagerEnable(false);
        arjPropertyManager.getCoordinatorEnvironmentBean().setDefaultTimeout(600);
        recoveryPropertyManager.getRecoveryEnvironmentBean().setRecoveryListener(false);
        recoveryPropertyManager.getRecoveryEnvironmentBean().setExpiryScannerClassNames(List.of());
        recoveryPropertyManager.getRecoveryEnvironmentBean().setRecoveryBackoffPeriod(1);
        jtaPropertyManager.getJTAEnvironmentBean().setOrphanSafetyInterval(0);
    }

    private void transferAll(Role role) throws Exception {
        List<Thread> threads = new ArrayList<>();
        for (Transfer transfer : Transfer.ALL) {
            Thread thread = new Thread(() -> System.out.println(transfer.name() + " committed: " + commits(transfer)));
            threads.add(thread);
            long others = standing.getCount();
            thread.start();
            // One at a time, so that a short call.timeout is not spent on a crowded machine.
            Observer.eventually().until(() -> standing.getCount() < others);
        }
        if (role == Role.HALT) {
            Runtime.getRuntime().halt(HALTED);
        }
        System.out.println(STANDING);
        System.in.readAllBytes();
        released.complete(null);
        for (Thread thread : threads) {
            thread.join();
        }
        System.out.println(FINISHED);
    }

    private boolean commits(Transfer transfer) {
        try {
            transact(transfer);
            return true;
        } catch (RollbackException e) {
            return false;
        } catch (Exception e) {
            throw new AssertionError(transfer.name(), e);
        }
    }

    /** Its connections stay open, as they would in a pool. */
    private void transact(Transfer transfer) throws Exception {
        XAConnection engine = factory.createXAConnection();
        engine.start();
        XASession session = engine.createXASession();
        javax.sql.XAConnection database = transfer.database(FOLDER).getXAConnection();
        PreparedStatement insert = database.getConnection().prepareStatement("INSERT INTO transfers VALUES (?)");
        List<XAResource> resources = transfer.queueFirst()
                ? List.of(session.getXAResource(), database.getXAResource())
                : List.of(database.getXAResource(), session.getXAResource());
        Consumer<String> steps = step -> {
            if (step.equals(transfer.step().name())) {
                standing.countDown();
                released.join();
            }
        };

        TransactionManager manager = com.arjuna.ats.jta.TransactionManager.transactionManager();
        manager.begin();
        for (int i = 0; i < resources.size(); i++) {
            manager.getTransaction().enlistResource(new SteppedResource(resources.get(i), i + 1, steps));
        }
        String text;
        try (var consumer = session.createConsumer(transfer.in())) {
            text = Observer.nextText(consumer);
        }
        insert.setString(1, text);
        insert.executeUpdate();
        Observer.send(session, transfer.out(), text);
        manager.commit();
    }

    /** Has Narayana scan until no resource holds a branch in doubt. */
    private void recover() throws Exception {
        List<XAResource> resources = new ArrayList<>();
        XAConnection engine = Observer.eventually().ignoreExceptions().until(factory::createXAConnection, any -> true);
        resources.add(engine.createXASession().getXAResource());
        for (Transfer transfer : Transfer.ALL) {
            resources.add(transfer.database(FOLDER).getXAConnection().getXAResource());
        }
        RecoveryManager manager = RecoveryManager.manager(RecoveryManager.DIRECT_MANAGEMENT);
        XARecoveryModule.getRegisteredXARecoveryModule().addXAResourceRecoveryHelper(new XAResourceRecoveryHelper() {
            @Override
            public boolean initialise(String parameter) {
                return true;
            }

            @Override
            public XAResource[] getXAResources() {
                return resources.toArray(XAResource[]::new);
            }
        });
        Observer.eventually().until(() -> {
            manager.scan();
            return isSettled(resources);
        });
    }

    private static boolean isSettled(List<XAResource> resources) throws XAException {
        for (XAResource resource : resources) {
            if (XaAssertions.inDoubt(resource).length > 0) {
                return false;
            }
        }
        return true;
    }
}
