package dev.detent.store.jdbc.sql;

import dev.detent.wire.Logbook;
import dev.detent.wire.settings.Registry;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** A connection that is replaced when it fails. One thread at a time works on it; any may hurry or close it. */
public final class Session implements AutoCloseable {
    private static final Logbook LOG = Logbook.of(Session.class);
    private static final Duration MIN_RETRY_DELAY = Duration.ofMillis(10);

    /** It may be run again after any part of it has taken effect. An IOException ends it for good. */
    public interface Work<T> {
        T run(Sql sql) throws SQLException, IOException;
    }

    public interface Task {
        void run(Sql sql) throws SQLException, IOException;
    }

    private final Database database;
    private final Options options;
    private final CountDownLatch hurried = new CountDownLatch(1);
    private @Nullable CompletableFuture<Sql> connection;
    private boolean closed;

    Session(Database database) {
        this.database = database;
        options = database.options();
    }

    public void run(RetryPolicy retryPolicy, Task task) throws IOException {
        call(retryPolicy, sql -> {
            task.run(sql);
            return true;
        });
    }

    public <T> T call(RetryPolicy retryPolicy, Work<T> work) throws IOException {
        boolean wasConnected = current() != null;
        long start = System.nanoTime();
        try {
            return attempt(work);
        } catch (SQLException failure) {
            if (wasConnected && since(start).compareTo(options.timeout()) < 0) {
                // A firewall or an administrator may have ended this one connection. That is not yet a lost database.
                try {
                    return attempt(work);
                } catch (SQLException again) {
                    return persist(retryPolicy, work, again);
                }
            }
            return persist(retryPolicy, work, failure);
        }
    }

    private <T> T persist(RetryPolicy retryPolicy, Work<T> work, SQLException first) throws IOException {
        long start = System.nanoTime();
        String reported = "";
        for (SQLException failure = first; ; ) {
            requireOpen();
            String problem = database.describe(failure);
            Optional<String> reason = retryPolicy.reasonToStop(failure, since(start));
            if (reason.isPresent()) {
                throw new IOException(reason.get() + ": " + problem);
            }
            if (!problem.equals(reported)) {
                reported = problem;
                LOG.write("DET3103W", "The database cannot be used, and will be tried again: " + problem);
            }
            if (!pause(options.retryDelay().isZero() ? MIN_RETRY_DELAY : options.retryDelay())) {
                throw new IOException("The store was closed while its database could not be used: " + problem);
            }
            try {
                T result = attempt(work);
                LOG.write("DET3104I", "The database can be used again");
                return result;
            } catch (SQLException e) {
                failure = e;
            }
        }
    }

    private <T> T attempt(Work<T> work) throws SQLException, IOException {
        long start = System.nanoTime();
        try {
            Sql sql = connected();
            T result = work.run(sql);
            sql.finishedWork();
            return result;
        } catch (SQLException failure) {
            disconnect();
            if (since(start).compareTo(options.timeout()) >= 0 && SqlErrors.isBrokenConnection(failure)) {
                throw timeout();
            }
            throw failure;
        }
    }

    private Sql connected() throws SQLException, IOException {
        try {
            return login().get(options.timeout().toNanos(), TimeUnit.NANOSECONDS);
        } catch (TimeoutException e) {
            throw timeout();
        } catch (CancellationException e) {
            throw new IOException("The store has been closed", e);
        } catch (InterruptedException e) {
            throw interrupted();
        } catch (ExecutionException e) {
            if (e.getCause() instanceof IOException unfit) {
                disconnect();
                throw new IOException(unfit.getMessage(), e);
            }
            throw e.getCause() instanceof SQLException failure
                    ? failure
                    : new SQLException("The driver failed", e.getCause());
        }
    }

    private SQLException timeout() {
        return new SQLTimeoutException(
                "No answer came within " + options.timeout().toMillis() + " ms (" + Registry.JDBC_TIMEOUT.name() + ")");
    }

    private synchronized CompletableFuture<Sql> login() throws SQLException, IOException {
        requireOpen();
        if (connection == null) {
            connection = database.connect();
        }
        return connection;
    }

    private synchronized @Nullable Sql current() {
        return connection != null && connection.isDone() && !connection.isCompletedExceptionally()
                ? connection.join()
                : null;
    }

    private synchronized void disconnect() {
        if (connection != null && !connection.cancel(false) && !connection.isCompletedExceptionally()) {
            connection.join().drop();
        }
        connection = null;
    }

    void abortIfOverdue() {
        Sql sql = current();
        if (sql != null && sql.isOverdue()) {
            sql.drop();
        }
    }

    /** Returns false, and at once, if the session has been hurried or closed. */
    public boolean pause(Duration time) throws InterruptedIOException {
        try {
            return !hurried.await(time.toNanos(), TimeUnit.NANOSECONDS);
        } catch (InterruptedException e) {
            throw interrupted();
        }
    }

    /** From now on, work fails rather than wait for the database to come back. */
    public void hurry() {
        hurried.countDown();
    }

    public synchronized boolean isClosed() {
        return closed;
    }

    public void requireOpen() throws IOException {
        if (isClosed()) {
            throw new IOException("The store has been closed");
        }
    }

    private static InterruptedIOException interrupted() {
        Thread.currentThread().interrupt();
        return new InterruptedIOException("Interrupted while waiting for the database");
    }

    private static Duration since(long start) {
        return Duration.ofNanos(System.nanoTime() - start);
    }

    /** Never waits. */
    @Override
    public synchronized void close() {
        closed = true;
        hurry();
        disconnect();
        database.forget(this);
    }
}
