package dev.detent.jms.protocol;

import java.nio.ByteBuffer;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/** Lends a direct buffer for each read. One for each connection is too dear, and a thread may outlive the client. */
final class ReadBuffers {
    private static final int BYTES = 64 * 1024;
    private static final AtomicReferenceArray<@Nullable ByteBuffer> SPARE = new AtomicReferenceArray<>(64);

    private ReadBuffers() {}

    static ByteBuffer borrow() {
        for (int i = 0; i < SPARE.length(); i++) {
            ByteBuffer spare = SPARE.get(i);
            if (spare != null && SPARE.compareAndSet(i, spare, null)) {
                return spare.clear();
            }
        }
        return ByteBuffer.allocateDirect(BYTES);
    }

    static void giveBack(ByteBuffer buffer) {
        for (int i = 0; i < SPARE.length(); i++) {
            if (SPARE.get(i) == null && SPARE.compareAndSet(i, null, buffer)) {
                return;
            }
        }
    }
}
