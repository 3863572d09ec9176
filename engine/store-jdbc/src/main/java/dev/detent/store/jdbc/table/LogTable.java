package dev.detent.store.jdbc.table;

import dev.detent.store.Log;
import dev.detent.store.jdbc.sql.Sql;
import dev.detent.store.jdbc.sql.SqlErrors;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** The statements on the log's rows. */
public final class LogTable {
    /** No statement reads or deletes much more than this, so that each ends well within its deadline. */
    private static final int STRIDE_BYTES = 4 << 20;

    private LogTable() {}

    /** Fails with a {@linkplain SqlErrors#isConflict conflict} if the position is taken, or the row's epoch is over. */
    public static void insert(Sql sql, Row row) throws SQLException {
        sql.update(
                "INSERT INTO @log (pos, next_pos, epoch, crc, payload_bytes, payload) VALUES (?, ?, " + StoreTable.FENCE
                        + ", ?, ?, ?)",
                row.position(),
                row.next(),
                row.stamp(),
                row.checksum(),
                row.payload().length,
                row.payload());
    }

    public static boolean holds(Sql sql, Row row) throws SQLException {
        return sql.number(
                        "SELECT pos FROM @log WHERE pos = ? AND epoch = ? AND crc = ?",
                        row.position(),
                        row.stamp(),
                        row.checksum())
                != 0;
    }

    public static List<Row> rowsFrom(Sql sql, long position) throws SQLException {
        return sql.query(
                "SELECT pos, next_pos, epoch, crc, payload FROM @log WHERE pos >= ? AND pos < ? ORDER BY pos",
                Row::read,
                position,
                position + STRIDE_BYTES);
    }

    /** The position of the row that should hold a byte, or 0 if none can. */
    public static long rowOf(Sql sql, long position) throws SQLException {
        return sql.number("SELECT MAX(pos) FROM @log WHERE pos <= ? AND pos > ?", position, position - Row.MAX_BYTES);
    }

    static boolean isEmpty(Sql sql) throws SQLException {
        return sql.number("SELECT MAX(pos) FROM @log") == 0;
    }

    /** The segments, from one on, that have more than claims. It takes one look into the index for each. */
    public static List<Long> segmentsFrom(Sql sql, long first) throws SQLException {
        List<Long> segments = new ArrayList<>();
        for (long at = firstPayloadFrom(sql, Log.startOf(first));
                at != 0;
                at = firstPayloadFrom(sql, Log.startOf(Log.segmentOf(at) + 1))) {
            segments.add(Log.segmentOf(at));
        }
        return segments;
    }

    private static long firstPayloadFrom(Sql sql, long position) throws SQLException {
        return sql.number(
                "SELECT pos FROM @log WHERE pos >= ? AND payload_bytes > 0 ORDER BY pos FETCH FIRST 1 ROWS ONLY",
                position);
    }

    /**
     * Deletes a segment's rows, unless the epoch is over. Claims stay for good: an insert that passed its fence long ago,
     * and has been held up since, must still find its position taken.
     */
    public static void release(Sql sql, long segment, long epoch) throws SQLException {
        long last = sql.number(
                "SELECT MAX(pos) FROM @log WHERE pos >= ? AND pos < ?", Log.startOf(segment), Log.startOf(segment + 1));
        for (long at = Log.startOf(segment); at <= last; at += STRIDE_BYTES) {
            sql.update(
                    "DELETE FROM @log WHERE pos >= ? AND pos < ? AND payload_bytes > 0 AND EXISTS " + StoreTable.FENCE,
                    at,
                    at + STRIDE_BYTES,
                    epoch);
        }
    }

    /** For a store that was never published. */
    public static void clear(Sql sql, long epoch) throws SQLException {
        for (long segment : segmentsFrom(sql, 0)) {
            release(sql, segment, epoch);
        }
        sql.update("DELETE FROM @log WHERE EXISTS " + StoreTable.FENCE, epoch);
    }
}
