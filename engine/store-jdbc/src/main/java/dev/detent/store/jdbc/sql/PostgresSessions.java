package dev.detent.store.jdbc.sql;

import java.sql.SQLException;

/** What PostgreSQL alone needs of a session. For other databases these do nothing. */
public final class PostgresSessions {
    private PostgresSessions() {}

    /** A plan that was kept from when the log was small would scan all of it, until the next ANALYZE. */
    static void planEachQuery(Sql sql) throws SQLException {
        if (sql.dialect() == Dialect.POSTGRESQL) {
            sql.execute("SET plan_cache_mode = force_custom_plan");
        }
    }

    /** For a session that only appends. That plan suits any size, and to keep it saves a tenth of the server's work. */
    public static void keepPlans(Sql sql) throws SQLException {
        if (sql.dialect() == Dialect.POSTGRESQL) {
            sql.execute("SET plan_cache_mode = auto");
        }
    }

    /**
     * Ends this user's sessions that have stalled halfway through a write to these tables. A statement and its automatic
     * commit are two messages, so a client or network that freezes between them leaves a row locked. Ending a session is
     * always safe, so the database's clock only spares those that are making headway.
     */
    public static void evictStalled(Sql sql) throws SQLException {
        if (sql.dialect() == Dialect.POSTGRESQL) {
            sql.texts(
                    "SELECT pg_terminate_backend(pid) FROM pg_stat_activity"
                            + " WHERE usename = current_user AND datname = current_database()"
                            + " AND state = 'active' AND wait_event = 'ClientRead'"
                            + " AND now() - query_start NOT BETWEEN interval '-1 second' AND interval '1 second'"
                            + " AND pid IN (SELECT pid FROM pg_locks WHERE mode = 'RowExclusiveLock' AND relation IN"
                            + " (to_regclass('@log'), to_regclass('@checkpoint'), to_regclass('@store'), to_regclass('@members')))");
        }
    }
}
