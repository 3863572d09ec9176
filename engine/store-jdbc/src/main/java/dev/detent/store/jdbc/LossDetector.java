package dev.detent.store.jdbc;

import dev.detent.store.Log;
import dev.detent.store.jdbc.sql.Sql;
import dev.detent.store.jdbc.table.Head;
import dev.detent.store.jdbc.table.LogTable;
import dev.detent.store.jdbc.table.Row;
import dev.detent.store.jdbc.table.StoreTable;
import dev.detent.wire.Logbook;
import java.io.IOException;
import java.sql.SQLException;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Remembers, from term to term, the last row that this member knows the database to have confirmed. If that is gone, the
 * database was restored, or replaced by a replica that was behind.
 */
final class LossDetector {
    private static final Logbook LOG = Logbook.of(LossDetector.class);

    private record Seen(UUID store, Row row) {}

    private volatile @Nullable Seen last;

    /** A member that rebuilds its state reads older rows again, and they prove less. */
    synchronized void sawConfirmed(UUID store, Row row) {
        Seen seen = last;
        if (!row.isClaim() && (seen == null || !seen.store.equals(store) || seen.row.position() < row.position())) {
            last = new Seen(store, row);
        }
    }

    /** Declares a loss, unless another member has done so. */
    void check(Sql sql) throws SQLException, IOException {
        Seen seen = last;
        if (seen == null || LogTable.holds(sql, seen.row)) {
            return;
        }
        // The head is read second, so it shows the checkpoint behind any release.
        Head head = StoreTable.read(sql);
        boolean mayBeReleased = Log.segmentOf(seen.row.position())
                < Log.segmentOf(head.checkpoint().position());
        if (!mayBeReleased && head.store().equals(seen.store)) {
            // This is said first, since the reply to the declaration may be lost.
            LOG.write(
                    "DET3108E",
                    "The database has lost commits that it had confirmed, so messages may be missing or come again."
                            + " The store has a new identity, and is held until `detent release`");
            StoreTable.declareLoss(sql, seen.store);
        }
        last = null;
    }
}
