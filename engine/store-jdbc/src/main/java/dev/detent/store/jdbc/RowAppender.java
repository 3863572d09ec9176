package dev.detent.store.jdbc;

import dev.detent.store.jdbc.sql.PostgresSessions;
import dev.detent.store.jdbc.sql.RetryPolicy;
import dev.detent.store.jdbc.sql.Session;
import dev.detent.store.jdbc.sql.Sql;
import dev.detent.store.jdbc.sql.SqlErrors;
import dev.detent.store.jdbc.table.DeposedException;
import dev.detent.store.jdbc.table.LogTable;
import dev.detent.store.jdbc.table.Row;
import dev.detent.store.jdbc.table.StoreTable;
import java.io.IOException;
import java.sql.SQLException;

/** Stores an owner's rows, one at a time and in order. */
final class RowAppender {
    private final Session session;
    private final RetryPolicy retryPolicy;
    private volatile Row last;

    RowAppender(Session session, RetryPolicy retryPolicy, Row last) {
        this.session = session;
        this.retryPolicy = retryPolicy;
        this.last = last;
    }

    /** All rows below this position are stored. Any thread may ask. */
    long reached() {
        return last.next();
    }

    void store(Row row) throws IOException {
        session.run(retryPolicy, sql -> insert(sql, row));
        last = row;
    }

    /** Rows that went on from one that is gone could never be replayed. Any thread may call this. */
    void requireLastRowIfNew(Sql sql) throws SQLException, IOException {
        Row expected = last;
        if (sql.isNew() && !LogTable.holds(sql, expected) && expected.position() == last.position()) {
            if (StoreTable.read(sql).epoch() > expected.stamp()) {
                throw new DeposedException(expected.stamp());
            }
            throw new IOException(
                    "The database has lost commits that it had confirmed: the row at position " + expected.position()
                            + " is gone. It may have been restored, or replaced by a replica that was behind.");
        }
    }

    private void insert(Sql sql, Row row) throws SQLException, IOException {
        requireLastRowIfNew(sql);
        if (sql.isNew()) {
            PostgresSessions.keepPlans(sql);
        }
        try {
            LogTable.insert(sql, row);
        } catch (SQLException e) {
            if (!SqlErrors.isConflict(e)) {
                throw e;
            }
            // Either the epoch is over, or an earlier try did commit. A database may show a commit just before it has
            // synced it, but not once it has confirmed a later one.
            boolean stored = LogTable.holds(sql, row);
            StoreTable.renew(sql, row.stamp(), row.position());
            if (!stored) {
                throw e;
            }
        }
    }
}
