package dev.detent.jms.message;

import jakarta.jms.MessageFormatException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The specification's table of conversions, for properties, maps and streams. A null converts as the target type's
 * {@code valueOf(String)} would convert it.
 */
public final class Conversions {
    private Conversions() {}

    public static boolean toBoolean(@Nullable Object value) throws MessageFormatException {
        return value instanceof Boolean flag ? flag : Boolean.parseBoolean(parsable(value, "boolean"));
    }

    public static byte toByte(@Nullable Object value) throws MessageFormatException {
        return value instanceof Byte number ? number : Byte.parseByte(parsable(value, "byte"));
    }

    public static short toShort(@Nullable Object value) throws MessageFormatException {
        return value instanceof Short || value instanceof Byte
                ? ((Number) value).shortValue()
                : Short.parseShort(parsable(value, "short"));
    }

    public static int toInt(@Nullable Object value) throws MessageFormatException {
        return value instanceof Integer || value instanceof Short || value instanceof Byte
                ? ((Number) value).intValue()
                : Integer.parseInt(parsable(value, "int"));
    }

    public static long toLong(@Nullable Object value) throws MessageFormatException {
        return value instanceof Long || value instanceof Integer || value instanceof Short || value instanceof Byte
                ? ((Number) value).longValue()
                : Long.parseLong(parsable(value, "long"));
    }

    public static float toFloat(@Nullable Object value) throws MessageFormatException {
        return value instanceof Float number
                ? number
                : Float.parseFloat(Objects.requireNonNull(parsable(value, "float"), "null cannot be read as float"));
    }

    public static double toDouble(@Nullable Object value) throws MessageFormatException {
        return value instanceof Double || value instanceof Float
                ? ((Number) value).doubleValue()
                : Double.parseDouble(
                        Objects.requireNonNull(parsable(value, "double"), "null cannot be read as double"));
    }

    public static @Nullable String toText(@Nullable Object value) throws MessageFormatException {
        if (value instanceof byte[]) {
            throw refusal(value, "String");
        }
        return value == null ? null : value.toString();
    }

    public static boolean isPropertyValue(@Nullable Object value) {
        return value == null
                || value instanceof String
                || value instanceof Integer
                || value instanceof Long
                || value instanceof Boolean
                || value instanceof Double
                || value instanceof Float
                || value instanceof Short
                || value instanceof Byte;
    }

    static char toChar(@Nullable Object value) throws MessageFormatException {
        if (Objects.requireNonNull(value, "null cannot be read as char") instanceof Character character) {
            return character;
        }
        throw refusal(value, "char");
    }

    static byte @Nullable [] toBytes(@Nullable Object value) throws MessageFormatException {
        if (value == null || value instanceof byte[]) {
            return (byte[]) value;
        }
        throw refusal(value, "byte[]");
    }

    /** Refuses a value that a map or a stream cannot hold. */
    static void checkBodyValue(@Nullable Object value) throws MessageFormatException {
        if (!(isPropertyValue(value) || value instanceof Character || value instanceof byte[])) {
            throw notABodyValue(value);
        }
    }

    static MessageFormatException notABodyValue(@Nullable Object value) {
        return new MessageFormatException(
                "This body holds only primitives, strings and byte arrays, not a " + typeOf(value));
    }

    /** Copies a byte array, which is the only value that can change. */
    static @Nullable Object copy(@Nullable Object value) {
        return value instanceof byte[] bytes ? bytes.clone() : value;
    }

    static String typeOf(@Nullable Object value) {
        return value == null ? "null" : value.getClass().getTypeName();
    }

    private static @Nullable String parsable(@Nullable Object value, String target) throws MessageFormatException {
        if (value == null || value instanceof String) {
            return (String) value;
        }
        throw refusal(value, target);
    }

    private static MessageFormatException refusal(@Nullable Object value, String target) {
        return new MessageFormatException("A " + typeOf(value) + " cannot be read as " + target);
    }
}
