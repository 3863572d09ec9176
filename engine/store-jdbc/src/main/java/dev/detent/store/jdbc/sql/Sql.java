package dev.detent.store.jdbc.sql;

import java.lang.System.Logger.Level;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;

/** One connection, whose statements commit themselves and are timed. One thread uses it, but any may drop it. */
public final class Sql {
    private static final System.Logger LOG = System.getLogger(Sql.class.getName());

    public interface Mapper<T> {
        T map(ResultSet row) throws SQLException;
    }

    private interface Call<T> {
        T make() throws SQLException;
    }

    private final Connection connection;
    private final Dialect dialect;
    private final Options options;
    private final Executor helpers;
    private final Map<String, PreparedStatement> prepared = new HashMap<>();
    private final AtomicBoolean dropped = new AtomicBoolean();
    private volatile long startedAt;
    private volatile boolean busy;
    private boolean proven;

    Sql(Connection connection, Dialect dialect, Options options, Executor helpers) {
        this.connection = connection;
        this.dialect = dialect;
        this.options = options;
        this.helpers = helpers;
    }

    public Dialect dialect() {
        return dialect;
    }

    public Tables tables() {
        return options.tables();
    }

    /** Whether no work has been finished on this connection. It may lead to another copy of the database than the last. */
    public boolean isNew() {
        return !proven;
    }

    void finishedWork() {
        proven = true;
    }

    /** Returns whether any row was changed, durably. */
    public boolean update(String template, Object... values) throws SQLException {
        int rows = timed(() -> bind(template, values).executeUpdate());
        Durability.afterWrite(this);
        return rows > 0;
    }

    public void execute(String text) throws SQLException {
        timed(() -> {
            try (Statement statement = connection.createStatement()) {
                return statement.execute(text);
            }
        });
    }

    public <T> List<T> query(String template, Mapper<T> mapper, Object... values) throws SQLException {
        return timed(() -> {
            try (ResultSet rows = bind(template, values).executeQuery()) {
                List<T> found = new ArrayList<>();
                while (rows.next()) {
                    found.add(mapper.map(rows));
                }
                return found;
            }
        });
    }

    /** The first column, with NULL as empty text. */
    List<String> texts(String template, Object... values) throws SQLException {
        return query(template, row -> text(row, 1), values);
    }

    /** The first column of the first row, or 0 if there is none or it is NULL. */
    public long number(String template, Object... values) throws SQLException {
        return query(template, row -> row.getLong(1), values).stream()
                .findFirst()
                .orElse(0L);
    }

    /** Oracle stores empty text as NULL. */
    public static String text(ResultSet row, int column) throws SQLException {
        return Objects.requireNonNullElse(row.getString(column), "");
    }

    private PreparedStatement bind(String template, Object[] values) throws SQLException {
        PreparedStatement statement = prepared.get(template);
        if (statement == null) {
            statement = connection.prepareStatement(options.tables().expand(template));
            prepared.put(template, statement);
        }
        for (int i = 0; i < values.length; i++) {
            if (values[i] instanceof byte[] bytes) {
                statement.setBytes(i + 1, bytes);
            } else if (values[i] instanceof Number number) {
                statement.setLong(i + 1, number.longValue());
            } else {
                statement.setString(i + 1, values[i].toString());
            }
        }
        return statement;
    }

    private <T> T timed(Call<T> call) throws SQLException {
        startedAt = System.nanoTime();
        busy = true;
        try {
            return call.make();
        } catch (RuntimeException e) {
            // Drivers and pools are not all prepared for a connection that is dropped under them.
            throw new SQLException("The driver failed", e);
        } finally {
            busy = false;
        }
    }

    /** The driver's own timeout covers reads, but not a write to a peer that takes nothing in. */
    boolean isOverdue() {
        return busy && System.nanoTime() - startedAt > options.timeout().toNanos();
    }

    /** Closes the connection without waiting, and breaks off any statement. */
    void drop() {
        if (!dropped.getAndSet(true)) {
            helpers.execute(() -> {
                try (connection) {
                    if (busy) {
                        connection.abort(Runnable::run);
                    }
                } catch (SQLException | RuntimeException e) {
                    LOG.log(Level.DEBUG, "A broken connection did not close cleanly: {0}", e.getClass());
                }
            });
        }
    }
}
