package dev.detent.core.state;

import static dev.detent.wire.admin.Attribute.RETAGE;
import static dev.detent.wire.admin.Attribute.RETSIZE;

import java.util.Map;

/** What a queue knows beyond its entries, if they are those that a topic object retains. */
public final class Retention {
    public static final long NONE = Long.MAX_VALUE;

    long bytes;
    long droppedThrough;

    /** Whether a topic object with these attributes retains anything. */
    public static boolean isOnIn(Map<String, String> attributes) {
        return RETAGE.numberIn(attributes, NONE) != NONE || RETSIZE.numberIn(attributes, NONE) != NONE;
    }

    public long bytes() {
        return bytes;
    }

    /** The position of the last message that was dropped, or 0. */
    public long droppedThrough() {
        return droppedThrough;
    }
}
