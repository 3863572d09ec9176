package dev.detent.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CodingErrorAction;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads what {@link Encoder} writes. Whatever the bytes, it fails only with {@link MalformedException}. */
public final class Decoder {
    private final byte[] bytes;
    private final int end;
    private int offset;

    public Decoder(byte[] bytes, int offset, int length) {
        this.bytes = bytes;
        this.offset = offset;
        this.end = offset + length;
    }

    public Decoder(byte[] bytes) {
        this(bytes, 0, bytes.length);
    }

    public Decoder(ByteBuffer arrayBacked) {
        this(arrayBacked.array(), arrayBacked.arrayOffset() + arrayBacked.position(), arrayBacked.remaining());
    }

    public byte int8() {
        return bytes[skip(1)];
    }

    public boolean bool() {
        return int8() != 0;
    }

    public <E extends Enum<E>> E constant(E[] constants) {
        int ordinal = Byte.toUnsignedInt(int8());
        if (ordinal >= constants.length) {
            throw new MalformedException(
                    "unknown " + constants[0].getDeclaringClass().getSimpleName() + " " + ordinal);
        }
        return constants[ordinal];
    }

    public int int32() {
        return (int) Encoder.INT.get(bytes, skip(Integer.BYTES));
    }

    public long int64() {
        return (long) Encoder.LONG.get(bytes, skip(Long.BYTES));
    }

    public long number() {
        long value = 0;
        for (int shift = 0; shift < Long.SIZE - 1; shift += 7) {
            byte next = int8();
            value |= (next & 0x7FL) << shift;
            if (next >= 0) {
                return value;
            }
        }
        throw new MalformedException("a number is longer than 63 bits");
    }

    /** Reads a number that must fit an {@code int}. */
    public int count() {
        long value = number();
        if (value > Integer.MAX_VALUE) {
            throw new MalformedException("the count " + value + " is longer than 31 bits");
        }
        return (int) value;
    }

    /** Reads how many items follow, where each takes far more memory than bytes. */
    public int count(int most) {
        int count = count();
        if (count > most) {
            throw new MalformedException("a list of " + count + " items is over the limit of " + most);
        }
        return count;
    }

    public byte[] bytes() {
        int start = skip(count());
        return Arrays.copyOfRange(bytes, start, offset);
    }

    /** What is not UTF-8 reads as {@code ?}. The usual U+FFFD takes three bytes, so a copy could outgrow its frame. */
    public String text() {
        int start = skip(count());
        String text = new String(bytes, start, offset - start, UTF_8);
        return text.indexOf('\uFFFD') < 0 ? text : withQuestionMarks(start);
    }

    public @Nullable String optionalText() {
        return bool() ? text() : null;
    }

    public <T> List<T> list(Function<Decoder, T> reader) {
        return list(reader, Integer.MAX_VALUE);
    }

    public <T> List<T> list(Function<Decoder, T> reader, int most) {
        List<T> items = new ArrayList<>();
        for (int left = count(most); left > 0; left--) {
            items.add(reader.apply(this));
        }
        return items;
    }

    /** Passes over bytes, and returns the offset of the first. */
    public int skip(int length) {
        if (length > remaining()) {
            throw new MalformedException("a field of " + length + " bytes has only " + remaining() + " left");
        }
        int start = offset;
        offset += length;
        return start;
    }

    /** The offset of the next byte in the backing array. */
    public int offset() {
        return offset;
    }

    public int remaining() {
        return end - offset;
    }

    private String withQuestionMarks(int start) {
        CharBuffer text = CharBuffer.allocate(offset - start);
        UTF_8.newDecoder()
                .onMalformedInput(CodingErrorAction.REPLACE)
                .replaceWith("?")
                .decode(ByteBuffer.wrap(bytes, start, offset - start), text, true);
        return text.flip().toString();
    }
}
