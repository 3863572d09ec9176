package dev.detent.store.raft;

import dev.detent.store.Disk;
import dev.detent.store.raft.replica.ReplicaState;
import dev.detent.wire.Logbook;
import java.io.IOException;
import java.util.List;

/** Watches the disks, so that new messages stop while there is still room to drain the store. */
final class DiskReserve {
    private static final Logbook LOG = Logbook.of(DiskReserve.class);

    /** For what is written between two looks, to the Raft log and to the replica. */
    private static final long MARGIN_BYTES = 128 << 20;

    private static final int RESERVED_SEGMENTS = 6;
    private static final long LEAST_BYTES = 1 << 20;

    private final Disk disk;
    private final long segmentBytes;
    private volatile boolean enough = true;

    DiskReserve(Disk disk, int segmentBytes) {
        this.disk = disk;
        this.segmentBytes = segmentBytes;
    }

    /** On this member's disk. */
    boolean isEnough() {
        return enough;
    }

    /** Ratis replaces its vote with an empty file if there is no room to write it, so it must not run without any. */
    void requireSome() throws IOException {
        if (disk.freeBytes() < LEAST_BYTES) {
            throw new IOException("The disk of " + disk.pathOf("") + " has less than " + (LEAST_BYTES >> 20)
                    + " MiB free, which a member needs to record a vote");
        }
    }

    /** Returns whether there is room here, and with the others enough for a majority. */
    boolean review(ReplicaState state, long expectedCheckpoint, List<MemberStatus> otherVoters, int voters)
            throws IOException {
        long reserve = MARGIN_BYTES
                + RESERVED_SEGMENTS * segmentBytes
                + 2 * Math.max(state.checkpoint.length(), expectedCheckpoint);
        boolean hadEnough = enough;
        enough = disk.freeBytes() >= reserve;
        if (hadEnough && !enough) {
            LOG.write(
                    "DET3210W",
                    "The disk of " + disk.pathOf("") + " is down to its reserve of " + (reserve >> 20) + " MiB");
        }
        long roomy = 1 + otherVoters.stream().filter(MemberStatus::hasRoom).count();
        // Absent members alone do not make the store full.
        return enough && (roomy > voters / 2 || roomy == 1 + otherVoters.size());
    }
}
