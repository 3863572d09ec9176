package dev.detent.admin.pcf;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Builds a request field by field, with none of the product's code. */
final class Bytes {
    private final ByteBuffer out = ByteBuffer.allocate(4096);
    private int count;

    Bytes(int command, ByteOrder order) {
        out.order(order);
        put(1, 36, 1, command, 1, 1, 0, 0, 0);
    }

    /** Adds a structure that is made of these integers. */
    Bytes structure(int... fields) {
        out.putInt(32, ++count);
        put(fields);
        return this;
    }

    Bytes number(int id, int value) {
        return structure(3, 16, id, value);
    }

    Bytes numbers(int id, int... values) {
        structure(5, 16 + 4 * values.length, id, values.length).put(values);
        return this;
    }

    Bytes text(int id, String text) {
        return text(id, 0, text.getBytes(UTF_8));
    }

    Bytes text(int id, int ccsid, byte[] text) {
        byte[] padded = padded(text);
        structure(4, 20 + padded.length, id, ccsid, text.length).out.put(padded);
        return this;
    }

    Bytes filter(int id, int operator, int value) {
        return structure(13, 20, id, operator, value);
    }

    Bytes filter(int id, int operator, String value) {
        byte[] padded = padded(value.getBytes(UTF_8));
        structure(14, 24 + padded.length, id, operator, 0, value.length()).out.put(padded);
        return this;
    }

    /** Overwrites the integer with this index. */
    Bytes set(int index, int value) {
        out.putInt(4 * index, value);
        return this;
    }

    byte[] toArray() {
        return Arrays.copyOf(out.array(), out.position());
    }

    private void put(int... fields) {
        Arrays.stream(fields).forEach(out::putInt);
    }

    private static byte[] padded(byte[] text) {
        return Arrays.copyOf(text, (text.length + 3) / 4 * 4);
    }
}
