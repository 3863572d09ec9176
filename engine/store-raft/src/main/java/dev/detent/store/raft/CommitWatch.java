package dev.detent.store.raft;

import dev.detent.wire.Logbook;
import java.util.concurrent.CompletableFuture;

/** Notices a leader whose disk hangs. Ratis commits nothing that the leader has not synced, but goes on leading. */
final class CommitWatch {
    private static final Logbook LOG = Logbook.of(CommitWatch.class);

    /** Ten seconds, at two checks a second. */
    static final int PATIENCE_CHECKS = 20;

    private volatile CompletableFuture<?> newest = CompletableFuture.completedFuture(null);
    private CompletableFuture<?> watched = newest;
    private int checks;

    void submitted(CompletableFuture<?> entry) {
        newest = entry;
    }

    boolean isStuck() {
        if (watched.isDone()) {
            watched = newest;
            checks = 0;
        } else if (++checks == PATIENCE_CHECKS) {
            LOG.write("DET3209W", "A write is not being committed, so a standby may take over");
        }
        return checks >= PATIENCE_CHECKS;
    }
}
