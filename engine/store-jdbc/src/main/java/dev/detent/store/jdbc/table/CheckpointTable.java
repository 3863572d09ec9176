package dev.detent.store.jdbc.table;

import dev.detent.store.jdbc.sql.Sql;
import dev.detent.store.jdbc.sql.SqlErrors;
import java.sql.SQLException;
import java.util.List;

/** The statements on the rows of checkpoints. A serial number's upper half is the epoch of its writer. */
public final class CheckpointTable {
    private CheckpointTable() {}

    public static long firstSerialOf(long epoch) {
        return epoch << 32;
    }

    /** Fails with a {@linkplain SqlErrors#isConflict conflict} if the row is there already, or the epoch is over. */
    public static void insert(Sql sql, Row row, long epoch) throws SQLException {
        sql.update(
                "INSERT INTO @checkpoint (serial_no, pos, next_pos, epoch, crc, payload) VALUES (?, ?, ?, "
                        + StoreTable.FENCE + ", ?, ?)",
                row.stamp(),
                row.position(),
                row.next(),
                epoch,
                row.checksum(),
                row.payload());
    }

    public static boolean holds(Sql sql, Row row) throws SQLException {
        return sql.number("SELECT pos FROM @checkpoint WHERE serial_no = ? AND pos = ?", row.stamp(), row.position())
                != 0;
    }

    /** One row, or none. */
    public static List<Row> rowAt(Sql sql, long serial, long position) throws SQLException {
        return sql.query(
                "SELECT pos, next_pos, serial_no, crc, payload FROM @checkpoint WHERE serial_no = ? AND pos = ?",
                Row::read,
                serial,
                position);
    }

    /** Deletes the rows of all checkpoints but one, up to those of an epoch, unless that is over. */
    public static void deleteAllBut(Sql sql, long serial, long epoch) throws SQLException {
        record Key(long serial, long position) {}
        List<Key> keys = sql.query(
                "SELECT serial_no, pos FROM @checkpoint WHERE serial_no <> ? AND serial_no < ?",
                row -> new Key(row.getLong(1), row.getLong(2)),
                serial,
                firstSerialOf(epoch + 1));
        for (Key key : keys) {
            sql.update(
                    "DELETE FROM @checkpoint WHERE serial_no = ? AND pos = ? AND EXISTS " + StoreTable.FENCE,
                    key.serial,
                    key.position,
                    epoch);
        }
    }
}
