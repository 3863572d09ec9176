package dev.detent.core.index;

import dev.detent.wire.Id;
import org.jspecify.annotations.Nullable;

/** The hashes that the index keeps of a message. They are stored, so they cannot change. */
public final class Hashes {
    public static final int NO_CORRELATION = 0;

    private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

    private Hashes() {}

    /** FNV-1a, over UTF-16 units. */
    public static long ofText(String text) {
        long hash = 0xCBF29CE484222325L;
        for (int i = 0; i < text.length(); i++) {
            hash = (hash ^ text.charAt(i)) * 0x100000001B3L;
        }
        return hash;
    }

    public static int ofNumber(long number) {
        return (int) (((number ^ (number >>> 32)) * GOLDEN_RATIO) >>> 32);
    }

    public static int ofId(Id id) {
        return ofNumber((id.incarnation() * GOLDEN_RATIO + id.connection()) * GOLDEN_RATIO + id.counter());
    }

    public static int ofCorrelation(@Nullable String text) {
        if (text == null) {
            return NO_CORRELATION;
        }
        int hash = ofNumber(ofText(text));
        return hash == NO_CORRELATION ? 1 : hash;
    }

    /** The same for each message of a group, its last too. */
    public static int ofGroup(long groupKey) {
        return ofNumber(groupKey >>> 1);
    }
}
