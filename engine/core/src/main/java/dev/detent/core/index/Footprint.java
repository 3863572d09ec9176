package dev.detent.core.index;

/** The heap that an engine's state takes, as far as it can grow, added up over all that holds some. */
@SuppressWarnings("EnumOrdinal") // An array is what keeps counting cheap.
public final class Footprint {
    /** What is counted apart from the index of messages. */
    public enum Part {
        /** Queues, subscriptions, other objects, users and rights. */
        DEFINITIONS,
        /** Connections, sessions and consumers, and the outcomes that are kept for clients. */
        CLIENTS,
        /** Uncommitted sends, unacknowledged messages and XA branches. */
        TRANSACTIONS
    }

    private final long[] parts = new long[Part.values().length];
    private long bytes;
    private int snapshots;

    /** The pages that only a snapshot still needs. */
    private long superseded;

    void add(long change) {
        bytes += change;
    }

    public void add(Part part, long change) {
        bytes += change;
        parts[part.ordinal()] += change;
    }

    /** For a page that the engine has copied or dropped, and a snapshot may still be reading. */
    void supersede(long pageBytes) {
        if (snapshots > 0) {
            bytes += pageBytes;
            superseded += pageBytes;
        }
    }

    public void snapshotTaken() {
        snapshots++;
    }

    public void snapshotEnded() {
        if (--snapshots == 0) {
            bytes -= superseded;
            superseded = 0;
        }
    }

    public long bytes() {
        return bytes;
    }

    public long bytesOf(Part part) {
        return parts[part.ordinal()];
    }

    public long supersededBytes() {
        return superseded;
    }

    public long indexBytes() {
        long rest = bytes;
        for (long part : parts) {
            rest -= part;
        }
        return rest;
    }
}
