package dev.detent.server.cli;

import dev.detent.wire.Printable;

/** Makes any text safe to show: it stays on one line, and a terminal finds no command in it. */
public final class Text {
    private Text() {}

    /** Writes each character that is not plain text as an escape. */
    public static String line(String text) {
        return Printable.line(text);
    }

    /** As {@link #line}, but also doubles backslashes, so that the original can be had back. */
    public static String escaped(String text) {
        return line(text.replace("\\", "\\\\"));
    }

    /** Such as "1 message" or "2 messages". */
    public static String count(long number, String noun) {
        return number + " " + noun + (number == 1 ? "" : "s");
    }
}
