package dev.detent.store.raft.replica;

/**
 * What an entry of the Raft log is made of. An entry is an owner's epoch and its sequence number within that epoch,
 * then steps. An entry with the epoch {@link #CLAIM} has no steps: it starts the next epoch.
 */
public enum Step {
    /** Position, end of the last whole batch as an offset or 0, length, bytes. */
    WRITE_SEGMENT,
    BEGIN_CHECKPOINT,
    /** Length, bytes. */
    WRITE_CHECKPOINT,
    /** Position. */
    END_CHECKPOINT,
    /** Segment. */
    RELEASE;

    static final byte CLAIM = 0;

    public static byte[] claim() {
        return new byte[] {CLAIM, 0};
    }
}
