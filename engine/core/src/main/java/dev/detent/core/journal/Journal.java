package dev.detent.core.journal;

import dev.detent.wire.Decoder;
import dev.detent.wire.Encoder;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.function.Consumer;
import java.util.zip.CRC32C;

/** The open batch: the records and bodies written since the last {@link #seal}. */
public final class Journal {
    /** A body changes no state: records point at it. It has its own checksum, since it is read back alone. */
    private static final int BODY = 0;

    private static final int CHECKSUM_BYTES = Integer.BYTES;
    private static final int KEPT_CAPACITY = 4 << 20;

    /** About what a shared store spends on any batch, so that checkpoints, which go by bytes, keep up with these. */
    private static final byte[] FILLER = new byte[200];

    /** Hears of each body in a batch. Its checksum follows it. */
    public interface Bodies {
        void found(int offset, int length);
    }

    private final Storage storage;
    private final Encoder batch = new Encoder(4096);
    private long sealedEnd;
    private long sealedBytes;

    public Journal(Storage storage) {
        this.storage = storage;
    }

    /** Decodes a batch, or a block of a checkpoint. */
    public static void replay(ByteBuffer batch, Consumer<Change> state) {
        replay(batch, state, (offset, length) -> {});
    }

    /** The same, and shows where the batch's bodies are. */
    public static void replay(ByteBuffer batch, Consumer<Change> state, Bodies bodies) {
        Decoder in = new Decoder(batch);
        int start = in.offset();
        while (in.remaining() > 0) {
            int type = in.int8();
            if (type == BODY) {
                int stored = in.count();
                bodies.found(in.skip(stored) - start, stored - CHECKSUM_BYTES);
            } else {
                state.accept(Change.read(type, in));
            }
        }
    }

    /** How many bytes to read at a body's position. */
    public static int storedLength(int bodyLength) {
        return bodyLength + CHECKSUM_BYTES;
    }

    /** Checks what was read at a body's position, and returns the body. */
    public static byte[] bodyOf(byte[] stored, long position) {
        requireWhole(stored, position);
        return Arrays.copyOf(stored, stored.length - CHECKSUM_BYTES);
    }

    /** Whether what was read at a body's position passes its checksum. */
    public static boolean isWhole(byte[] stored) {
        int length = stored.length - CHECKSUM_BYTES;
        return checksum(stored, length) == new Decoder(stored, length, CHECKSUM_BYTES).int32();
    }

    public void write(Change change) {
        change.write(batch);
    }

    /** Makes sure that there is an open batch, if need be with a body that nothing points at. */
    public void ensureOpenBatch() {
        if (batch.size() == 0) {
            writeBody(FILLER);
        }
    }

    /** Whether a new body may be written now. If not, and the log is not full, room is on its way. */
    public boolean findRoomFor(int bodyLength) {
        if (storage.isFull()) {
            return false;
        }
        if (storage.room() >= (long) batch.size() + bodyLength) {
            return true;
        }
        storage.seekRoom(bodyLength);
        return false;
    }

    /** Returns the position of the body. */
    public long writeBody(byte[] body) {
        batch.int8(BODY).number(storedLength(body.length));
        long position = storage.nextPosition() + batch.size();
        batch.raw(body, 0, body.length).int32(checksum(body, body.length));
        return position;
    }

    /** Checks what was read at a body's position, adds it to any batch, and returns its offset there. */
    public static int copyBody(byte[] stored, long position, Encoder out) {
        requireWhole(stored, position);
        int offset = out.int8(BODY).number(stored.length).size();
        out.raw(stored, 0, stored.length);
        return offset;
    }

    /** Hands the open batch to the log. It must not be called within a command. */
    public void seal() {
        if (batch.size() > 0) {
            sealedEnd = end();
            sealedBytes += batch.size();
            storage.append(batch.view());
            batch.clear(KEPT_CAPACITY);
        }
    }

    /** The position that the log must reach for everything written so far to be durable. */
    public long end() {
        return batch.size() == 0 ? sealedEnd : storage.nextPosition() + batch.size();
    }

    public int openBytes() {
        return batch.size();
    }

    /** All that has been written since the engine started. */
    public long writtenBytes() {
        return sealedBytes + batch.size();
    }

    private static void requireWhole(byte[] stored, long position) {
        if (!isWhole(stored)) {
            throw new DamagedBodyException(position);
        }
    }

    private static int checksum(byte[] bytes, int length) {
        CRC32C crc = new CRC32C();
        crc.update(bytes, 0, length);
        return (int) crc.getValue();
    }
}
