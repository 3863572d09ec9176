package dev.detent.store.jdbc.table;

import dev.detent.store.jdbc.sql.Sql;
import dev.detent.store.jdbc.sql.Tables;
import dev.detent.wire.Formats;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.UUID;

/** The statements on the store's one row. Those that name an epoch do nothing once there is a later one. */
public final class StoreTable {
    /** The epoch if it is the one given, and otherwise NULL. */
    static final String FENCE = "(SELECT epoch FROM @store WHERE epoch = ?)";

    private StoreTable() {}

    /** The format's version, or 0 if the row is missing. Every format has this column. */
    public static long format(Sql sql) throws SQLException {
        return sql.number("SELECT format_version FROM @store");
    }

    static void requireKnownFormat(Sql sql) throws SQLException, IOException {
        Formats.requireKnown("The store in " + sql.tables(), format(sql), Tables.FORMAT);
    }

    public static Head read(Sql sql) throws SQLException, IOException {
        // The condition gives the statement a parameter, without which PostgreSQL would keep its first plan.
        List<Head> heads = sql.query(
                "SELECT store_id, published, epoch, owner_id, renewals, reached_pos,"
                        + " checkpoint_no, checkpoint_pos, checkpoint_end, (SELECT MAX(pos) FROM @log), lost_commits"
                        + " FROM @store WHERE format_version = ?",
                row -> new Head(
                        UUID.fromString(row.getString(1)),
                        row.getLong(2) != 0,
                        row.getLong(3),
                        Sql.text(row, 4),
                        row.getLong(5),
                        row.getLong(6),
                        new Head.Checkpoint(row.getLong(7), row.getLong(8), row.getLong(9)),
                        row.getLong(10),
                        row.getLong(11) != 0),
                Tables.FORMAT);
        if (heads.isEmpty()) {
            requireKnownFormat(sql);
            throw new IOException("The store in " + sql.tables() + " has been removed");
        }
        return heads.get(0);
    }

    /** A store that is made with an owner waits to be published. */
    static void insert(Sql sql, String owner) throws SQLException {
        sql.update(
                "INSERT INTO @store (id, format_version, store_id, published, epoch, owner_id, renewals, reached_pos,"
                        + " checkpoint_no, checkpoint_pos, checkpoint_end, lost_commits)"
                        + " VALUES (1, ?, ?, ?, 0, ?, 0, 0, 0, 0, 0, 0)",
                Tables.FORMAT,
                UUID.randomUUID(),
                owner.isEmpty() ? 1 : 0,
                owner);
    }

    /** Starts the next epoch, unless the owner has renewed, or another has taken over, since the head was read. */
    public static boolean takeOver(Sql sql, Head seen, String member) throws SQLException {
        return sql.update(
                "UPDATE @store SET epoch = epoch + 1, owner_id = ? WHERE epoch = ? AND renewals = ?",
                member,
                seen.epoch(),
                seen.renewals());
    }

    public static void renew(Sql sql, long epoch, long reached) throws SQLException, DeposedException {
        if (!sql.update("UPDATE @store SET renewals = renewals + 1, reached_pos = ? WHERE epoch = ?", reached, epoch)) {
            throw new DeposedException(epoch);
        }
    }

    public static void vacate(Sql sql, long epoch, long reached) throws SQLException {
        sql.update("UPDATE @store SET owner_id = NULL, reached_pos = ? WHERE epoch = ?", reached, epoch);
    }

    /** The serial number keeps a late copy of an earlier statement from undoing this one. */
    public static void point(Sql sql, long epoch, Head.Checkpoint checkpoint) throws SQLException, DeposedException {
        if (!sql.update(
                "UPDATE @store SET checkpoint_no = ?, checkpoint_pos = ?, checkpoint_end = ?, renewals = renewals + 1"
                        + " WHERE epoch = ? AND checkpoint_no <= ?",
                checkpoint.serial(),
                checkpoint.position(),
                checkpoint.end(),
                epoch,
                checkpoint.serial())) {
            throw new DeposedException(epoch);
        }
    }

    /** Positions will be used again, so the store gets a new identity. Its owner is deposed. */
    public static void declareLoss(Sql sql, UUID store) throws SQLException {
        sql.update(
                "UPDATE @store SET store_id = ?, lost_commits = 1, epoch = epoch + 1, owner_id = NULL WHERE store_id = ?",
                UUID.randomUUID(),
                store);
    }

    public static boolean settleLoss(Sql sql, long epoch) throws SQLException {
        return sql.update("UPDATE @store SET lost_commits = 0 WHERE epoch = ?", epoch);
    }

    public static boolean publish(Sql sql, UUID store) throws SQLException {
        return sql.update("UPDATE @store SET published = 1, renewals = renewals + 1 WHERE store_id = ?", store);
    }

    public static void delete(Sql sql, UUID store) throws SQLException {
        sql.update("DELETE FROM @store WHERE store_id = ?", store);
    }
}
