package dev.detent.wire.mq;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.detent.wire.Encoder;
import java.nio.ByteOrder;
import java.util.List;

/** Writes a PCF message: its header, then a structure for each parameter. Text is in UTF-8. */
public final class PcfWriter {
    private static final int HEADER_BYTES = 36;
    private static final int COUNT_OFFSET = 32;
    private static final int VERSION = 1;
    private static final int INTEGER = 3;
    private static final int STRING = 4;
    private static final int INTEGER_LIST = 5;
    private static final int STRING_LIST = 6;
    private static final int UTF_8_CCSID = 1208;

    /** The fields of an MQCFH that differ from message to message. */
    public record Head(int type, int command, int sequence, boolean last, int completion, int reason) {}

    private final Encoder out = new Encoder(256);
    private final ByteOrder order;
    private int parameters;

    public PcfWriter(Head head, ByteOrder order) {
        this.order = order;
        fields(head.type, HEADER_BYTES, VERSION, head.command, head.sequence, head.last ? 1 : 0);
        fields(head.completion, head.reason, 0);
    }

    public PcfWriter integer(int parameter, int value) {
        parameters++;
        fields(INTEGER, 16, parameter, value);
        return this;
    }

    /** Pads the text with blanks to its field's length, and never cuts it. */
    public PcfWriter string(int parameter, String text, int fieldLength) {
        byte[] bytes = text.getBytes(UTF_8);
        int length = Math.max(bytes.length, fieldLength);
        int aligned = aligned(length);
        parameters++;
        fields(STRING, 20 + aligned, parameter, UTF_8_CCSID, length);
        pad(bytes, aligned);
        return this;
    }

    public PcfWriter integers(int parameter, int... values) {
        parameters++;
        fields(INTEGER_LIST, 16 + 4 * values.length, parameter, values.length);
        fields(values);
        return this;
    }

    /** Pads each text to the field's length, or to that of the longest. */
    public PcfWriter strings(int parameter, List<String> texts, int fieldLength) {
        List<byte[]> items = texts.stream().map(text -> text.getBytes(UTF_8)).toList();
        int length = items.stream().mapToInt(item -> item.length).reduce(fieldLength, Math::max);
        int total = Math.multiplyExact(length, items.size());
        parameters++;
        fields(STRING_LIST, 24 + aligned(total), parameter, UTF_8_CCSID, items.size(), length);
        items.forEach(item -> pad(item, length));
        pad(new byte[0], aligned(total) - total);
        return this;
    }

    public byte[] toBytes() {
        out.int32At(COUNT_OFFSET, ordered(parameters));
        return out.toBytes();
    }

    private static int aligned(int length) {
        return (length + 3) & ~3;
    }

    private void pad(byte[] bytes, int length) {
        out.raw(bytes, 0, bytes.length);
        for (int left = length - bytes.length; left > 0; left--) {
            out.int8(' ');
        }
    }

    private void fields(int... values) {
        for (int value : values) {
            out.int32(ordered(value));
        }
    }

    private int ordered(int value) {
        return order.equals(ByteOrder.BIG_ENDIAN) ? value : Integer.reverseBytes(value);
    }
}
