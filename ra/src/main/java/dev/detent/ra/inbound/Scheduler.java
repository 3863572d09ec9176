package dev.detent.ra.inbound;

import dev.detent.wire.Logbook;
import jakarta.resource.ResourceException;
import jakarta.resource.spi.BootstrapContext;
import jakarta.resource.spi.work.HintsContext;
import jakarta.resource.spi.work.Work;
import jakarta.resource.spi.work.WorkAdapter;
import jakarta.resource.spi.work.WorkContext;
import jakarta.resource.spi.work.WorkContextProvider;
import jakarta.resource.spi.work.WorkEvent;
import jakarta.resource.spi.work.WorkException;
import jakarta.resource.spi.work.WorkManager;
import java.time.Duration;
import java.util.List;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** The server's threads and timer. */
final class Scheduler implements AutoCloseable {
    private static final Logbook LOG = Logbook.of(Scheduler.class);
    private static final Duration AFTER_REJECTION = Duration.ofMillis(250);

    private final WorkManager workManager;
    private final boolean takesHints;
    private final Timer timer;
    private final StandingWarning rejection = new StandingWarning();

    /** Call it as the adapter starts: a timer's thread would keep the class loader of an application that made it. */
    Scheduler(BootstrapContext context) throws ResourceException {
        workManager = context.getWorkManager();
        takesHints = context.isContextSupported(HintsContext.class);
        timer = context.createTimer();
    }

    /** Runs a task that may block. If the server has no thread for it, it asks again for as long as that is wanted. */
    void run(Runnable task, BooleanSupplier wanted) {
        Job job = new Job(task, wanted);
        try {
            workManager.scheduleWork(job, WorkManager.INDEFINITE, null, new WorkAdapter() {
                @Override
                public void workRejected(WorkEvent event) {
                    job.rejected(event.getException());
                }
            });
        } catch (WorkException | RuntimeException e) {
            job.rejected(e);
        }
    }

    /** Runs a short task later. */
    Alarm after(Duration delay, Runnable task) {
        Alarm alarm = new Alarm(task);
        try {
            timer.schedule(alarm, delay.toMillis());
        } catch (IllegalStateException stopped) {
            alarm.cancel();
        }
        return alarm;
    }

    @Override
    public void close() {
        timer.cancel();
    }

    /** Once cancelled it forgets its task, because a timer keeps it until it is due. */
    static final class Alarm extends TimerTask {
        private final AtomicReference<@Nullable Runnable> task;

        private Alarm(Runnable task) {
            this.task = new AtomicReference<>(task);
        }

        @Override
        public void run() {
            Runnable due = task.getAndSet(null);
            try {
                if (due != null) {
                    due.run();
                }
            } catch (RuntimeException e) { // It would end the timer, which all endpoints need.
                LOG.write("DET6008E", "A timed task of the resource adapter failed", e);
            }
        }

        @Override
        public boolean cancel() {
            task.set(null);
            return super.cancel();
        }
    }

    @SuppressWarnings("serial") // The provider interface is Serializable, but this work is never distributed.
    private final class Job implements Work, WorkContextProvider {
        private final Runnable task;
        private final BooleanSupplier wanted;

        /** A server may report one rejection both to the listener and to the caller. */
        private final AtomicBoolean claimed = new AtomicBoolean();

        Job(Runnable task, BooleanSupplier wanted) {
            this.task = task;
            this.wanted = wanted;
        }

        @Override
        public void run() {
            if (claimed.compareAndSet(false, true)) {
                rejection.clear();
                task.run();
            }
        }

        /** Every task ends soon by itself, and none can cut a bean short. */
        @Override
        public void release() {}

        /** It gives no name, since Payara logs each step of work that has one. */
        @Override
        public List<WorkContext> getWorkContexts() {
            if (!takesHints) {
                return List.of();
            }
            HintsContext hints = new HintsContext();
            hints.setHint(HintsContext.LONGRUNNING_HINT, true); // It blocks, so it must not starve short requests.
            return List.of(hints);
        }

        void rejected(@Nullable Exception cause) {
            if (claimed.compareAndSet(false, true) && wanted.getAsBoolean()) {
                rejection.raise(
                        "Message-driven beans are waiting, because the server's work manager refuses work", cause);
                after(AFTER_REJECTION, () -> Scheduler.this.run(task, wanted));
            }
        }
    }
}
