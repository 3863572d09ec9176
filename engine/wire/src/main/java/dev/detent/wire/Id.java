package dev.detent.wire;

import java.util.HexFormat;

/** A 24-byte identifier. It holds no time, so no change of a clock can repeat one. */
public record Id(long incarnation, long connection, long counter) {
    private static final HexFormat HEX = HexFormat.of();

    public static Id read(Decoder in) {
        return new Id(in.int64(), in.int64(), in.int64());
    }

    /** Shows the bytes of any identifier in the form of {@link #toString}. */
    public static String format(byte[] bytes) {
        return "ID:" + HEX.formatHex(bytes);
    }

    public void write(Encoder out) {
        out.int64(incarnation).int64(connection).int64(counter);
    }

    /** The form of {@code JMSMessageID}: {@code ID:} and 48 lower-case hex digits. */
    @Override
    public String toString() {
        return "ID:" + HEX.toHexDigits(incarnation) + HEX.toHexDigits(connection) + HEX.toHexDigits(counter);
    }
}
