package dev.detent.jms.transport;

import dev.detent.wire.Daemons;
import java.time.Duration;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** Daemon threads that connections borrow, so that a short-lived connection starts none. They end when unused. */
public final class Background {
    private static final Duration IDLE = Duration.ofSeconds(2);
    private static final ThreadPoolExecutor WORKERS = new ThreadPoolExecutor(
            0, Integer.MAX_VALUE, 1, TimeUnit.SECONDS, new SynchronousQueue<>(), Daemons.named("detent-link"));
    private static final ScheduledThreadPoolExecutor TIMER =
            new ScheduledThreadPoolExecutor(1, Daemons.named("detent-timer"));

    static {
        endThreadsAfter(IDLE);
        TIMER.allowCoreThreadTimeOut(true);
        TIMER.setRemoveOnCancelPolicy(true);
    }

    private Background() {}

    /** Ends threads as soon as they are idle, while a container waits to unload the client. */
    public static void hurry(Runnable waiting) {
        endThreadsAfter(Duration.ofMillis(1));
        try {
            waiting.run();
        } finally {
            endThreadsAfter(IDLE);
        }
    }

    /** Runs a task that may block. */
    public static void run(Runnable task) {
        WORKERS.execute(task);
    }

    /** Runs a task that must not block. Returns what cancels it. */
    public static Runnable after(long nanos, Runnable task) {
        ScheduledFuture<?> scheduled = TIMER.schedule(task, nanos, TimeUnit.NANOSECONDS);
        return () -> scheduled.cancel(false);
    }

    private static void endThreadsAfter(Duration idle) {
        WORKERS.setKeepAliveTime(idle.toNanos(), TimeUnit.NANOSECONDS);
        TIMER.setKeepAliveTime(idle.toNanos(), TimeUnit.NANOSECONDS);
    }
}
