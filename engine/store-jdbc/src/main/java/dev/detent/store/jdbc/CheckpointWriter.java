package dev.detent.store.jdbc;

import dev.detent.store.jdbc.sql.Database;
import dev.detent.store.jdbc.sql.RetryPolicy;
import dev.detent.store.jdbc.sql.Session;
import dev.detent.store.jdbc.sql.Sql;
import dev.detent.store.jdbc.sql.SqlErrors;
import dev.detent.store.jdbc.table.CheckpointTable;
import dev.detent.store.jdbc.table.DeposedException;
import dev.detent.store.jdbc.table.Head;
import dev.detent.store.jdbc.table.Row;
import dev.detent.store.jdbc.table.RowBuilder;
import dev.detent.store.jdbc.table.StoreTable;
import dev.detent.wire.Logbook;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.sql.SQLException;
import java.util.Iterator;

/** Writes a checkpoint beside the last, and then points the store's row at it. */
final class CheckpointWriter {
    private static final Logbook LOG = Logbook.of(CheckpointWriter.class);

    private final Session session;
    private final Database database;
    private final RetryPolicy retryPolicy;
    private final long epoch;
    private long stored;
    private long lastSerial;

    CheckpointWriter(Session session, Database database, Head head) {
        this.session = session;
        this.database = database;
        retryPolicy = RetryPolicy.ofOwner(database);
        epoch = head.epoch();
        stored = head.checkpoint().serial();
        lastSerial = CheckpointTable.firstSerialOf(epoch);
    }

    /** Returns false if there was no room. */
    boolean replace(long position, Iterator<ByteBuffer> blocks) throws IOException {
        deleteOthers();
        long serial = ++lastSerial;
        RowBuilder builder = new RowBuilder(RowBuilder.FIRST_POSITION, Integer.MAX_VALUE, serial);
        boolean fits = true;
        while (fits && blocks.hasNext()) {
            session.requireOpen();
            builder.add(blocks.next());
            fits = writeDownTo(Row.MAX_BYTES, builder);
        }
        if (fits && writeDownTo(0, builder)) {
            session.run(
                    retryPolicy,
                    sql -> StoreTable.point(sql, epoch, new Head.Checkpoint(serial, position, builder.end())));
            stored = serial;
        } else {
            LOG.write("DET3105W", "The database has no room for a checkpoint, so the previous one stands");
        }
        deleteOthers();
        return stored == serial;
    }

    private boolean writeDownTo(int bytesLeft, RowBuilder builder) throws IOException {
        while (builder.bytesHeld() > bytesLeft) {
            RowBuilder.Taken taken = builder.take();
            if (taken != null && !session.call(retryPolicy, sql -> insert(sql, taken.row()))) {
                return false;
            }
        }
        return true;
    }

    private boolean insert(Sql sql, Row row) throws SQLException, IOException {
        try {
            CheckpointTable.insert(sql, row, epoch);
        } catch (SQLException e) {
            if (database.isFull(e)) {
                return false;
            }
            if (!SqlErrors.isConflict(e)) {
                throw e;
            }
            if (!CheckpointTable.holds(sql, row)) {
                throw new DeposedException(epoch);
            }
        }
        return true;
    }

    private void deleteOthers() throws IOException {
        session.run(retryPolicy, sql -> CheckpointTable.deleteAllBut(sql, stored, epoch));
    }
}
