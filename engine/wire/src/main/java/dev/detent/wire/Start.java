package dev.detent.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/**
 * Where a consumer starts in what a topic retains.
 *
 * @param store for a position, the {@link #tagOf tag} of the store that gave it out
 * @param value a position, or a wall time in milliseconds
 */
public record Start(Kind kind, int store, long value) {
    public static final Start OLDEST = new Start(Kind.OLDEST, 0, 0);

    /** The property in which applications find {@link #positionText}. */
    public static final String POSITION_PROPERTY = "JMS_Detent_Position";

    private static final HexFormat HEX = HexFormat.of();
    private static final Pattern POSITION = Pattern.compile("P([0-9a-f]{8})-([0-7][0-9a-f]{15})");

    /** Constants travel by ordinal, so new ones go last. */
    public enum Kind {
        OLDEST,
        AFTER_POSITION,
        AT_TIME
    }

    public static Start after(String store, long position) {
        return new Start(Kind.AFTER_POSITION, tagOf(store), position);
    }

    public static Start at(long wallTime) {
        return new Start(Kind.AT_TIME, 0, wallTime);
    }

    /** Reads what {@link #positionText} writes, or returns null for any other text. */
    public static @Nullable Start ofPositionText(String text) {
        Matcher parts = POSITION.matcher(text);
        return parts.matches()
                ? new Start(
                        Kind.AFTER_POSITION,
                        HexFormat.fromHexDigits(parts.group(1)),
                        HexFormat.fromHexDigitsToLong(parts.group(2)))
                : null;
    }

    /** A short form of a store's identity. A restore changes it, so a position from before is not taken for a new one. */
    public static int tagOf(String store) {
        CRC32 crc = new CRC32();
        crc.update(store.getBytes(UTF_8));
        return (int) crc.getValue();
    }

    public static Start read(Decoder in) {
        return new Start(in.constant(Kind.values()), in.int32(), in.int64());
    }

    public void write(Encoder out) {
        out.constant(kind).int32(store).int64(value);
    }

    /** A position as applications see it. Those of one store sort as text in the order of commit. */
    public String positionText() {
        return "P" + HEX.toHexDigits(store) + "-" + HEX.toHexDigits(value);
    }
}
