package dev.detent.store.jdbc.table;

import dev.detent.store.jdbc.sql.Durability;
import dev.detent.store.jdbc.sql.Sql;
import dev.detent.store.jdbc.sql.SqlErrors;
import dev.detent.wire.Logbook;
import java.io.IOException;
import java.sql.SQLException;
import java.util.Map;

/** Makes a store's tables and its row on first use. Several members may try that at once. */
public final class Schema {
    private static final Logbook LOG = Logbook.of(Schema.class);

    private Schema() {}

    /** Returns the head. The owner is for a new store, as in {@link StoreTable#insert}. */
    public static Head prepare(Sql sql, String owner) throws SQLException, IOException {
        // Once there is a store, a missing table is lost data, which a new and empty one would hide.
        if (!hasStore(sql)) {
            create(sql, owner);
        }
        StoreTable.requireKnownFormat(sql);
        return StoreTable.read(sql);
    }

    public static boolean hasStore(Sql sql) throws SQLException {
        return exists(sql, sql.tables().prefix() + "store") && StoreTable.format(sql) != 0;
    }

    private static void create(Sql sql, String owner) throws SQLException, IOException {
        for (Map.Entry<String, String> table :
                sql.tables().definitions(sql.dialect()).entrySet()) {
            if (!exists(sql, table.getKey())) {
                createTable(sql, table.getKey(), table.getValue());
            }
        }
        Durability.insist(sql);
        if (!LogTable.isEmpty(sql) && StoreTable.format(sql) == 0) {
            throw new IOException("The store in " + sql.tables() + " is damaged: it has a log, but the row in "
                    + sql.tables().prefix() + "store is missing. Restore a backup.");
        }
        try {
            StoreTable.insert(sql, owner);
            LOG.write("DET3101I", "Made a new store in " + sql.tables());
        } catch (SQLException e) {
            if (!SqlErrors.isConflict(e)) {
                throw e;
            }
        }
    }

    private static void createTable(Sql sql, String name, String definition) throws SQLException {
        try {
            sql.execute(definition);
        } catch (SQLException e) {
            if (!exists(sql, name)) {
                throw new SQLException(
                        "The table " + name + " can neither be read nor made. A DBA can make the tables from"
                                + " `detent ddl " + sql.dialect() + "`, and grant SELECT, INSERT, UPDATE and DELETE",
                        e.getSQLState(),
                        e);
            }
        }
    }

    private static boolean exists(Sql sql, String table) throws SQLException {
        try {
            sql.execute("SELECT 1 FROM " + table + " WHERE 1 = 0");
            return true;
        } catch (SQLException e) {
            if (SqlErrors.isDenial(e)) {
                return false;
            }
            throw e;
        }
    }
}
