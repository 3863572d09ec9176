package dev.detent.store.raft.ratis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.store.Checksums;
import dev.detent.store.Rig;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

class RatisLogFileTest {
    private static final int BODY_BYTES = 300;
    private static final int ENTRY_BYTES = 2 + BODY_BYTES + Integer.BYTES;

    @Test
    void noFlippedBitPassesForATornWrite() {
        for (int bit = 0; bit < ENTRY_BYTES * Byte.SIZE; bit++) {
            byte[] bytes = threeEntries();
            bytes[ENTRY_BYTES + bit / Byte.SIZE] ^= (byte) (1 << (bit % Byte.SIZE));
            var file = new RatisLogFile(bytes);

            assertThat(file.hasWholeEntryAt(ENTRY_BYTES)).isFalse();
            assertThat(file.isTornAt(ENTRY_BYTES)).as("bit %d", bit).isFalse();
        }
    }

    @Test
    void aWriteThatEndsAtAnyByteIsTorn() {
        for (int written = 1; written < ENTRY_BYTES; written++) {
            byte[] bytes = threeEntries();
            Arrays.fill(bytes, ENTRY_BYTES + written, bytes.length, (byte) 0);

            assertThat(new RatisLogFile(bytes).isTornAt(ENTRY_BYTES))
                    .as("%d bytes", written)
                    .isTrue();
        }
    }

    private static byte[] threeEntries() {
        ByteBuffer file = ByteBuffer.allocate(32 << 10);
        for (int entry = 0; entry < 3; entry++) {
            int start = file.position();
            file.put((byte) (BODY_BYTES | 0x80)).put((byte) (BODY_BYTES >> 7)).put(Rig.bytes(entry, BODY_BYTES));
            file.putInt(Checksums.of(file.slice(start, file.position() - start)));
        }
        return file.array();
    }
}
