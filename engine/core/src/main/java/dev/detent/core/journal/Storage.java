package dev.detent.core.journal;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.Consumer;

/** What the core needs of a log. No method waits. */
public interface Storage {
    /** The position that the next batch will have. */
    long nextPosition();

    /** Takes a batch, which will be stored whole or not at all. */
    void append(ByteBuffer batch);

    long durablePosition();

    boolean isFull();

    /** How many more bytes are sure to fit without touching the reserve. */
    long room();

    /** Asks for that much room. The owner gets a turn once there is, or the log is full. */
    void seekRoom(int bytes);

    /** Reads durable bytes, and answers later on the owner's thread. */
    void read(long[] positions, int[] lengths, Consumer<List<byte[]>> result);
}
