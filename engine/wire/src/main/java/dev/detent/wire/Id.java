package dev.detent.wire;

import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A 24-byte identifier. It holds no time, so no change of a clock can repeat one. */
public record Id(long incarnation, long connection, long counter) {
    private static final HexFormat HEX = HexFormat.of();
    private static final Pattern FORM = Pattern.compile("ID:([0-9a-f]{48})");

    public static Id read(Decoder in) {
        return new Id(in.int64(), in.int64(), in.int64());
    }

    /** Null unless the text has the form of {@link #toString}. */
    public static @Nullable Id parse(String text) {
        Matcher id = FORM.matcher(text);
        return id.matches() ? read(new Decoder(HEX.parseHex(id.group(1)))) : null;
    }

    /** Shows the bytes of any identifier in the form of {@link #toString}. */
    public static String format(byte[] bytes) {
        return "ID:" + HEX.formatHex(bytes);
    }

    public void write(Encoder out) {
        out.int64(incarnation).int64(connection).int64(counter);
    }

    /** Its 48 hex digits, for a name that must be unique. */
    public String digits() {
        return toString().substring("ID:".length());
    }

    /** The form of {@code JMSMessageID}: {@code ID:} and 48 lower-case hex digits. */
    @Override
    public String toString() {
        return "ID:" + HEX.toHexDigits(incarnation) + HEX.toHexDigits(connection) + HEX.toHexDigits(counter);
    }
}
