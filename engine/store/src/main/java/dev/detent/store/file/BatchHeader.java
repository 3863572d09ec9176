package dev.detent.store.file;

import dev.detent.store.Checksums;
import java.nio.ByteBuffer;

/**
 * What precedes each batch in a segment.
 *
 * @param tag see {@link SegmentHeader#tagAt}
 * @param synced a position that was durable before this batch was written
 * @param epoch the lower half of the writer's epoch
 * @param checksum of the batch's own bytes
 */
record BatchHeader(long tag, long synced, int epoch, int length, int checksum) {
    static final int BYTES = 32;
    static final int ALIGNMENT = 8;

    private static final int SEALED_BYTES = BYTES - Integer.BYTES;

    /** Where the next header goes after a batch that ends at the given offset or position. */
    static long after(long end) {
        return (end + ALIGNMENT - 1) & -ALIGNMENT;
    }

    static BatchHeader decode(ByteBuffer in) {
        return new BatchHeader(in.getLong(0), in.getLong(8), in.getInt(16), in.getInt(20), in.getInt(24));
    }

    /** Whether the bytes pass their checksum, given the tag that they should start with. */
    static boolean isSealed(ByteBuffer in, long tag) {
        ByteBuffer sealed = ByteBuffer.allocate(SEALED_BYTES).put(0, in, 0, SEALED_BYTES);
        return Checksums.of(sealed.putLong(0, tag)) == in.getInt(SEALED_BYTES);
    }

    ByteBuffer encode(ByteBuffer out) {
        out.clear().putLong(tag).putLong(synced).putInt(epoch).putInt(length).putInt(checksum);
        return out.putInt(Checksums.of(out.slice(0, SEALED_BYTES))).flip();
    }
}
