package dev.detent.ra.inbound;

import com.arjuna.ats.arjuna.common.ObjectStoreEnvironmentBean;
import com.arjuna.ats.arjuna.common.arjPropertyManager;
import com.arjuna.ats.internal.arjuna.objectstore.VolatileStore;
import com.arjuna.ats.internal.arjuna.utils.UuidProcessId;
import com.arjuna.ats.internal.jta.transaction.arjunacore.TransactionSynchronizationRegistryImple;
import com.arjuna.common.internal.util.propertyservice.BeanPopulator;
import jakarta.resource.spi.BootstrapContext;
import jakarta.resource.spi.XATerminator;
import jakarta.resource.spi.work.Work;
import jakarta.resource.spi.work.WorkContext;
import jakarta.resource.spi.work.WorkContextProvider;
import jakarta.resource.spi.work.WorkManager;
import jakarta.resource.spi.work.WorkRejectedException;
import jakarta.transaction.TransactionManager;
import jakarta.transaction.TransactionSynchronizationRegistry;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.Timer;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicInteger;

/** What an application server lends an adapter: a pool of threads, timers and Narayana's transactions. */
public final class Container implements BootstrapContext, AutoCloseable {
    static final String THREAD = "the container's";
    static final String TIMER = "the container's timer";
    public static final TransactionManager TRANSACTIONS = withoutSocketsOrFiles();

    final ThreadPoolExecutor pool = (ThreadPoolExecutor) Executors.newFixedThreadPool(16, Container::newThread);
    final AtomicInteger rejected = new AtomicInteger();
    volatile boolean rejects;
    volatile List<WorkContext> lastContexts;

    private static TransactionManager withoutSocketsOrFiles() {
        arjPropertyManager.getCoreEnvironmentBean().setProcessImplementation(new UuidProcessId());
        arjPropertyManager.getCoordinatorEnvironmentBean().setTransactionStatusManagerEnable(false);
        BeanPopulator.getDefaultInstance(ObjectStoreEnvironmentBean.class)
                .setObjectStoreType(VolatileStore.class.getName());
        BeanPopulator.getNamedInstance(ObjectStoreEnvironmentBean.class, "communicationStore")
                .setObjectStoreType(VolatileStore.class.getName());
        return com.arjuna.ats.jta.TransactionManager.transactionManager();
    }

    private static Thread newThread(Runnable task) {
        Thread thread = new Thread(task, THREAD);
        thread.setContextClassLoader(Container.class.getClassLoader());
        return thread;
    }

    void limitThreads(int threads) {
        pool.setCorePoolSize(threads);
        pool.setMaximumPoolSize(threads);
    }

    @Override
    public WorkManager getWorkManager() {
        return (WorkManager) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {WorkManager.class}, (proxy, method, arguments) -> {
                    if (!method.getName().equals("scheduleWork")) {
                        throw new UnsupportedOperationException(method.getName());
                    }
                    if (rejects) {
                        rejected.incrementAndGet();
                        throw new WorkRejectedException("The pool is full");
                    }
                    lastContexts = ((WorkContextProvider) arguments[0]).getWorkContexts();
                    pool.execute((Work) arguments[0]);
                    return null;
                });
    }

    @Override
    public Timer createTimer() {
        return new Timer(TIMER, true);
    }

    @Override
    public boolean isContextSupported(Class<? extends WorkContext> type) {
        return true;
    }

    @Override
    public TransactionSynchronizationRegistry getTransactionSynchronizationRegistry() {
        return new TransactionSynchronizationRegistryImple();
    }

    @Override
    public XATerminator getXATerminator() {
        throw new UnsupportedOperationException();
    }

    @Override
    public void close() {
        pool.shutdownNow();
    }
}
