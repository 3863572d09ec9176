package dev.detent.store.jdbc;

import dev.detent.store.Log;
import dev.detent.store.jdbc.sql.Database;
import dev.detent.store.jdbc.sql.RetryPolicy;
import dev.detent.store.jdbc.sql.Session;
import dev.detent.store.jdbc.sql.Sql;
import dev.detent.store.jdbc.table.CheckpointTable;
import dev.detent.store.jdbc.table.Head;
import dev.detent.store.jdbc.table.LogTable;
import dev.detent.store.jdbc.table.Schema;
import dev.detent.store.jdbc.table.StoreTable;
import dev.detent.store.shared.NewStore;
import java.io.IOException;
import java.sql.SQLException;
import java.util.UUID;
import java.util.concurrent.Executor;

/** A store that a restore is filling. Its row says that it is not published, which keeps engines away. */
final class JdbcDraft implements NewStore {
    private final Database database;
    private final Session session;
    private final MemberTable memberTable;
    private final UUID store;
    private boolean settled;

    private JdbcDraft(Database database, Session session, MemberTable memberTable, UUID store) {
        this.database = database;
        this.session = session;
        this.memberTable = memberTable;
        this.store = store;
    }

    static JdbcDraft claim(Database database) throws IOException {
        try {
            Session session = database.newSession();
            MemberTable memberTable = new MemberTable("", database.options());
            Head head = session.call(
                    RetryPolicy.atStart(database.options()), sql -> Schema.prepare(sql, memberTable.self()));
            if (!head.owner().equals(memberTable.self())) {
                throw new IOException("There is already " + (head.published() ? "a store" : "an unfinished restore")
                        + " in " + database.options().tables()
                        + ". Drop them, or choose another store.jdbc.table-prefix.");
            }
            return new JdbcDraft(database, session, memberTable, head.store());
        } catch (IOException | RuntimeException e) {
            database.close();
            throw e;
        }
    }

    @Override
    public Log newLog(Executor owner) {
        return new JdbcLog(
                database,
                memberTable,
                new LossDetector(),
                new JdbcLog.Opening(StoreTable::read, RetryPolicy.ofOwner(database)),
                owner);
    }

    @Override
    public void publish() throws IOException {
        if (!session.call(RetryPolicy.ofOwner(database), sql -> StoreTable.publish(sql, store))) {
            throw new IOException(
                    "The new store was removed from " + database.options().tables());
        }
        settled = true;
    }

    @Override
    public void close() throws IOException {
        try (database) {
            if (!settled) {
                settled = true;
                session.run(RetryPolicy.NONE, this::discard);
            }
        }
    }

    private void discard(Sql sql) throws SQLException, IOException {
        if (StoreTable.format(sql) == 0) {
            return;
        }
        Head head = StoreTable.read(sql);
        // A new epoch shuts out any write that is still on its way.
        if (head.store().equals(store) && !head.published() && StoreTable.takeOver(sql, head, memberTable.self())) {
            CheckpointTable.deleteAllBut(sql, 0, head.epoch() + 1);
            LogTable.clear(sql, head.epoch() + 1);
            StoreTable.delete(sql, store);
        }
    }
}
