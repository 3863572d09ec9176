package dev.detent.core.state;

import dev.detent.core.index.Footprint;
import dev.detent.core.index.Footprint.Part;
import dev.detent.wire.Refusal;
import dev.detent.wire.settings.Registry;
import org.jspecify.annotations.Nullable;

/**
 * The one account of the heap. Up to seven eighths of its limit, anything may grow. The rest is kept for those that
 * hold little: a queue, connection or transaction then grows only while it has less than an eighth of what is left. So
 * whatever has run away is refused first, and alone.
 */
public final class Memory {
    /** What memory is wanted for. The more it helps to empty the engine, the longer it is granted. */
    public enum Need {
        DEFINITION(29, null),
        CONNECTION(30, Part.CLIENTS),
        SESSION(31, Part.CLIENTS),
        TRANSACTION(31, Part.TRANSACTIONS),
        MESSAGE(32, null),
        ALTERATION(33, null),
        ADMINISTRATOR(34, Part.CLIENTS);

        /** In parts of the limit. */
        private final int ceiling;

        /** It always gets a little, so that an engine can be drained even in a smaller heap than it was filled in. */
        private final @Nullable Part assured;

        Need(int ceiling, @Nullable Part assured) {
            this.ceiling = ceiling;
            this.assured = assured;
        }
    }

    /** What one holder has of the account. */
    public final class Share {
        private final Part part;
        private long bytes;

        private Share(Part part) {
            this.part = part;
        }

        public void add(long change) {
            bytes += change;
            footprint.add(part, change);
        }

        public void set(long total) {
            add(total - bytes);
        }

        public long bytes() {
            return bytes;
        }
    }

    /** How often one that lacks memory looks whether others have freed some. */
    public static final long RETRY_MILLIS = 1000;

    private static final int PARTS = 32;
    private static final int OPEN_PARTS = 28;
    private static final int AMPLE_PARTS = 26;
    private static final int FAIR_DIVISOR = 8;
    private static final long LEAST_ASSURED_BYTES = 512 << 10;

    private final Footprint footprint;
    private final long limit;
    private final long partBytes;

    Memory(Footprint footprint, long limit) {
        this.footprint = footprint;
        this.limit = limit;
        this.partBytes = limit / PARTS;
    }

    public Share newShare(Part part) {
        return new Share(part);
    }

    /** Whether anything may take so much more. */
    public boolean isOpenFor(long moreBytes) {
        return footprint.bytes() + moreBytes < OPEN_PARTS * partBytes;
    }

    /** Whether no refusal is near. */
    public boolean isAmple() {
        return footprint.bytes() < AMPLE_PARTS * partBytes;
    }

    /** Whether one that holds so much already may have so much more. */
    public boolean admits(Need need, long heldBytes, long moreBytes) {
        return isOpenFor(moreBytes)
                || heldBytes * FAIR_DIVISOR < need.ceiling * partBytes - footprint.bytes() - moreBytes
                || (need.assured != null
                        && footprint.bytesOf(need.assured) + moreBytes < Math.max(LEAST_ASSURED_BYTES, partBytes));
    }

    /** Refuses what it does not admit. {@code what} follows "no room for". */
    public void check(Need need, long heldBytes, long moreBytes, String what) {
        if (!admits(need, heldBytes, moreBytes)) {
            throw refusal(what);
        }
    }

    public Refusal refusal(String what) {
        return Refusal.forNow(
                Refusal.Code.LIMIT,
                "The engine's memory has no room for " + what + ". Of " + mebibytes(limit) + " MiB, messages take "
                        + mebibytes(footprint.indexBytes()) + ", definitions "
                        + mebibytes(footprint.bytesOf(Part.DEFINITIONS)) + ", clients "
                        + mebibytes(footprint.bytesOf(Part.CLIENTS)) + " and open transactions "
                        + mebibytes(footprint.bytesOf(Part.TRANSACTIONS)) + ". Free some, or raise the heap (-Xmx) or "
                        + Registry.HEAP_SHARE.name());
    }

    /** Whether what is kept for snapshots has taken the account past its limit. */
    public boolean isOverdrawnBySnapshots() {
        return footprint.supersededBytes() > partBytes && footprint.bytes() > limit;
    }

    public Footprint footprint() {
        return footprint;
    }

    public long limit() {
        return limit;
    }

    private static long mebibytes(long bytes) {
        return Math.round(bytes / (double) (1 << 20));
    }
}
