package dev.detent.store.file;

import dev.detent.store.Log;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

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

    /** The offset of a position, or that of the first batch header if the position lies before it. */
    long offsetOf(long position) {
        return Math.max(position - positionOf(0), BYTES);
    }

    /** The batch header at this offset, if there is a whole one. */
    @Nullable
    BatchHeader batchAt(FileWindow file, long offset) throws IOException {
        if (!file.holds(offset, BatchHeader.BYTES) || file.longAt(offset) != tagAt(offset)) {
            return null;
        }
        ByteBuffer bytes = file.require(offset, BatchHeader.BYTES);
        return BatchHeader.isSealed(bytes, tagAt(offset)) ? BatchHeader.decode(bytes) : null;
    }

    /** Whether just one of the tag and the checksum is right in the batch header at this offset. */
    boolean isBrokenAt(FileWindow file, long offset) throws IOException {
        long tag = tagAt(offset);
        return file.holds(offset, BatchHeader.BYTES)
                && (file.longAt(offset) == tag) != BatchHeader.isSealed(file.require(offset, BatchHeader.BYTES), tag);
    }
}
