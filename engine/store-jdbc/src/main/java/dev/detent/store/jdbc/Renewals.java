package dev.detent.store.jdbc;

import dev.detent.store.Pulse;
import java.io.IOException;
import java.sql.SQLException;

/**
 * Shows standbys that the owner lives, and tells an idle owner that it has been deposed. It has a thread and a connection
 * to itself, so that no load on the log can hold it up.
 */
final class Renewals {
    private static final int RENEWALS_PER_DURABILITY_CHECK = 20;

    private final Session session;
    private final Database database;
    private final Roster roster;
    private final Appender appender;
    private final Head head;
    private final Pulse pulse;
    private long count;

    Renewals(Session session, Database database, Roster roster, Appender appender, Head head, Pulse pulse) {
        this.pulse = pulse;
        this.session = session;
        this.database = database;
        this.roster = roster;
        this.appender = appender;
        this.head = head;
    }

    /** Goes on until the session is closed. */
    void run() throws IOException {
        try {
            do {
                if (pulse.isFelt()) {
                    session.run(Patience.ofOwner(database), this::renew);
                }
            } while (session.pause(database.options().renewalInterval()));
        } catch (IOException e) {
            if (!session.isClosed()) {
                throw e;
            }
        }
    }

    private void renew(Sql sql) throws SQLException, IOException {
        appender.requireLastRowIfNew(sql);
        StoreTable.renew(sql, head.epoch(), appender.reached());
        if (head.published()) {
            roster.exchangeIfDue(sql, roster.self(), 0);
        }
        if (++count % RENEWALS_PER_DURABILITY_CHECK == 0) {
            Durability.insist(sql); // A server's settings can change while it runs.
        }
    }
}
