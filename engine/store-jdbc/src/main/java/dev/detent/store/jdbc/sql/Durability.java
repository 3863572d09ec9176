package dev.detent.store.jdbc.sql;

import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;

/** Insists that a commit which has been confirmed survives a power cut. */
public final class Durability {
    private Durability() {}

    /** Sets what a session can set, and refuses a database whose own settings stand against it. */
    public static void insist(Sql sql) throws SQLException, IOException {
        switch (sql.dialect()) {
            case POSTGRESQL -> insistInPostgres(sql);
            case MARIADB -> insistInMariaDb(sql);
            case ORACLE -> sql.execute("ALTER SESSION SET COMMIT_WAIT = FORCE_WAIT");
            case H2, DB2 -> {} // H2 is synced after each write, and Db2 has no lazy commit.
        }
    }

    /** H2 confirms a commit before it has even written it. */
    static void afterWrite(Sql sql) throws SQLException {
        if (sql.dialect() == Dialect.H2) {
            sql.execute("CHECKPOINT SYNC");
        }
    }

    /** An H2 database in memory is the user's own choice, as an engine in memory is. */
    public static boolean isInMemory(Sql sql) throws SQLException {
        return sql.dialect() == Dialect.H2
                && sql.texts("SELECT DATABASE_PATH()").contains("");
    }

    private static void insistInPostgres(Sql sql) throws SQLException, IOException {
        require(sql.texts("SHOW fsync").contains("on"), "fsync is off. Turn it on");
        // Any other value is kept, but set all the same, so that a reload of the server's file cannot turn it off.
        sql.execute("SELECT set_config('synchronous_commit',"
                + " replace(current_setting('synchronous_commit'), 'off', 'on'), false)");
        List<String> unlogged = sql.texts("SELECT relname FROM pg_class WHERE relpersistence <> 'p'"
                + " AND oid IN (to_regclass('@log'), to_regclass('@checkpoint'), to_regclass('@store'))");
        require(unlogged.isEmpty(), unlogged + " are not logged. Alter them with SET LOGGED");
    }

    private static void insistInMariaDb(Sql sql) throws SQLException, IOException {
        String flush = variable(sql, "innodb_flush_log_at_trx_commit");
        require(flush.equals("1") || flush.equals("3"), "innodb_flush_log_at_trx_commit is " + flush + ". Set it to 1");
        // With a binary log, InnoDB leaves the sync of a commit to that, unless it is told to do its own.
        require(
                flush.equals("3")
                        || variable(sql, "log_bin").equals("OFF")
                        || variable(sql, "sync_binlog").equals("1"),
                "the binary log is not synced. Set sync_binlog to 1");
        List<String> others = sql.texts("SELECT table_name FROM information_schema.tables WHERE engine <> 'InnoDB'"
                + " AND table_schema = IF(INSTR('@', '.'), SUBSTRING_INDEX('@', '.', 1), DATABASE())"
                + " AND table_name IN (SUBSTRING_INDEX('@log', '.', -1), SUBSTRING_INDEX('@checkpoint', '.', -1),"
                + " SUBSTRING_INDEX('@store', '.', -1))");
        require(others.isEmpty(), others + " are not InnoDB tables. Alter them with ENGINE = InnoDB");
    }

    private static String variable(Sql sql, String name) throws SQLException {
        return String.join(
                "",
                sql.texts(
                        "SELECT variable_value FROM information_schema.global_variables WHERE variable_name = ?",
                        name.toUpperCase(Locale.ROOT)));
    }

    private static void require(boolean durable, String problem) throws IOException {
        if (!durable) {
            throw new IOException("The database could lose a confirmed commit, because " + problem + ".");
        }
    }
}
