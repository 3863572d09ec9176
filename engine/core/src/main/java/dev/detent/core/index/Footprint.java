package dev.detent.core.index;

/** The heap that an engine's index takes, added up over its tables. */
public final class Footprint {
    private long bytes;

    void add(long change) {
        bytes += change;
    }

    public long bytes() {
        return bytes;
    }
}
