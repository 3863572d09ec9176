package dev.detent.jms.link;

import java.util.concurrent.Executor;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** Daemon threads that links borrow, so that a short-lived connection starts none. They end when unused. */
final class Background {
    private static final long IDLE_SECONDS = 2;
    private static final Executor WORKERS = new ThreadPoolExecutor(
            0, Integer.MAX_VALUE, IDLE_SECONDS, TimeUnit.SECONDS, new SynchronousQueue<>(), daemons("detent-link"));
    private static final ScheduledThreadPoolExecutor TIMER =
            new ScheduledThreadPoolExecutor(1, daemons("detent-timer"));

    static {
        TIMER.setKeepAliveTime(IDLE_SECONDS, TimeUnit.SECONDS);
        TIMER.allowCoreThreadTimeOut(true);
    }

    private Background() {}

    /** Runs a task that may block. */
    static void run(Runnable task) {
        WORKERS.execute(task);
    }

    /** Runs a task that must not block. */
    @SuppressWarnings("FutureReturnValueIgnored") // A task that is no longer needed finds nothing to do.
    static void after(long nanos, Runnable task) {
        TIMER.schedule(task, nanos, TimeUnit.NANOSECONDS);
    }

    private static ThreadFactory daemons(String name) {
        return task -> {
            // A shared thread must keep nothing of the application that happened to start it.
            Thread thread = new Thread(null, task, name, 0, false);
            thread.setContextClassLoader(Background.class.getClassLoader());
            thread.setDaemon(true);
            return thread;
        };
    }
}
