package dev.detent.wire.frame;

import dev.detent.wire.Decoder;
import dev.detent.wire.MalformedException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Gathers a stream's bytes and cuts them into frames. It grows with the bytes that arrive, not with their claims. */
public final class FrameBuffer<F extends Frame> {

    private final Function<Decoder, F> reader;

    private byte[] bytes = new byte[0];
    private int start;
    private int end;
    private int maxFrameBytes;

    public FrameBuffer(Function<Decoder, F> reader, int maxFrameBytes) {
        this.reader = reader;
        this.maxFrameBytes = maxFrameBytes;
    }

    public int capacity() {
        return bytes.length;
    }

    /** The bytes that it holds. */
    public int size() {
        return end - start;
    }

    /** How long the next frame says that it is, with its length; or 0 until that has come. */
    public int nextFrameBytes() {
        return size() < Integer.BYTES ? 0 : Integer.BYTES + new Decoder(bytes, start, Integer.BYTES).int32();
    }

    /** Lets go of its spare memory, if it is mostly empty and has grown past a size. */
    public void trim(int keptCapacity) {
        if (bytes.length > keptCapacity && size() < bytes.length / 4) {
            bytes = Arrays.copyOfRange(bytes, start, end);
            start = 0;
            end = bytes.length;
        }
    }

    public void limitFramesTo(int maxFrameBytes) {
        this.maxFrameBytes = maxFrameBytes;
    }

    /** Takes all the remaining bytes of the source. */
    public void add(ByteBuffer source) {
        int length = source.remaining();
        if (length > bytes.length - end) {
            int held = end - start;
            if (held + length > bytes.length) {
                bytes = Arrays.copyOfRange(bytes, start, start + Math.max(held + length, bytes.length * 2));
            } else {
                System.arraycopy(bytes, start, bytes, 0, held);
            }
            start = 0;
            end = held;
        }
        source.get(bytes, end, length);
        end += length;
    }

    /**
     * Returns the next whole frame, or null if more bytes are needed.
     *
     * @throws MalformedException after which the stream is of no further use
     */
    public @Nullable F next() {
        if (end - start < Integer.BYTES) {
            return null;
        }
        int length = new Decoder(bytes, start, Integer.BYTES).int32();
        if (length < 0 || length > maxFrameBytes) {
            throw new MalformedException(
                    "a frame of " + Integer.toUnsignedLong(length) + " bytes is over the limit of " + maxFrameBytes);
        }
        if (end - start - Integer.BYTES < length) {
            return null;
        }
        Decoder in = new Decoder(bytes, start + Integer.BYTES, length);
        F frame = reader.apply(in);
        if (in.remaining() > 0) {
            throw new MalformedException(in.remaining() + " bytes follow the last field of a frame");
        }
        start = in.offset();
        if (start == end) {
            start = 0;
            end = 0;
        }
        return frame;
    }
}
