package dev.detent.store.jdbc;

import dev.detent.wire.Logbook;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.sql.SQLException;
import java.util.Iterator;

/** Writes a checkpoint beside the last, and then points the store's row at it. */
final class Checkpoints {
    private static final Logbook LOG = Logbook.of(Checkpoints.class);

    private final Session session;
    private final Database database;
    private final Patience patience;
    private final long epoch;
    private long stored;
    private long lastSerial;

    Checkpoints(Session session, Database database, Head head) {
        this.session = session;
        this.database = database;
        patience = Patience.ofOwner(database);
        epoch = head.epoch();
        stored = head.checkpoint().serial();
        lastSerial = CheckpointTable.firstSerialOf(epoch);
    }

    /** Returns false if there was no room. */
    boolean replace(long position, Iterator<ByteBuffer> blocks) throws IOException {
        deleteOthers();
        long serial = ++lastSerial;
        Gathering gathering = new Gathering(Gathering.FIRST_POSITION, Integer.MAX_VALUE, serial);
        boolean fits = true;
        while (fits && blocks.hasNext()) {
            session.requireOpen();
            gathering.add(blocks.next());
            fits = writeDownTo(Row.MAX_BYTES, gathering);
        }
        if (fits && writeDownTo(0, gathering)) {
            session.run(
                    patience,
                    sql -> StoreTable.point(sql, epoch, new Head.Checkpoint(serial, position, gathering.end())));
            stored = serial;
        } else {
            LOG.write("DET3105W", "The database has no room for a checkpoint, so the previous one stands");
        }
        deleteOthers();
        return stored == serial;
    }

    private boolean writeDownTo(int bytesLeft, Gathering gathering) throws IOException {
        while (gathering.bytesHeld() > bytesLeft) {
            Gathering.Taken taken = gathering.take();
            if (taken != null && !session.call(patience, sql -> insert(sql, taken.row()))) {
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
            if (!Failures.isConflict(e)) {
                throw e;
            }
            if (!CheckpointTable.holds(sql, row)) {
                throw new DeposedException(epoch);
            }
        }
        return true;
    }

    private void deleteOthers() throws IOException {
        session.run(patience, sql -> CheckpointTable.deleteAllBut(sql, stored, epoch));
    }
}
