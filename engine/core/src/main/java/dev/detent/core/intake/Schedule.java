package dev.detent.core.intake;

import dev.detent.core.index.Entry;

/** When a message's lifetime and its delivery delay end: in engine time, or 0 for none. */
public record Schedule(long expiresAt, long availableAt) {
    static final Schedule NONE = new Schedule(Entry.NEVER, 0);

    /** Over a century: longer lifetimes and delays are cut to this, so that no sum overflows. */
    private static final long LONGEST_MILLIS = 1L << 42;

    /** The end of a span, where 0 stands for none. */
    public static long after(long now, long millis) {
        return millis == 0 ? Entry.NEVER : now + Math.min(millis, LONGEST_MILLIS);
    }
}
