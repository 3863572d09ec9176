package dev.detent.runtime;

import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** The engine's threads. They are daemons, so an embedded engine does not keep its application alive. */
public final class Threads {
    /** Enough for the deepest selector, whatever the host JVM's default. */
    private static final long STACK_BYTES = 1 << 20;

    private Threads() {}

    /** A loop for an engine that has no network loop to share. */
    public static ScheduledExecutorService newLoop() {
        ScheduledThreadPoolExecutor loop = new ScheduledThreadPoolExecutor(1, named("detent-engine"));
        loop.setRemoveOnCancelPolicy(true);
        loop.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
        return loop;
    }

    /** One thread, started by its first task. Tasks that come after its shutdown are dropped. */
    static ThreadPoolExecutor newWorker(String name) {
        return new ThreadPoolExecutor(
                1,
                1,
                0,
                TimeUnit.SECONDS,
                new LinkedBlockingQueue<>(),
                named(name),
                new ThreadPoolExecutor.DiscardPolicy());
    }

    public static ThreadFactory named(String name) {
        return task -> {
            Thread thread = new Thread(null, task, name, STACK_BYTES);
            thread.setDaemon(true);
            thread.setContextClassLoader(Threads.class.getClassLoader());
            return thread;
        };
    }
}
