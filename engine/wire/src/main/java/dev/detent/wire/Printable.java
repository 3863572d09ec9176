package dev.detent.wire;

import java.util.HexFormat;

/** Makes any text safe to show: it stays on one line, and a terminal finds no command in it. */
public final class Printable {
    private Printable() {}

    /** Writes each character that is not plain text as an escape. */
    public static String line(String text) {
        StringBuilder out = new StringBuilder(text.length());
        for (int i = 0; i < text.length(); i++) {
            append(text.charAt(i), out);
        }
        return out.toString();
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
