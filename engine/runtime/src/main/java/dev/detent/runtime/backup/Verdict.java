package dev.detent.runtime.backup;

/**
 * How a store or backup came through an examination.
 *
 * @param lostMessages those that are known; a message counts once for each queue that had it
 * @param recordsLost whether more may be lost or repeat
 */
public record Verdict(long damagedPlaces, long lostMessages, boolean recordsLost) {
    public boolean isWhole() {
        return damagedPlaces == 0 && isComplete();
    }

    /** Whether all that the engine stored is still there, if only in a second copy. */
    public boolean isComplete() {
        return lostMessages == 0 && !recordsLost;
    }
}
