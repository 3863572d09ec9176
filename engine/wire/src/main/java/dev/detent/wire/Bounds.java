package dev.detent.wire;

/** The limits that client and engine both know without asking. */
public final class Bounds {
    /** A longer message travels in pieces, so that it holds up no other. A body of 1 MiB still fits in one. */
    public static final int PIECE_BYTES = (1024 + 64) * 1024;

    /** The longest request after the greeting. */
    public static final int REQUEST_BYTES = 2 * PIECE_BYTES;

    /** The most calls whose outcome the engine keeps for one client. */
    public static final int UNCONFIRMED_CALLS = 65_536;

    private Bounds() {}
}
