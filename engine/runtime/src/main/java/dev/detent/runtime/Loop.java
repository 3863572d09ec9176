package dev.detent.runtime;

import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** The one thread that owns an engine. */
public interface Loop extends Executor {
    interface Timer {
        Timer NONE = () -> {};

        void cancel();
    }

    Timer schedule(Runnable task, long delayMillis);

    /** A loop without a finer timer rounds the delay up. */
    default Timer scheduleInNanos(Runnable task, long delayNanos) {
        return schedule(task, TimeUnit.NANOSECONDS.toMillis(delayNanos - 1) + 1);
    }

    /** Spares a thread that was woken on this core, such as a local client's, the wait for a busy loop's time slice. */
    @SuppressWarnings("ThreadPriorityCheck") // Nothing depends on it but latency.
    static void giveWay() {
        Thread.yield();
    }

    static Loop of(ScheduledExecutorService executor) {
        return new Loop() {
            @Override
            public void execute(Runnable task) {
                try {
                    executor.execute(task);
                } catch (RejectedExecutionException stopped) {
                    // The loop outlives its engine, so nobody is waiting for this task.
                }
            }

            @Override
            public Timer schedule(Runnable task, long delayMillis) {
                return scheduleInNanos(task, TimeUnit.MILLISECONDS.toNanos(delayMillis));
            }

            @Override
            public Timer scheduleInNanos(Runnable task, long delayNanos) {
                Future<?> future = executor.schedule(task, delayNanos, TimeUnit.NANOSECONDS);
                return () -> future.cancel(false);
            }
        };
    }
}
