package dev.detent.store.jdbc;

import dev.detent.store.HangDetector;
import dev.detent.store.jdbc.sql.Database;
import dev.detent.store.jdbc.sql.Durability;
import dev.detent.store.jdbc.sql.RetryPolicy;
import dev.detent.store.jdbc.sql.Session;
import dev.detent.store.jdbc.sql.Sql;
import dev.detent.store.jdbc.table.Head;
import dev.detent.store.jdbc.table.StoreTable;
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
    private final MemberTable memberTable;
    private final RowAppender appender;
    private final Head head;
    private final HangDetector hangDetector;
    private long count;

    Renewals(
            Session session,
            Database database,
            MemberTable memberTable,
            RowAppender appender,
            Head head,
            HangDetector hangDetector) {
        this.hangDetector = hangDetector;
        this.session = session;
        this.database = database;
        this.memberTable = memberTable;
        this.appender = appender;
        this.head = head;
    }

    /** Goes on until the session is closed. */
    void run() throws IOException {
        try {
            do {
                if (hangDetector.isResponsive()) {
                    session.run(RetryPolicy.ofOwner(database), this::renew);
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
            memberTable.exchangeIfDue(sql, memberTable.self(), 0);
        }
        if (++count % RENEWALS_PER_DURABILITY_CHECK == 0) {
            Durability.insist(sql); // A server's settings can change while it runs.
        }
    }
}
