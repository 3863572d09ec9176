package dev.detent.core.state;

import static dev.detent.wire.admin.Attribute.CAPEXPRY;

import java.util.Map;

/** Arithmetic on lifetimes and their caps, in milliseconds. The same holds for times of expiry. */
public final class Lifetimes {
    public static final long UNLIMITED = 0;

    private static final long MILLIS_PER_TENTH = 100;

    private Lifetimes() {}

    public static long capIn(Map<String, String> attributes) {
        return CAPEXPRY.numberIn(attributes, UNLIMITED) * MILLIS_PER_TENTH;
    }

    public static long shorter(long first, long second) {
        return first == UNLIMITED || second == UNLIMITED ? first + second : Math.min(first, second);
    }
}
