package dev.detent.runtime.backup;

import dev.detent.core.journal.Journal;
import java.nio.ByteBuffer;
import java.util.zip.CRC32C;

/** Tells whether a batch that fails its checksum is damaged in its bodies alone, so that its records can be trusted. */
final class BodyDamage {
    /** CRC32C's polynomial, with its bits in the order in which the checksum takes them. */
    private static final int POLYNOMIAL = 0x82F63B78;

    private BodyDamage() {}

    /**
     * A batch's checksum depends on a body only through the body's own checksum. So a copy in which each damaged body
     * has been made to match its checksum again passes just if all the rest is as it was written.
     */
    static boolean explains(ByteBuffer batch, int checksum) {
        return passes(batch, checksum, true) || passes(batch, checksum, false);
    }

    private static boolean passes(ByteBuffer batch, int checksum, boolean trustBodyChecksums) {
        ByteBuffer copy = ByteBuffer.allocate(batch.remaining()).put(batch.duplicate());
        try {
            Journal.replay(copy.flip(), change -> {}, (offset, length) -> {
                int end = offset + length;
                int difference = checksum(copy.slice(offset, length)) ^ copy.getInt(end);
                if (trustBodyChecksums) {
                    flip(copy, end - Integer.BYTES, causeOf(difference));
                } else {
                    flip(copy, end, difference);
                }
            });
        } catch (RuntimeException undecodable) {
            return false;
        }
        return checksum(copy) == checksum;
    }

    /** The change to the last four bytes that changes their checksum by this much: the register, run backwards. */
    private static int causeOf(int difference) {
        int register = difference;
        for (int bit = 0; bit < Integer.SIZE; bit++) {
            register = register < 0 ? (register ^ POLYNOMIAL) << 1 | 1 : register << 1;
        }
        return Integer.reverseBytes(register);
    }

    private static void flip(ByteBuffer bytes, int index, int bits) {
        bytes.putInt(index, bytes.getInt(index) ^ bits);
    }

    private static int checksum(ByteBuffer bytes) {
        CRC32C crc = new CRC32C();
        crc.update(bytes.duplicate());
        return (int) crc.getValue();
    }
}
