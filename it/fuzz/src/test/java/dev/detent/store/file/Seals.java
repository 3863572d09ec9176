package dev.detent.store.file;

import dev.detent.store.Checksums;
import java.nio.ByteBuffer;

/** Makes the checksums of a changed file right again, as far as its layout can still be followed. */
public final class Seals {
    private Seals() {}

    public static void renew(String name, byte[] bytes) {
        ByteBuffer file = ByteBuffer.wrap(bytes);
        try {
            int sealed = Envelope.PREFIX_BYTES + file.getInt(Envelope.PREFIX_BYTES - Integer.BYTES);
            file.putInt(sealed, Checksums.of(file.slice(0, sealed)));
            if (name.equals(CheckpointFile.NAME)) {
                renewBlocks(file, sealed + Integer.BYTES);
            } else if (!Manifest.COPIES.contains(name)) {
                renewBatches(file);
            }
        } catch (IndexOutOfBoundsException lost) {
            // The rest keeps its checksums.
        }
    }

    private static void renewBlocks(ByteBuffer file, int first) {
        long position = file.getLong(Envelope.PREFIX_BYTES);
        for (int at = first; at < file.limit(); ) {
            int length = file.getInt(at);
            ByteBuffer block = file.slice(at + CheckpointFile.FRAME_BYTES, Math.max(length, 0));
            file.putInt(at + Integer.BYTES, CheckpointFile.checksum(position, at, length, block));
            at += CheckpointFile.FRAME_BYTES + block.limit();
        }
    }

    private static void renewBatches(ByteBuffer file) {
        for (int at = SegmentHeader.BYTES; file.getLong(at) != 0; ) {
            ByteBuffer place = file.slice(at, BatchHeader.BYTES);
            BatchHeader old = BatchHeader.decode(place);
            boolean fits = old.length() >= 0 && old.length() <= file.limit() - at - BatchHeader.BYTES;
            int checksum = fits ? Checksums.of(file.slice(at + BatchHeader.BYTES, old.length())) : 0;
            new BatchHeader(old.tag(), old.synced(), old.epoch(), old.length(), checksum).encode(place);
            if (!fits) {
                return;
            }
            at = (int) BatchHeader.after((long) at + BatchHeader.BYTES + old.length());
        }
    }
}
