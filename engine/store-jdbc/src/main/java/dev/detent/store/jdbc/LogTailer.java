package dev.detent.store.jdbc;

import dev.detent.store.Log;
import dev.detent.store.jdbc.sql.Options;
import dev.detent.store.jdbc.sql.Sql;
import dev.detent.store.jdbc.table.BatchAssembler;
import dev.detent.store.jdbc.table.CheckpointTable;
import dev.detent.store.jdbc.table.Head;
import dev.detent.store.jdbc.table.LogTable;
import dev.detent.store.jdbc.table.Row;
import dev.detent.store.jdbc.table.RowBuilder;
import dev.detent.store.jdbc.table.StoreTable;
import dev.detent.wire.Logbook;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.sql.SQLException;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Feeds a follower the checkpoint and then the log, a little at each step. A row that it cannot find was usually released
 * or replaced meanwhile, so it starts over. Only to miss the same row again, from the same checkpoint, is damage.
 */
final class LogTailer {
    private static final Logbook LOG = Logbook.of(LogTailer.class);
    private static final String MISSING = "is missing";
    private static final String CHANGED = "fails its checksum";
    private static final String NONSENSE = "has a wrong length";

    private record Miss(Head.Checkpoint from, String problem) {}

    /** One reading, from a checkpoint on. */
    private static final class Pass {
        final UUID store;
        final Head.Checkpoint checkpoint;
        final BatchAssembler assembler = new BatchAssembler();
        long checkpointCursor = RowBuilder.FIRST_POSITION;

        /** The position of the log's next row, or 0 until the first has been looked up. */
        long cursor;

        long batchEnd;

        @Nullable
        Row last;

        Pass(Head head) {
            store = head.store();
            checkpoint = head.checkpoint();
            batchEnd = checkpoint.position();
            cursor = batchEnd == 0 ? RowBuilder.FIRST_POSITION : 0;
        }
    }

    private final Log.Follower follower;
    private final Options options;
    private final LossDetector lossDetector;
    private Pass pass;
    private @Nullable Miss lastMiss;

    LogTailer(Log.Follower follower, Options options, LossDetector lossDetector, Head head) {
        this.lossDetector = lossDetector;
        this.follower = follower;
        this.options = options;
        pass = new Pass(head);
    }

    /** Returns whether the follower now has all that the head showed. */
    boolean step(Sql sql, Head head) throws SQLException, IOException {
        if (!head.store().equals(pass.store) || wentBack(sql, head)) {
            LOG.write("DET3107W", "The database no longer has rows that this standby had read, so it starts over");
            startOver(head);
        }
        String problem = pass.checkpointCursor < pass.checkpoint.end() ? readCheckpoint(sql) : readLog(sql, head);
        if (problem != null) {
            Miss miss = new Miss(pass.checkpoint, problem);
            if (miss.equals(lastMiss)) {
                throw new IOException(
                        "The store in " + sql.tables() + " is damaged: " + problem + ". Restore a backup.");
            }
            startOver(StoreTable.read(sql));
            lastMiss = miss;
            return false;
        }
        return pass.checkpointCursor >= pass.checkpoint.end() && isAtEnd(head);
    }

    private boolean isAtEnd(Head head) {
        return pass.cursor > head.lastRow() && pass.cursor >= head.reached();
    }

    /** As after a failover to a replica that was behind. */
    private boolean wentBack(Sql sql, Head head) throws SQLException {
        Row last = pass.last;
        return last != null && (head.lastRow() < last.position() || (sql.isNew() && !LogTable.holds(sql, last)));
    }

    private void startOver(Head head) {
        pass = new Pass(head);
        follower.startOver();
    }

    private @Nullable String readCheckpoint(Sql sql) throws SQLException {
        List<Row> rows = CheckpointTable.rowAt(sql, pass.checkpoint.serial(), pass.checkpointCursor);
        if (rows.isEmpty() || !rows.get(0).isIntact()) {
            return problem("checkpoint", pass.checkpointCursor, rows.isEmpty() ? MISSING : CHANGED);
        }
        if (!pass.assembler.feed(rows.get(0), 0, (position, block) -> follower.checkpointBlock(block))) {
            return problem("checkpoint", pass.checkpointCursor, NONSENSE);
        }
        pass.checkpointCursor = rows.get(0).next();
        return null;
    }

    private @Nullable String readLog(Sql sql, Head head) throws SQLException {
        if (pass.cursor == 0) {
            pass.cursor = LogTable.rowOf(sql, pass.batchEnd - 1);
            if (pass.cursor == 0) {
                return problem("log", pass.batchEnd - 1, MISSING);
            }
        }
        // A database may show a row before it has confirmed it. Its writer vouches for it by renewing or going on.
        if (pass.last != null && pass.last.next() <= head.reached()) {
            lossDetector.sawConfirmed(pass.store, pass.last);
        }
        if (isAtEnd(head)) {
            return null;
        }
        List<Row> rows = LogTable.rowsFrom(sql, pass.cursor);
        if (rows.isEmpty()) {
            return problem("log", pass.cursor, MISSING);
        }
        for (Row row : rows) {
            // The first row also has batches that the checkpoint holds.
            long offset = Math.max(0, pass.batchEnd - row.position());
            boolean found = row.position() == pass.cursor && offset <= row.payload().length;
            if (!found || !row.isIntact()) {
                return problem("log", pass.cursor, found ? CHANGED : MISSING);
            }
            if (!pass.assembler.feed(row, (int) offset, this::passOn)) {
                return problem("log", pass.cursor, NONSENSE);
            }
            pass.cursor = row.next();
            if (pass.last != null && !row.isClaim()) {
                lossDetector.sawConfirmed(pass.store, pass.last);
            }
            pass.last = row;
        }
        return null;
    }

    private void passOn(long position, ByteBuffer batch) {
        pass.batchEnd = position + batch.remaining();
        follower.batch(position, batch);
    }

    private String problem(String table, long position, String fault) {
        return "the row of " + options.tables().prefix() + table + " at position " + position + " " + fault;
    }

    /** The position of the next row. */
    long cursor() {
        return pass.cursor;
    }

    ByteBuffer lossMark() {
        return follower.lossMark();
    }

    long batchEnd() {
        return pass.batchEnd;
    }

    /** It takes each segment between to have the usual size. */
    long lagBytes(Head head) {
        long from = Math.max(pass.cursor, pass.batchEnd);
        long segments = Log.segmentOf(head.lastRow()) - Log.segmentOf(from);
        return Math.max(0, segments * options.segmentBytes() + (int) head.lastRow() - (int) from);
    }
}
