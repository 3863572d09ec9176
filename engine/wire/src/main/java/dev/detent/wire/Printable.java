package dev.detent.wire;

import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;

/** Makes any text safe to show: it stays on one line, and a terminal finds no command in it. */
public final class Printable {
    private static final int MAX_CAUSES = 8;
    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSxxx", Locale.ROOT);

    private Printable() {}

    /** Writes each character that is not plain text as an escape. */
    public static String line(String text) {
        StringBuilder out = new StringBuilder(text.length());
        for (int i = 0; i < text.length(); i++) {
            append(text.charAt(i), out);
        }
        return out.toString();
    }

    /** A time with its offset from UTC. */
    public static String time(Instant instant, ZoneId zone) {
        return TIME.format(instant.atZone(zone));
    }

    /** An exception and its causes. */
    public static String causes(Throwable thrown) {
        List<String> causes = new ArrayList<>();
        for (Throwable cause = thrown; cause != null && causes.size() < MAX_CAUSES; cause = cause.getCause()) {
            causes.add(cause.toString());
        }
        return String.join(", caused by ", causes);
    }

    private static void append(char character, StringBuilder out) {
        switch (character) {
            case '\n' -> out.append("\\n");
            case '\r' -> out.append("\\r");
            case '\t' -> out.append("\\t");
            default -> {
                if (Character.isISOControl(character) || rearrangesLines(character)) {
                    out.append("\\u").append(HexFormat.of().toHexDigits(character));
                } else {
                    out.append(character);
                }
            }
        }
    }

    /** Line and paragraph separators, and the embeddings, overrides and isolates of bidirectional text. */
    private static boolean rearrangesLines(char character) {
        return (character >= 0x2028 && character <= 0x202E) || (character >= 0x2066 && character <= 0x2069);
    }
}
