package dev.detent.ra.engine;

import dev.detent.jms.transport.Background;
import dev.detent.wire.Daemons;
import dev.detent.wire.Logbook;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** The waits of an adapter's stop, which share one deadline. */
final class Shutdown {
    private static final Logbook LOG = Logbook.of(Shutdown.class);
    private static final Duration LIMIT = Duration.ofSeconds(20);

    /** A thread that is still there after this is not merely idle. */
    private static final Duration THREADS_LIMIT = Duration.ofSeconds(3);

    private final long deadline = System.nanoTime() + LIMIT.toNanos();

    /** Runs a task on a thread that can be left behind, as it must be if a disk hangs. */
    void run(Runnable task) {
        Thread stopper = Daemons.named("detent-stop").newThread(task);
        stopper.start();
        if (!join(stopper, deadline)) {
            LOG.write(
                    "DET6006W",
                    "The hosted engine has not stopped within " + LIMIT.toSeconds() + " s, and is left to it");
        }
    }

    /** Waits for the archive's threads, each of which would keep its classes loaded. */
    void awaitThreads() {
        long end = System.nanoTime() + Math.min(THREADS_LIMIT.toNanos(), deadline - System.nanoTime());
        Background.hurry(() -> {
            List<String> left = Thread.getAllStackTraces().keySet().stream()
                    .filter(thread -> isOurs(thread) && !join(thread, end))
                    .map(Thread::getName)
                    .toList();
            if (!left.isEmpty()) {
                LOG.write("DET6007W", "The resource adapter has stopped, but these threads have not yet: " + left);
            }
        });
    }

    private static boolean isOurs(Thread thread) {
        return thread.getName().startsWith("detent-")
                && Shutdown.class.getClassLoader().equals(thread.getContextClassLoader())
                && !thread.equals(Thread.currentThread());
    }

    /** An interrupt does not end the wait, since the server would then restart an adapter whose folder is still taken. */
    private static boolean join(Thread thread, long end) {
        boolean interrupted = false;
        while (thread.isAlive() && end - System.nanoTime() > 0) {
            try {
                TimeUnit.NANOSECONDS.timedJoin(thread, end - System.nanoTime());
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
        return !thread.isAlive();
    }
}
