package dev.detent.store;

import java.nio.ByteBuffer;
import java.util.zip.CRC32C;

/** The CRC32C of what remains in buffers, whose positions are left alone. */
public final class Checksums {
    private Checksums() {}

    public static int of(ByteBuffer bytes) {
        var crc = new CRC32C();
        crc.update(bytes.duplicate());
        return (int) crc.getValue();
    }

    public static int of(ByteBuffer first, ByteBuffer second) {
        var crc = new CRC32C();
        crc.update(first.duplicate());
        crc.update(second.duplicate());
        return (int) crc.getValue();
    }
}
