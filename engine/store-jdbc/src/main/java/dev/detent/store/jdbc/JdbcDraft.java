package dev.detent.store.jdbc;

import dev.detent.store.Log;
import dev.detent.store.shared.NewStore;
import java.io.IOException;
import java.sql.SQLException;
import java.util.UUID;
import java.util.concurrent.Executor;

/** A store that a restore is filling. Its row says that it is not published, which keeps engines away. */
final class JdbcDraft implements NewStore {
    private final Database database;
    private final Session session;
    private final Roster roster;
    private final UUID store;
    private boolean settled;

    private JdbcDraft(Database database, Session session, Roster roster, UUID store) {
        this.database = database;
        this.session = session;
        this.roster = roster;
        this.store = store;
    }

    static JdbcDraft claim(Database database) throws IOException {
        try {
            Session session = database.newSession();
            Roster roster = new Roster("", database.options());
            Head head = session.call(Patience.atStart(database.options()), sql -> Schema.prepare(sql, roster.self()));
            if (!head.owner().equals(roster.self())) {
                throw new IOException("There is already " + (head.published() ? "a store" : "an unfinished restore")
                        + " in " + database.options().tables()
                        + ". Drop them, or choose another store.jdbc.table-prefix.");
            }
            return new JdbcDraft(database, session, roster, head.store());
        } catch (IOException | RuntimeException e) {
            database.close();
            throw e;
        }
    }

    @Override
    public Log newLog(Executor owner) {
        return new JdbcLog(
                database,
                roster,
                new Witness(),
                new JdbcLog.Opening(StoreTable::read, Patience.ofOwner(database)),
                owner);
    }

    @Override
    public void publish() throws IOException {
        if (!session.call(Patience.ofOwner(database), sql -> StoreTable.publish(sql, store))) {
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
                session.run(Patience.NONE, this::discard);
            }
        }
    }

    private void discard(Sql sql) throws SQLException, IOException {
        if (StoreTable.format(sql) == 0) {
            return;
        }
        Head head = StoreTable.read(sql);
        // A new epoch shuts out any write that is still on its way.
        if (head.store().equals(store) && !head.published() && StoreTable.takeOver(sql, head, roster.self())) {
            CheckpointTable.deleteAllBut(sql, 0, head.epoch() + 1);
            LogTable.clear(sql, head.epoch() + 1);
            StoreTable.delete(sql, store);
        }
    }
}
