package dev.detent.store;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.UUID;

/**
 * The start of a segment file.
 *
 * @param salt a secret that tells this segment's batches from stale bytes and from imitations in message bodies
 * @param previousEnd the end of the last batch in the segment before, or 0
 * @param size of the file, unless a batch has stretched it
 */
record SegmentHeader(long number, long salt, long previousEnd, int size) {
    /** The offset of the first batch header. */
    static final int BYTES = 64;

    static SegmentHeader read(FileWindow file, UUID store, long number) throws IOException {
        ByteBuffer in = Envelope.read(file, Envelope.Kind.SEGMENT, store).payload();
        var header = new SegmentHeader(in.getLong(), in.getLong(), in.getLong(), in.getInt());
        if (header.number != number) {
            throw file.damage(0, "the file holds segment " + header.number);
        }
        return header;
    }

    ByteBuffer encode(UUID store) {
        ByteBuffer out = ByteBuffer.allocate(3 * Long.BYTES + Integer.BYTES);
        out.putLong(number).putLong(salt).putLong(previousEnd).putInt(size);
        return new Envelope(store, out.flip()).encode(Envelope.Kind.SEGMENT);
    }

    long positionOf(long offset) {
        return Log.startOf(number) + offset;
    }

    /** The value that opens a batch header at this offset, and nowhere else. */
    long tagAt(long offset) {
        return salt ^ positionOf(offset);
    }
}
