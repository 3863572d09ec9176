package dev.detent.wire.frame;

import dev.detent.wire.Encoder;

/** A unit of the protocol: a 32-bit length, a type byte, then the fields of that type. */
public interface Frame {
    int VERSION = 1;

    /** The call number of a request that wants no answer, and of a failure that answers no call. */
    long NO_CALL = 0;

    /** A longer message travels in pieces, so that it holds up no other. A body of 1 MiB still fits in one. */
    int PIECE_BYTES = (1024 + 64) * 1024;

    /** The longest request after the greeting. */
    int MAX_REQUEST_BYTES = 2 * PIECE_BYTES;

    /** The most calls whose outcome the engine keeps for one client. */
    int MAX_UNCONFIRMED_CALLS = 65_536;

    /** Writes the type byte and the fields. */
    void writeFields(Encoder out);

    default void write(Encoder out) {
        int start = out.size();
        writeFields(out.int32(0));
        out.int32At(start, out.size() - start - Integer.BYTES);
    }
}
