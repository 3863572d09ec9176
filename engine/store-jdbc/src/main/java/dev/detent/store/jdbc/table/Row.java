package dev.detent.store.jdbc.table;

import dev.detent.store.Checksums;
import java.nio.ByteBuffer;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Objects;

/**
 * A stretch of the log or of a checkpoint.
 *
 * @param position that of the payload's first byte
 * @param next the position of the row that follows
 * @param stamp the writer's epoch in the log, and the serial number in a checkpoint
 * @param payload empty in a <em>claim</em>, the first row of an epoch
 */
@SuppressWarnings("ArrayRecordComponent") // Rows are compared by checksum.
public record Row(long position, long next, long stamp, long checksum, byte[] payload) {
    public static final int MAX_BYTES = 512 << 10;

    public static Row of(long position, long next, long stamp, byte[] payload) {
        ByteBuffer place = ByteBuffer.allocate(3 * Long.BYTES);
        int checksum = Checksums.of(
                place.putLong(position).putLong(next).putLong(stamp).flip(), ByteBuffer.wrap(payload));
        return new Row(position, next, stamp, Integer.toUnsignedLong(checksum), payload);
    }

    /** From columns in the order of the components. Oracle stores an empty payload as NULL. */
    static Row read(ResultSet row) throws SQLException {
        return new Row(
                row.getLong(1),
                row.getLong(2),
                row.getLong(3),
                row.getLong(4),
                Objects.requireNonNullElse(row.getBytes(5), new byte[0]));
    }

    public boolean isIntact() {
        return of(position, next, stamp, payload).checksum == checksum;
    }

    /** Whether the next row lies beyond it, as in any that an engine has written. */
    boolean leadsOn() {
        return next >= position + Math.max(1, payload.length);
    }

    public boolean isClaim() {
        return payload.length == 0;
    }
}
