package dev.detent.jms;

import dev.detent.wire.Logbook;
import jakarta.jms.ExceptionListener;
import jakarta.jms.JMSException;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Tells a connection's ExceptionListener, or else the log, of problems: one at a time, on a thread of their own. */
final class ProblemReporter {
    private static final Logbook LOG = Logbook.of(ProblemReporter.class);
    private static final int MAX_WAITING = 1024;

    // The oldest give way, so that the loss of the connection, which comes last, is always told.
    private final Executor executor = new ThreadPoolExecutor(
            0,
            1,
            100,
            TimeUnit.MILLISECONDS,
            new LinkedBlockingQueue<>(MAX_WAITING),
            ProblemReporter::newThread,
            new ThreadPoolExecutor.DiscardOldestPolicy());

    private volatile @Nullable Registration registration;

    private record Registration(
            ExceptionListener listener, @Nullable ClassLoader loader) {}

    @Nullable
    ExceptionListener listener() {
        Registration current = registration;
        return current == null ? null : current.listener();
    }

    void setListener(@Nullable ExceptionListener listener) {
        registration = listener == null
                ? null
                : new Registration(listener, Thread.currentThread().getContextClassLoader());
    }

    void report(JMSException problem) {
        executor.execute(() -> tell(problem));
    }

    private void tell(JMSException problem) {
        Registration current = registration;
        if (current == null) {
            LOG.write("DET1004W", "A connection with no ExceptionListener had a problem: " + problem.getMessage());
            return;
        }
        Thread.currentThread().setContextClassLoader(current.loader());
        try {
            current.listener().onException(problem);
        } catch (RuntimeException e) {
            LOG.write("DET1009W", "An ExceptionListener threw", e);
        }
    }

    private static Thread newThread(Runnable task) {
        Thread thread = new Thread(task, "detent-exception-listener");
        thread.setDaemon(false); // The JVM must outlive a lost connection for long enough to make a new one.
        return thread;
    }
}
