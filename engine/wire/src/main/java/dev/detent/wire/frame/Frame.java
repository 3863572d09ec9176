package dev.detent.wire.frame;

import dev.detent.wire.Encoder;

/** A unit of the protocol: a 32-bit length, a type byte, then the fields of that type. */
public interface Frame {
    /** The oldest version of the protocol that this release speaks. */
    int OLDEST_VERSION = 1;

    /** The newest. */
    int VERSION = 1;

    /** The call number of a request that wants no answer, and of a failure that answers no call. */
    long NO_CALL = 0;

    /** Writes the type byte and the fields. */
    void writeFields(Encoder out);

    default void write(Encoder out) {
        int start = out.size();
        writeFields(out.int32(0));
        out.int32At(start, out.size() - start - Integer.BYTES);
    }
}
