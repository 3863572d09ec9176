package dev.detent.store.jdbc.sql;

import dev.detent.wire.Daemons;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.Semaphore;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** One member's way to its database. Whatever a driver might never return from is done on helper threads, or watched. */
public final class Database implements AutoCloseable {
    private static final int MAX_LOGINS = 16;
    private static final int LOOKS_PER_TIMEOUT = 8;
    private static final long FAREWELL_MILLIS = 1000;

    private final Options options;
    private final ConnectionSource source;
    private final Set<Session> sessions = ConcurrentHashMap.newKeySet();
    private final Semaphore logins = new Semaphore(MAX_LOGINS);
    private final ScheduledExecutorService watch =
            Executors.newSingleThreadScheduledExecutor(Daemons.named("detent-jdbc-watch"));

    /** After its shutdown only a late connection is left to close, and whoever has it can wait for that. */
    private final ThreadPoolExecutor helpers = new ThreadPoolExecutor(
            0,
            Integer.MAX_VALUE,
            10,
            TimeUnit.SECONDS,
            new SynchronousQueue<>(),
            Daemons.named("detent-jdbc-helper"),
            (task, pool) -> task.run());

    private volatile @Nullable Dialect dialect;
    private boolean closed;

    @SuppressWarnings("FutureReturnValueIgnored") // It ends with its executor.
    public Database(Options options, ConnectionSource source) {
        this.options = options;
        this.source = source;
        long period = options.timeout().toNanos() / LOOKS_PER_TIMEOUT;
        watch.scheduleWithFixedDelay(
                () -> sessions.forEach(Session::abortIfOverdue), period, period, TimeUnit.NANOSECONDS);
    }

    public Options options() {
        return options;
    }

    /** A session that connects at its first call. */
    public synchronized Session newSession() {
        Session session = new Session(this);
        sessions.add(session);
        if (closed) {
            session.close();
        }
        return session;
    }

    /** Closes every session, and any that is made later, except the one that this returns. */
    public Session endAllButANewSession() {
        Session last;
        synchronized (this) {
            last = newSession();
            closed = true;
        }
        sessions.stream().filter(session -> session != last).forEach(Session::close);
        return last;
    }

    void forget(Session session) {
        sessions.remove(session);
    }

    /** Starts a login. If the result is cancelled, a connection that comes after all is closed. */
    CompletableFuture<Sql> connect() throws SQLException {
        if (!logins.tryAcquire()) {
            throw new SQLException(MAX_LOGINS + " earlier logins are still without an answer");
        }
        CompletableFuture<Sql> result = new CompletableFuture<>();
        helpers.execute(() -> {
            try {
                Sql sql = prepare(source.connect());
                if (!result.complete(sql)) {
                    sql.drop();
                }
            } catch (SQLException | IOException | RuntimeException | LinkageError e) {
                result.completeExceptionally(e);
            } finally {
                logins.release();
            }
        });
        return result;
    }

    private Sql prepare(Connection connection) throws SQLException, IOException {
        try {
            connection.setNetworkTimeout(Runnable::run, (int) options.timeout().toMillis());
            connection.setAutoCommit(true);
            connection.setTransactionIsolation(Connection.TRANSACTION_READ_COMMITTED);
            Dialect found = Dialect.ofProduct(connection.getMetaData().getDatabaseProductName());
            dialect = found;
            Sql sql = new Sql(connection, found, options, helpers);
            Durability.insist(sql);
            PostgresSessions.planEachQuery(sql);
            PostgresSessions.evictStalled(sql);
            return sql;
        } catch (SQLException | IOException | RuntimeException e) {
            try (connection) {
                throw e;
            }
        }
    }

    public boolean isFull(SQLException failure) {
        Dialect known = dialect;
        return known != null && known.isFull(failure);
    }

    /** Says what went wrong in one line. The exception itself goes no further, since it may hold a password. */
    String describe(SQLException failure) {
        String text = firstLine(Objects.toString(failure.getMessage(), failure.toString()));
        if (failure.getCause() != null) {
            text += " (" + firstLine(SqlErrors.rootOf(failure).toString()) + ")";
        }
        return failure.getSQLState() == null ? text : text + " [SQLState " + failure.getSQLState() + "]";
    }

    private String firstLine(String message) {
        return source.scrub(message).lines().findFirst().orElse("");
    }

    /** Ends every session. It gives their connections a moment to close, but does not wait for a frozen database. */
    @Override
    public void close() {
        endAllButANewSession().close();
        watch.shutdown();
        helpers.shutdown();
        try {
            helpers.awaitTermination(FAREWELL_MILLIS, TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
