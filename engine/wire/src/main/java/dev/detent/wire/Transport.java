package dev.detent.wire;

import java.io.IOException;
import java.nio.ByteBuffer;

/**
 * A client's byte stream to an engine. One thread at a time reads, and one writes. An interrupt never closes the
 * stream, and stays set.
 */
public interface Transport extends AutoCloseable {
    /**
     * Waits until a read may find bytes, or the end. It takes no buffer, so that an idle reader holds none.
     *
     * @return false after the timeout, an interrupt or {@link #wakeReader}
     */
    boolean awaitBytes(long timeoutNanos) throws IOException;

    /** Reads what has arrived, without waiting. Returns the number of bytes, or -1 at the end. */
    int read(ByteBuffer into) throws IOException;

    /** Waits and then reads. Returns 0 if nothing came. */
    default int read(ByteBuffer into, long timeoutNanos) throws IOException {
        return awaitBytes(timeoutNanos) ? read(into) : 0;
    }

    /** Writes all the bytes, or fails if the engine takes none for the length of the timeout. */
    void write(ByteBuffer from, long timeoutNanos) throws IOException;

    /** Ends the current or next {@link #awaitBytes}. */
    void wakeReader();

    @Override
    void close();
}
