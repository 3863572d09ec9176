package dev.detent.bridge.config;

import java.util.Locale;

/** One of a bridge's two brokers. */
public enum Side {
    DETENT,
    PROVIDER;

    public Side other() {
        return this == DETENT ? PROVIDER : DETENT;
    }

    /** As the file and the state spell it. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
