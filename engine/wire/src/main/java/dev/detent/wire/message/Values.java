package dev.detent.wire.message;

import dev.detent.wire.Decoder;
import dev.detent.wire.Encoder;
import dev.detent.wire.MalformedException;
import org.jspecify.annotations.Nullable;

/** Encodes the values of properties, maps and streams: null, a boxed primitive, a string or a byte array. */
public final class Values {
    private static final int NULL = 0;
    private static final int BOOLEAN = 1;
    private static final int BYTE = 2;
    private static final int SHORT = 3;
    private static final int CHAR = 4;
    private static final int INT = 5;
    private static final int LONG = 6;
    private static final int FLOAT = 7;
    private static final int DOUBLE = 8;
    private static final int TEXT = 9;
    private static final int BYTES = 10;

    private Values() {}

    public static void write(@Nullable Object value, Encoder out) {
        if (value == null) {
            out.int8(NULL);
        } else if (value instanceof String text) {
            out.int8(TEXT).text(text);
        } else if (value instanceof Integer number) {
            out.int8(INT).int32(number);
        } else if (value instanceof Long number) {
            out.int8(LONG).int64(number);
        } else if (value instanceof Boolean flag) {
            out.int8(BOOLEAN).bool(flag);
        } else if (value instanceof Double number) {
            out.int8(DOUBLE).int64(Double.doubleToRawLongBits(number));
        } else if (value instanceof Float number) {
            out.int8(FLOAT).int32(Float.floatToRawIntBits(number));
        } else if (value instanceof Short number) {
            out.int8(SHORT).int32(number);
        } else if (value instanceof Byte number) {
            out.int8(BYTE).int8(number);
        } else if (value instanceof Character character) {
            out.int8(CHAR).int32(character);
        } else if (value instanceof byte[] bytes) {
            out.int8(BYTES).bytes(bytes);
        } else {
            throw new IllegalArgumentException(
                    "A message cannot hold a " + value.getClass().getName());
        }
    }

    public static @Nullable Object read(Decoder in) {
        int type = in.int8();
        return switch (type) {
            case NULL -> null;
            case BOOLEAN -> in.bool();
            case BYTE -> in.int8();
            case SHORT -> (short) in.int32();
            case CHAR -> (char) in.int32();
            case INT -> in.int32();
            case LONG -> in.int64();
            case FLOAT -> Float.intBitsToFloat(in.int32());
            case DOUBLE -> Double.longBitsToDouble(in.int64());
            case TEXT -> in.text();
            case BYTES -> in.bytes();
            default -> throw unknown(type);
        };
    }

    static void skip(Decoder in) {
        int type = in.int8();
        in.skip(
                switch (type) {
                    case NULL -> 0;
                    case BOOLEAN, BYTE -> 1;
                    case SHORT, CHAR, INT, FLOAT -> Integer.BYTES;
                    case LONG, DOUBLE -> Long.BYTES;
                    case TEXT, BYTES -> in.count();
                    default -> throw unknown(type);
                });
    }

    private static MalformedException unknown(int type) {
        return new MalformedException("unknown value type " + type);
    }
}
