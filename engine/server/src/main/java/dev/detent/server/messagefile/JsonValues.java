package dev.detent.server.messagefile;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonToken;
import dev.detent.server.json.JsonInput;
import dev.detent.wire.Address;
import java.io.IOException;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/**
 * A message's values in JSON. Null, booleans and strings are themselves, and any other is an object that names its type.
 * Numbers that a JSON tool might round are strings.
 */
final class JsonValues {
    private static final String ODD_NAN = "NaN:";
    private static final HexFormat HEX = HexFormat.of();

    private static final String ENGINE = "engine";

    private JsonValues() {}

    static void write(@Nullable Object value, JsonGenerator out) throws IOException {
        if (value == null) {
            out.writeNull();
        } else if (value instanceof String text) {
            out.writeString(text);
        } else if (value instanceof Boolean flag) {
            out.writeBoolean(flag);
        } else {
            out.writeStartObject();
            writeTyped(value, out);
            out.writeEndObject();
        }
    }

    private static void writeTyped(Object value, JsonGenerator out) throws IOException {
        if (value instanceof Byte number) {
            out.writeNumberField("byte", number.intValue());
        } else if (value instanceof Short number) {
            out.writeNumberField("short", number.intValue());
        } else if (value instanceof Integer number) {
            out.writeNumberField("int", number.intValue());
        } else if (value instanceof Long number) {
            out.writeStringField("long", number.toString());
        } else if (value instanceof Float number) {
            int bits = Float.floatToRawIntBits(number);
            boolean usual = bits == Float.floatToIntBits(number);
            out.writeStringField("float", usual ? number.toString() : ODD_NAN + HEX.toHexDigits(bits));
        } else if (value instanceof Double number) {
            long bits = Double.doubleToRawLongBits(number);
            boolean usual = bits == Double.doubleToLongBits(number);
            out.writeStringField("double", usual ? number.toString() : ODD_NAN + HEX.toHexDigits(bits));
        } else if (value instanceof Character character) {
            out.writeStringField("char", character.toString());
        } else {
            out.writeBinaryField("bytes", (byte[]) value);
        }
    }

    static @Nullable Object read(JsonInput in) throws IOException {
        if (in.isAt(JsonToken.VALUE_NULL)) {
            return null;
        }
        if (in.isAt(JsonToken.VALUE_STRING)) {
            return in.text();
        }
        if (in.parser().currentToken().isBoolean()) {
            return in.flag();
        }
        String example = "a string, a boolean, null, or a value with its type, such as {\"int\":5}";
        String type = onlyMember(in, example);
        Object value;
        try {
            value = readTyped(type, in);
        } catch (NumberFormatException e) {
            throw new IllegalArgumentException("this is not a " + type, e);
        }
        endOfOnlyMember(in, example);
        return value;
    }

    private static Object readTyped(String type, JsonInput in) throws IOException {
        return switch (type) {
            case "byte" -> (byte) in.number(Byte.MIN_VALUE, Byte.MAX_VALUE);
            case "short" -> (short) in.number(Short.MIN_VALUE, Short.MAX_VALUE);
            case "int" -> (int) in.number(Integer.MIN_VALUE, Integer.MAX_VALUE);
            case "long" -> Long.parseLong(in.text());
            case "float" -> toFloat(in.text());
            case "double" -> toDouble(in.text());
            case "char" -> toCharacter(in.text());
            case "bytes" -> {
                in.expect(JsonToken.VALUE_STRING, "a string in Base64");
                yield in.parser().getBinaryValue();
            }
            default -> throw Format.unknown("type of value", type);
        };
    }

    private static float toFloat(String text) {
        return text.startsWith(ODD_NAN)
                ? Float.intBitsToFloat(Integer.parseUnsignedInt(text.substring(ODD_NAN.length()), 16))
                : Float.parseFloat(text);
    }

    private static double toDouble(String text) {
        return text.startsWith(ODD_NAN)
                ? Double.longBitsToDouble(Long.parseUnsignedLong(text.substring(ODD_NAN.length()), 16))
                : Double.parseDouble(text);
    }

    private static char toCharacter(String text) {
        if (text.length() != 1) {
            throw new IllegalArgumentException("expected one character");
        }
        return text.charAt(0);
    }

    static void writeAddress(String name, Address address, JsonGenerator out) throws IOException {
        out.writeObjectFieldStart(name);
        out.writeStringField(Format.nameOf(address.kind()), address.name());
        if (address.namesEngine()) {
            out.writeStringField(ENGINE, address.engine());
        }
        out.writeEndObject();
    }

    static Address readAddress(JsonInput in) throws IOException {
        String example = "a destination, such as {\"queue\":\"orders\"}";
        Address.Kind kind = Format.named(onlyMember(in, example), Address.Kind.values(), "kind of destination");
        Address address = new Address(kind, in.text());
        String next = in.nextMember();
        if (next == null) {
            return address;
        }
        if (!next.equals(ENGINE)) {
            throw new IllegalArgumentException("expected " + example);
        }
        Address remote = address.at(in.text());
        endOfOnlyMember(in, example);
        return remote;
    }

    private static String onlyMember(JsonInput in, String expected) throws IOException {
        String name = in.isAt(JsonToken.START_OBJECT) ? in.nextMember() : null;
        if (name == null) {
            throw new IllegalArgumentException("expected " + expected);
        }
        return name;
    }

    private static void endOfOnlyMember(JsonInput in, String expected) throws IOException {
        in.advance();
        in.expect(JsonToken.END_OBJECT, expected);
    }
}
