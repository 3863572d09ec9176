package dev.detent.wire;

import java.io.IOException;
import java.nio.ByteBuffer;

/**
 * A client's byte stream to an engine. One thread at a time reads, and one writes. An interrupt never closes the
 * stream, and stays set.
 */
public interface Transport extends AutoCloseable {
    /**
     * Reads what has arrived, waiting up to the timeout for something.
     *
     * @return the number of bytes; 0 after the timeout, an interrupt or {@link #wakeReader}; -1 at the end
     */
    int read(ByteBuffer into, long timeoutNanos) throws IOException;

    /** Writes all the bytes, or fails if the engine takes none for the length of the timeout. */
    void write(ByteBuffer from, long timeoutNanos) throws IOException;

    /** Ends the wait of the current or next read. */
    void wakeReader();

    @Override
    void close();
}
