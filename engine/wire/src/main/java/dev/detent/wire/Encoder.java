package dev.detent.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Collection;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** A growing buffer that writes what {@link Decoder} reads. Fixed-width numbers are big-endian. */
public final class Encoder {
    static final VarHandle INT = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);
    static final VarHandle LONG = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);

    private byte[] bytes;
    private int size;

    public Encoder(int capacity) {
        bytes = new byte[capacity];
    }

    public Encoder int8(int value) {
        reserve(1);
        bytes[size++] = (byte) value;
        return this;
    }

    public Encoder bool(boolean value) {
        return int8(value ? 1 : 0);
    }

    @SuppressWarnings("EnumOrdinal") // Enums that travel say so, and only grow at the end.
    public Encoder constant(Enum<?> value) {
        return int8(value.ordinal());
    }

    public Encoder int32(int value) {
        reserve(Integer.BYTES);
        INT.set(bytes, size, value);
        size += Integer.BYTES;
        return this;
    }

    /** Overwrites four bytes, such as a length that was not known when its place was taken. */
    public void int32At(int offset, int value) {
        INT.set(bytes, offset, value);
    }

    public Encoder int64(long value) {
        reserve(Long.BYTES);
        LONG.set(bytes, size, value);
        size += Long.BYTES;
        return this;
    }

    /** Writes a number that is not negative, seven bits to a byte, low bits first. */
    public Encoder number(long value) {
        reserve(10);
        long rest = value;
        while ((rest & ~0x7FL) != 0) {
            bytes[size++] = (byte) (rest | 0x80);
            rest >>>= 7;
        }
        bytes[size++] = (byte) rest;
        return this;
    }

    /** Writes the bytes alone, without their length. */
    public Encoder raw(byte[] source, int offset, int length) {
        reserve(length);
        System.arraycopy(source, offset, bytes, size, length);
        size += length;
        return this;
    }

    public Encoder bytes(byte[] value) {
        return number(value.length).raw(value, 0, value.length);
    }

    public Encoder text(String value) {
        return bytes(value.getBytes(UTF_8));
    }

    public Encoder optionalText(@Nullable String value) {
        return value == null ? bool(false) : bool(true).text(value);
    }

    public <T> Encoder list(Collection<T> items, BiConsumer<T, Encoder> writer) {
        number(items.size());
        items.forEach(item -> writer.accept(item, this));
        return this;
    }

    public int size() {
        return size;
    }

    /** The backing array, valid until the next write. */
    public byte[] array() {
        return bytes;
    }

    /** A view of what has been written, valid until the next write. */
    public ByteBuffer view() {
        return ByteBuffer.wrap(bytes, 0, size);
    }

    public byte[] toBytes() {
        return Arrays.copyOf(bytes, size);
    }

    public void dropFirst(int length) {
        System.arraycopy(bytes, length, bytes, 0, size - length);
        size -= length;
    }

    /** Empties the buffer, and lets its memory go if it has grown past {@code keptCapacity}. */
    public void clear(int keptCapacity) {
        size = 0;
        if (bytes.length > keptCapacity) {
            bytes = new byte[keptCapacity];
        }
    }

    private void reserve(int length) {
        if (length > bytes.length - size) {
            bytes = Arrays.copyOf(bytes, Math.max(Math.addExact(size, length), bytes.length * 2));
        }
    }
}
