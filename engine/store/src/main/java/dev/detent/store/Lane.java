package dev.detent.store;

import java.io.IOException;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/** An executor's share of the work. Tasks hold a lock, so others can wait for a running one but not a queued one. */
public final class Lane {
    private final Executor executor;
    private final BooleanSupplier stopped;
    private final Consumer<Throwable> failed;
    private final ReentrantLock running = new ReentrantLock();

    Lane(Executor executor, BooleanSupplier stopped, Consumer<Throwable> failed) {
        this.executor = executor;
        this.stopped = stopped;
        this.failed = failed;
    }

    public void submit(IoTask task) {
        executor.execute(() -> run(task));
    }

    /** Submits the task unless the flag shows that it is already waiting for its turn. */
    public void submitOnce(AtomicBoolean queued, IoTask task) {
        if (!queued.getAndSet(true)) {
            submit(() -> {
                queued.set(false);
                task.run();
            });
        }
    }

    /** Runs the task on the calling thread, unless another is running. */
    public void runIfIdle(IoTask task) {
        if (running.tryLock()) {
            try {
                run(task);
            } finally {
                running.unlock();
            }
        }
    }

    public void awaitRunningTask() {
        run(() -> {});
    }

    private void run(IoTask task) {
        running.lock();
        try {
            if (!stopped.getAsBoolean()) {
                task.run();
            }
        } catch (IOException | RuntimeException | Error e) {
            failed.accept(e);
        } finally {
            running.unlock();
        }
    }
}
