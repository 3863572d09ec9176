package dev.detent.store.jdbc.table;

import java.util.UUID;

/**
 * The store's one row, and how far the log went when that was read.
 *
 * @param owner a member's ID, or empty if the last owner has left
 * @param reached an owner has seen the rows below this position stored
 * @param lastRow the position of the log's last row, or 0
 * @param lostCommits a member has found commits missing, and the log does not say so yet
 */
public record Head(
        UUID store,
        boolean published,
        long epoch,
        String owner,
        long renewals,
        long reached,
        Checkpoint checkpoint,
        long lastRow,
        boolean lostCommits) {
    /**
     * A stored checkpoint. All is 0 where there is none.
     *
     * @param serial rises with each attempt to store one
     * @param position in the log
     * @param end where its own rows end
     */
    public record Checkpoint(long serial, long position, long end) {}
}
